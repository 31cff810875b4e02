// How the game draws an entity and a face.
import { getTextureName, type Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { getClassname, getVector, type Entity } from '../document/entity.ts'
import { EXTRAS, FACE_SIZE } from '../document/face-slab.ts'
import { getMaterialPreview } from '../games/materials.ts'
import { getToolKind } from '../games/tool-textures.ts'
import { SURFACE } from './quake2-flags.ts'
import { isHiddenByFlags } from './surface-flags.ts'

export type AlphaMode = 'opaque' | 'cut-out' | 'blended'

const INVISIBLE_CLASS =
  /^(?:trigger_|game_zone_|func_(?:ladder|friction|areaportal|\w*clip|\w+controls|mortar_field)$)/i
const BLENDED_RENDER_MODES = [1, 2, 3, 5]
const QUAKE2_INVISIBLE_FLAGS = SURFACE.sky | SURFACE.nodraw | SURFACE.hint | SURFACE.skip

/** Whether the game draws the entity's brushes as a liquid, even if they have the trigger texture. */
export const isLiquidEntity = (entity: Entity): boolean => /^func_water$/i.test(getClassname(entity))

/** From 0 to 1. Glass is made by `rendermode` and `renderamt`, or by `alpha`. */
export function getEntityOpacity(entity: Entity): number {
  const getNumber = (key: string): number => getVector(entity, key)[0]
  if (INVISIBLE_CLASS.test(getClassname(entity)) || getNumber('zhlt_invisible')) return 0
  const opacity = BLENDED_RENDER_MODES.includes(getNumber('rendermode'))
    ? getNumber('renderamt') / 255
    : getNumber('alpha') || 1
  return Math.min(1, Math.max(0, opacity))
}

/** By the face's texture, material and flags, whichever entity holds it. `null` if the game does not draw it. */
export function getAlphaMode(doc: MapDocument, brush: Brush, face: number): AlphaMode | null {
  const texture = getTextureName(brush, face)
  if (getToolKind(doc, texture) || isHiddenByFlags(doc.dialect, brush, face)) return null
  const slabIndex = brush.firstFace + face
  if (doc.dialect.extras === 'quake2') {
    const flags = brush.slab.numbers[slabIndex * FACE_SIZE + EXTRAS + 1]!
    if (flags & QUAKE2_INVISIBLE_FLAGS) return null
    if (flags & SURFACE.translucent) return 'blended'
    if (flags & SURFACE.alphaTest) return 'cut-out'
  }
  const material = brush.slab.materials[slabIndex]
  if (!material) return texture.startsWith('{') ? 'cut-out' : 'opaque'
  const preview = getMaterialPreview(material)
  return preview === 'translucent' || preview === 'additive' ? 'blended' : preview
}
