import { countBy, maxBy } from 'es-toolkit'
import { applyTextureSet } from '#shared/edit/faces/apply-texture-set.ts'
import { getToolKind } from '#shared/games/tool-textures.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getUnitScale } from '#shared/texturing/create-projection.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { getTargetFaces } from '#shared/document/selection.ts'
import { getTextureSetSlot, type TextureSet, type TextureSetSlot } from '#shared/texturing/texture-sets.ts'
import { getTextureSets, storeTextureSet } from '../../assets/texture-sets.ts'
import { bindOperation, dispatchEdit } from '../../editor/dispatch.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { getFaceDefaults } from '../../tools/tool-context.ts'

/** Enough to find a selection's commonest textures, without delaying the dialog. */
const MAX_SAMPLED_FACES = 5000

/** The set that was last chosen in this map, else the game's first. */
export function getChosenTextureSet(session: MapSession): TextureSet | undefined {
  const sets = getTextureSets(session)
  const { textureSetName } = getToolStore(session).getState()
  return sets.find(({ name }) => name === textureSetName) ?? sets[0]
}

export const chooseTextureSet = (session: MapSession, textureSetName: string): void =>
  getToolStore(session).setState({ textureSetName })

export function applyChosenTextureSet(session: MapSession): void {
  void dispatchEdit(session, bindOperation(applyTextureSet.asTask, getChosenTextureSet(session)!))
}

/** Adds and chooses a set. Each slot gets the selection's commonest texture in that direction, else the current one. */
export function addTextureSet(session: MapSession): void {
  const { doc, selection } = session.getState()
  const faces = getTargetFaces(doc, selection)
    .slice(0, MAX_SAMPLED_FACES)
    .map((ref) => resolveFace(doc, ref))
    .filter(({ texture, polygon }) => texture && polygon.length > 0 && !getToolKind(doc, texture))
  function createSlot(slot: TextureSetSlot): TextureSet[TextureSetSlot] {
    const candidates = faces.filter(({ plane }) => getTextureSetSlot(plane.normal) === slot)
    const counts = countBy(candidates, ({ texture }) => texture)
    const face = maxBy(candidates, ({ texture }) => counts[texture]!)
    const { texture, scale } = getFaceDefaults(session)
    return face ? { texture: face.texture, scale: Math.abs(getUnitScale(face.projection.s)) } : { texture, scale }
  }
  const usedNames = new Set(getTextureSets(session).map(({ name }) => name))
  let suffix = 1
  while (usedNames.has(`Set ${suffix}`)) suffix++
  const name = `Set ${suffix}`
  storeTextureSet(doc.game, name, {
    name,
    floor: createSlot('floor'),
    wall: createSlot('wall'),
    ceiling: createSlot('ceiling'),
  })
  chooseTextureSet(session, name)
}
