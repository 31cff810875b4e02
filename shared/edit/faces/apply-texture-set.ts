import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getEffectiveScale, type TextureAxis } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import { joinTransactions, type EditResult } from '../../document/transaction.ts'
import { isSameTexture } from '../../games/texture-names.ts'
import { getTextureRule } from '../../games/tool-textures.ts'
import { getUnitScale } from '../../texturing/create-projection.ts'
import { resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { repairEdgeOnProjection } from '../../texturing/store-projection.ts'
import { getTextureSetSlot, TEXTURE_SET_SLOTS, type TextureSet } from '../../texturing/texture-sets.ts'
import { commitFaces, type FaceChange } from './commit.ts'

const LABEL = 'Apply Texture Set'

function createSetChange(set: TextureSet, { brush, face, plane, projection }: ResolvedFace): FaceChange {
  const { texture, scale } = set[getTextureSetSlot(plane.normal)]
  const rescaleAxis = (axis: TextureAxis): TextureAxis => ({
    ...axis,
    scale: scale * (getEffectiveScale(axis.scale) / Math.abs(getUnitScale(axis))),
  })
  const { s, t, rotation } = repairEdgeOnProjection(projection, plane.normal)
  return { brush, face, texture, projection: { s: rescaleAxis(s), t: rescaleAxis(t), rotation } }
}

/**
 * Gives each target face the texture and scale for its direction. Shifts, rotations and mirrors stay. On selected
 * brushes, tool and liquid faces are skipped, since they determine the brush's contents, unless there are no others.
 */
export const applyTextureSet = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  set: TextureSet,
): Task<EditResult> {
  const targets = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.3)
  if (targets.length === 0) return { error: 'A texture set applies to brushes and faces. Select some first.' }
  const ordinaryFaces = targets.filter(({ texture }) => {
    const { tool, contents } = getTextureRule(doc, texture)
    return !tool && contents === 'solid'
  })
  const faces = selection.faces.size > 0 || ordinaryFaces.length === 0 ? targets : ordinaryFaces
  const changes = yield* mapTask(faces, (face) => createSetChange(set, face), 0.3, 0.5)
  return yield* scaleProgress(commitFaces.asTask(doc, selection, LABEL, changes), 0.5, 1)
})

/**
 * Runs `edit`, then gives the selected faces that have a texture of `set` the one for their direction. Hollowing needs
 * this, because the inside of a room's floor inherits from a face that points down.
 */
export function* withTextureSet(edit: Task<EditResult>, set: TextureSet | undefined): Task<EditResult> {
  if (!set) return yield* edit
  const result = yield* scaleProgress(edit, 0, 0.7)
  if ('error' in result) return result
  const { doc, selection, label } = result
  const faces = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0.7, 0.8)
  const changes = faces
    .filter(({ texture, plane }) => {
      const slots = TEXTURE_SET_SLOTS.filter((slot) => isSameTexture(set[slot].texture, texture))
      return slots.length > 0 && !slots.includes(getTextureSetSlot(plane.normal))
    })
    .map((face) => createSetChange(set, face))
  const applied = yield* scaleProgress(commitFaces.asTask(doc, selection, LABEL, changes), 0.8, 1)
  return 'error' in applied ? applied : joinTransactions(label, [result, applied])
}
