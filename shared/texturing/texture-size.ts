import type { TextureSize } from '../base/texture-image.ts'
import type { EditError } from '../document/transaction.ts'

/** The size of a texture's real image. `undefined` if that is missing: never a placeholder's. */
export type SizeLookup = (texture: string) => TextureSize | undefined

/** Refuses an edit until the lookup knows the size of the texture named in `needsSize`. */
export interface MissingSizeError extends EditError {
  readonly needsSize: string
}

export const createMissingSizeError = (texture: string): MissingSizeError => ({
  error: `The size of ${texture} is not known, because its image is missing or cannot be read. Give its width and height.`,
  needsSize: texture,
})
