import { toDataView } from '../../base/range-reader.ts'
import type { TextureSize } from '../../base/texture-image.ts'
import { bleedColours } from './colour-bleed.ts'
import { readMiptexSize } from './image-size.ts'
import { PALETTE_BYTES } from './palette.ts'

export const MIPTEX_HEADER_BYTES = 40
export const TRANSPARENT_INDEX = 255
/** In the shared palette. */
const FIRST_FULLBRIGHT_INDEX = 224

function sliceLump(lump: Uint8Array, offset: number, length: number): Uint8Array {
  if (offset + length > lump.length) throw new Error('the texture is cut short or damaged')
  return lump.subarray(offset, offset + length)
}

/** Half-Life's palette follows the smallest of the four images and a count of colours. */
function readEmbeddedPalette(lump: Uint8Array, header: DataView, { width, height }: TextureSize): Uint8Array {
  const start = header.getUint32(36, true) + (width >> 3) * (height >> 3)
  const colours = toDataView(sliceLump(lump, start, 2)).getUint16(0, true)
  if (colours === 0) throw new Error('the texture has no colours')
  return sliceLump(lump, start + 2, Math.min(colours * 3, PALETTE_BYTES))
}

/**
 * Decodes a WAD's texture to RGBA, with `sharedPalette` or, if that is `null`, the one that it holds itself.
 * In a texture whose name starts with `{`, the last colour is transparent.
 */
export function decodeMiptex(
  name: string,
  lump: Uint8Array,
  sharedPalette: Uint8Array | null,
): TextureSize & { bytes: Uint8Array; fullbrightMask?: Uint8Array } {
  const header = toDataView(sliceLump(lump, 0, MIPTEX_HEADER_BYTES))
  const size = readMiptexSize(lump)
  const start = header.getUint32(24, true)
  if (start < MIPTEX_HEADER_BYTES) throw new Error('the texture has no image')
  const indices = sliceLump(lump, start, size.width * size.height)
  const palette = sharedPalette ?? readEmbeddedPalette(lump, header, size)

  const cutOut = name.startsWith('{')
  const colours = new Uint8Array(256 * 4).fill(255)
  for (let index = 0; index < 256; index++) colours.set(palette.subarray(index * 3, index * 3 + 3), index * 4)
  if (cutOut) colours.fill(0, TRANSPARENT_INDEX * 4)

  const words = new Uint32Array(colours.buffer)
  const texels = new Uint32Array(indices.length)
  for (let index = 0; index < indices.length; index++) texels[index] = words[indices[index]!]!
  const bytes = new Uint8Array(texels.buffer)
  if (cutOut) bleedColours(bytes, size.width)
  if (!sharedPalette || cutOut || !indices.some((index) => index >= FIRST_FULLBRIGHT_INDEX)) return { ...size, bytes }
  return {
    ...size,
    bytes,
    fullbrightMask: Uint8Array.from(indices, (index) => Number(index >= FIRST_FULLBRIGHT_INDEX)),
  }
}
