import { convertIndexedToRgb, decode } from 'fast-png'

/** Four bytes for each texel of a PNG file; `null` if it is damaged, or grey with fewer than 8 bits. */
export function decodePngTexels(bytes: Uint8Array): Uint8Array | null {
  try {
    const png = decode(bytes)
    if (!png.palette && png.depth < 8) return null
    const values = png.palette && png.channels === 1 ? convertIndexedToRgb(png) : png.data
    const texelCount = png.width * png.height
    const channelCount = values.length / texelCount
    const shift = png.depth === 16 ? 8 : 0
    return new Uint8Array(texelCount * 4).map((_, index) => {
      const channel = index % 4
      if (channel === 3 && channelCount % 2 === 1) return 255
      const source = channel === 3 ? channelCount - 1 : channelCount < 3 ? 0 : channel
      return values[(index >> 2) * channelCount + source]! >> shift
    })
  } catch {
    return null
  }
}
