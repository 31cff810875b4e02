import type { TextureSize } from '#shared/base/texture-image.ts'
import { bleedColours, MIN_OPAQUE_ALPHA } from '#shared/formats/images/colour-bleed.ts'

const MAX_MEGABYTES = 64
/** Decoding takes four bytes for each pixel. */
const MAX_PIXEL_COUNT = 64_000_000

const SIGNATURES = [
  [0x89, 0x50, 0x4e, 0x47],
  [0xff, 0xd8, 0xff],
]

const DAMAGED_MESSAGE = 'the image is damaged or cut short'

/** Loading an image element parses the header, and leaves the pixels undecoded. */
function readImageSize(file: Blob): Promise<TextureSize> {
  const image = new Image()
  return new Promise<TextureSize>((resolve, reject) => {
    image.addEventListener('load', () => resolve({ width: image.naturalWidth, height: image.naturalHeight }))
    image.addEventListener('error', () => reject(new Error(DAMAGED_MESSAGE)))
    image.src = URL.createObjectURL(file)
  }).finally(() => URL.revokeObjectURL(image.src))
}

/** Decodes a PNG or JPEG file; the caller closes the result. Rejects with a clause that names the cause. */
export async function decodeImageFile(file: Blob): Promise<ImageBitmap> {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`)
  const header = await file.slice(0, 4).bytes()
  if (!SIGNATURES.some((signature) => signature.every((byte, index) => header[index] === byte)))
    throw new Error('it is not a PNG or JPEG image')
  const { width, height } = await readImageSize(file)
  if (width * height > MAX_PIXEL_COUNT)
    throw new Error(`it has ${width} × ${height} pixels, and the limit is ${MAX_PIXEL_COUNT / 1e6} million`)
  return createImageBitmap(file).catch((error: unknown) => {
    throw new Error(DAMAGED_MESSAGE, { cause: error })
  })
}

/** The RGBA texels of `image` at `size`. Transparent ones have their neighbours' colour. */
export function resampleImage(image: ImageBitmap, { width, height }: TextureSize): Uint8Array {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.imageSmoothingQuality = 'high'
  context.drawImage(image, 0, 0, width, height)
  const rgba = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)
  bleedColours(rgba, width)
  return rgba
}

export const hasHoles = (rgba: Uint8Array): boolean =>
  rgba.some((value, offset) => offset % 4 === 3 && value < MIN_OPAQUE_ALPHA)
