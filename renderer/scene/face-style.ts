import { getClassname, getProperty, ownsWorldBrushes, type Entity } from '#shared/document/entity.ts'
import type { GameRef } from '#shared/games/game.ts'
import { getMaterialPreview } from '#shared/games/materials.ts'
import { getTextureContents, getToolKind } from '#shared/games/tool-textures.ts'
import { isLiquidEntity } from '#shared/queries/opacity.ts'

/** The passes, in the order in which they are drawn. */
export const OPAQUE = 0
export const CUT_OUT = 1
export const TRANSLUCENT = 2
export type RenderPass = typeof OPAQUE | typeof CUT_OUT | typeof TRANSLUCENT

/** What decides the colour of an object's outline. The shaders use the same numbers. */
const WORLD = 0
export const DETAIL = 1
const BRUSH_ENTITY = 2
export const POINT_ENTITY = 3

/** Bits of a face's style, above its grid axis and its outline's kind. The shaders use the same numbers. */
export const NOT_DRAWN = 16
const ADDITIVE = 32
export const UNLIT = 64

export interface FaceStyle {
  readonly pass: RenderPass
  readonly style: number
}

const OPAQUE_STYLE: FaceStyle = { pass: OPAQUE, style: 0 }
const TRANSLUCENT_STYLE: FaceStyle = { pass: TRANSLUCENT, style: 0 }
const FACE_STYLES = {
  opaque: OPAQUE_STYLE,
  'cut-out': { pass: CUT_OUT, style: 0 },
  translucent: TRANSLUCENT_STYLE,
  additive: { pass: TRANSLUCENT, style: ADDITIVE },
} as const

/** What an entity means for all its faces. Half-Life makes glass by an entity's `rendermode`. */
export function getOwnerStyle(entity: Entity): FaceStyle & { readonly kind: number; readonly isLiquid: boolean } {
  const className = getClassname(entity)
  const mode = getProperty(entity, 'rendermode')
  const isGlass =
    /^trigger_/i.test(className) || ((mode === '1' || mode === '2') && Number(getProperty(entity, 'renderamt')) < 255)
  return {
    kind: ownsWorldBrushes(entity) || /^func_detail/i.test(className) ? WORLD : BRUSH_ENTITY,
    isLiquid: isLiquidEntity(entity),
    ...(mode === '5' ? FACE_STYLES.additive : isGlass ? TRANSLUCENT_STYLE : OPAQUE_STYLE),
  }
}

/** For water that has no image. */
export const WATER_COLOUR = 0x2f7fc4

export const isWaterTexture = (map: GameRef, texture: string): boolean =>
  getTextureContents(map, texture) === 'liquid' && !/lava|slime|tele/i.test(texture)

/** Nightfire's faces are see-through by their material, the other games' by their texture's name. */
export function getFaceStyle(map: GameRef, texture: string, material: string): FaceStyle {
  const tool = getToolKind(map, texture)
  if (tool)
    return tool === 'sky' ? { pass: OPAQUE, style: UNLIT } : tool === 'nodraw' ? OPAQUE_STYLE : TRANSLUCENT_STYLE
  if (isWaterTexture(map, texture)) return TRANSLUCENT_STYLE
  return FACE_STYLES[material ? getMaterialPreview(material) : texture.startsWith('{') ? 'cut-out' : 'opaque']
}

/** The brightness byte of a face that is drawn in its image's own colours. `face.vert` uses the same number. */
export const FULL_BRIGHTNESS = 200

/**
 * The brightness byte of an unlit face with the normal (`x`, `y`, `z`). Walls at right angles differ, and the last term
 * is relief shading, which makes a slope of 10° up to 13% brighter or darker than level ground.
 */
export function getFaceBrightness(x: number, y: number, z: number): number {
  const light = 0.68 * x * x + 0.88 * y * y + 0.8 * z * z + 0.05 * (x + y) + 0.2 * z + z * z * (0.45 * x + 0.6 * y)
  return Math.min(255, Math.round(light * FULL_BRIGHTNESS))
}
