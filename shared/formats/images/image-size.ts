import { toDataView, TRUNCATED_MESSAGE } from '../../base/range-reader.ts'
import type { TextureSize } from '../../base/texture-image.ts'

/** How much of an image's start gives its size, in both formats. */
export const IMAGE_HEADER_BYTES = 24

const MAX_SIDE = 4096

/** The signature, then the length and name of the first chunk. */
const PNG_START = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 13, 0x49, 0x48, 0x44, 0x52]

function readSize(bytes: Uint8Array, littleEndian: boolean): TextureSize {
  if (bytes.length < IMAGE_HEADER_BYTES) throw new Error(TRUNCATED_MESSAGE)
  const view = toDataView(bytes)
  const width = view.getUint32(16, littleEndian)
  const height = view.getUint32(20, littleEndian)
  if (Math.min(width, height) === 0 || Math.max(width, height) > MAX_SIDE) {
    throw new Error(`its size is ${width} × ${height}, and each side must be from 1 to ${MAX_SIDE}`)
  }
  return { width, height }
}

export function readPngSize(bytes: Uint8Array): TextureSize {
  if (PNG_START.some((byte, index) => bytes[index] !== byte)) throw new Error('this is not a PNG image')
  return readSize(bytes, false)
}

/** The size of a WAD's texture. */
export const readMiptexSize = (bytes: Uint8Array): TextureSize => readSize(bytes, true)
