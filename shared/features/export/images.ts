import type { TextureImage, TextureSize } from '../../base/texture-image.ts'
import { readPngSize } from '../../formats/images/image-size.ts'
import { IMAGE_BATCH_LIMIT, type TextureFailure } from '../../games/asset-catalogue.ts'
import { getTextureKey } from '../../games/texture-names.ts'

/** A model's images, by `getTextureKey`. */
export type ExportImages = ReadonlyMap<string, TextureImage>

/** What the UVs of a texture without an image are reckoned by. */
const FALLBACK_SIZE: TextureSize = { width: 128, height: 128 }

export const getExportImageSize = (pictures: ExportImages, texture: string): TextureSize =>
  pictures.get(getTextureKey(texture)) ?? FALLBACK_SIZE

export interface ExportImageSource {
  readTextures(names: readonly string[]): Promise<(TextureImage | TextureFailure)[]>
  /** The PNG file of the editor's own texture with this `getTextureKey`; `null` if there is none. */
  readonly readStarter: (key: string) => Promise<Uint8Array | null>
}

/** The images of the textures, with sentences about those that are not right. `onBatch` may throw to stop it. */
export async function loadExportImages(
  names: readonly string[],
  source: ExportImageSource,
  onBatch?: (done: number) => void,
): Promise<{ pictures: ExportImages; problems: string[]; hasGuessedUvs: boolean }> {
  const keys = [...new Set(names.map(getTextureKey))]
  const pictures = new Map<string, TextureImage>()
  const problems: string[] = []
  for (let first = 0; first < keys.length; first += IMAGE_BATCH_LIMIT) {
    onBatch?.(first / keys.length)
    for (const [at, answer] of (await source.readTextures(keys.slice(first, first + IMAGE_BATCH_LIMIT))).entries()) {
      const key = keys[first + at]!
      const bytes = answer.kind === 'missing' ? await source.readStarter(key) : null
      if (bytes) pictures.set(key, { kind: 'png', ...readPngSize(bytes), bytes })
      else if (!('message' in answer)) pictures.set(key, answer)
      else if (answer.kind === 'failed') problems.push(answer.message)
    }
  }
  const missing = keys.filter((key) => !pictures.has(key))
  if (missing.length > 0) {
    const { width, height } = FALLBACK_SIZE
    problems.push(`These textures have no image, so their UVs assume ${width}×${height}: ${missing.join(', ')}.`)
  }
  return { pictures, problems, hasGuessedUvs: missing.length > 0 }
}
