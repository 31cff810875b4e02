import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'

/** The mean of `(value / 255) ** gamma` for each channel, over the texels that are not transparent. */
export function computeTextureColor(rgba: Uint8Array | Uint8ClampedArray, gamma: number): Vec3 {
  const histograms = new Uint32Array(3 * 256)
  let texelCount = 0
  for (let offset = 0; offset < rgba.length; offset += 4) {
    if (rgba[offset + 3] === 0) continue
    for (let channel = 0; channel < 3; channel++) histograms[channel * 256 + rgba[offset + channel]!]!++
    texelCount++
  }
  return mapAxes((channel) => {
    let sum = 0
    for (let value = 1; value < 256; value++) sum += histograms[channel * 256 + value]! * (value / 255) ** gamma
    return sum / (texelCount || 1)
  })
}

export const getMissingTextureColor = (gamma: number): Vec3 => mapAxes(() => (128 / 255) ** gamma)
