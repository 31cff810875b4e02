import type { TextureSize } from '../../base/texture-image.ts'

/** Four bytes for each texel, top row first. */
export interface SkinImage extends TextureSize {
  readonly bytes: Uint8Array
}

/** Triangles that share a skin. */
export interface ModelMesh {
  /** Three vertex indices for each triangle. */
  readonly indices: Uint16Array
  /** An embedded image, or the path of a PNG for `readEntityFile`. `null` if the model has none. */
  readonly skin: SkinImage | string | null
  /** `masked` uses the skin's alpha. `additive` adds the skin to the background. */
  readonly blend: 'opaque' | 'masked' | 'additive'
}

/** Selects one appearance of a model. A value that the model lacks counts as 0. */
export interface ModelVariant {
  readonly skin: number
  readonly body: number
  /** The sequence whose first frame is the pose. In a Quake model, the frame. */
  readonly sequence: number
}

export const DEFAULT_VARIANT: ModelVariant = { skin: 0, body: 0, sequence: 0 }

/** The values that a `ModelVariant` can have. */
export interface VariantOptions {
  readonly skinCount: number
  readonly bodyCount: number
  readonly sequenceNames: readonly string[]
}

export const NO_VARIANTS: VariantOptions = { skinCount: 1, bodyCount: 1, sequenceNames: [] }

/** `view`: parallel to the view. `upright`: rotated about the vertical only. `fixed`: by the entity's angles. */
export type SpriteFacing = 'view' | 'upright' | 'fixed'

/** One variant of a model, relative to its origin. A sprite is a rectangle in the YZ plane. */
export interface Model extends VariantOptions {
  /** Three numbers for each vertex. */
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** Two numbers for each vertex, as fractions of the skin's size. */
  readonly uvs: Float32Array
  readonly meshes: readonly ModelMesh[]
  /** Whether all triangles are known to be clockwise from outside, so that their back faces can be culled. */
  readonly isClockwise?: boolean
  /** Set for a sprite only. */
  readonly facing?: SpriteFacing
}

/** Records can refer to each other, so without limits a small file could describe unbounded work. */
export const MODEL_LIMITS = {
  vertices: 65_536,
  triangles: 131_072,
  meshes: 8192,
  'body parts': 256,
  bones: 256,
  sequences: 4096,
  skins: 1024,
  'texels a side': 4096,
  texels: 2 ** 24,
} as const

/** Returns `count`. Throws if it is negative or exceeds the limit for `unit`. */
export function requireCount(count: number, unit: keyof typeof MODEL_LIMITS): number {
  if (count >= 0 && count <= MODEL_LIMITS[unit]) return count
  throw new Error(`it has ${count} ${unit}, and at most ${MODEL_LIMITS[unit]} can be read`)
}

/** Returns `index` if it is an integer below `count`, otherwise 0. */
export const selectIndex = (index: number, count: number): number =>
  Number.isInteger(index) && index > 0 && index < count ? index : 0
