import type { LightRules } from './light-model.ts'
import { readClampedNumber, readFlag } from './quake-keys.ts'
import type { QuakeSettings } from './quake-settings.ts'

/** Applies, in order: minimum light, negative lights, `_maxlight`, `_lightcolorscale`, `_range`, `_gamma` and the clamp. */
export function createQuakeEncoder({ keys, dirt, addsMinLight }: QuakeSettings): LightRules['encode'] {
  const range = readClampedNumber(keys, 'range', 0.5, 0, 100)
  const exponent = 1 / readClampedNumber(keys, 'gamma', 1, 0.01, 100)
  const minLightDirt = readFlag(keys, 'minlight_dirt', readFlag(keys, 'dirt')) ? dirt : null

  return ({ luxelCount, light, negativeLight, occlusion, surface, hasBaseLight }, bytes) => {
    const { minLight, ignoresLights, maxLight = Infinity, saturation = 1 } = surface
    const end = luxelCount * 3
    if (ignoresLights) light.fill(0, 0, end)
    if (hasBaseLight && minLight.some(Boolean)) {
      for (let luxel = 0; luxel < luxelCount; luxel++) {
        const factor =
          minLightDirt && occlusion ? 1 - Math.min(1, minLightDirt.scale * occlusion[luxel]! ** minLightDirt.gain) : 1
        for (let channel = 0, offset = luxel * 3; channel < 3; channel++, offset++) {
          const level = minLight[channel]! * factor
          light[offset] = addsMinLight ? light[offset]! + level : Math.max(light[offset]!, level)
        }
      }
    }
    if (negativeLight && !ignoresLights)
      for (let offset = 0; offset < end; offset++) light[offset]! += negativeLight[offset]!

    for (let offset = 0; offset < end; offset += 3) {
      let red = Math.max(0, light[offset]!)
      let green = Math.max(0, light[offset + 1]!)
      let blue = Math.max(0, light[offset + 2]!)
      let largest = Math.max(red, green, blue)
      if (saturation !== 1) {
        red = largest + (red - largest) * saturation
        green = largest + (green - largest) * saturation
        blue = largest + (blue - largest) * saturation
      }
      let factor = largest > maxLight ? (range * maxLight) / largest : range
      if (exponent !== 1) {
        red = ((red * factor) / 255) ** exponent
        green = ((green * factor) / 255) ** exponent
        blue = ((blue * factor) / 255) ** exponent
        largest = Math.max(red, green, blue)
        factor = 255
      }
      // The margin keeps the largest channel at 255 after truncation.
      if (largest * factor > 255) factor = 255.001 / largest
      bytes[offset] = red * factor
      bytes[offset + 1] = green * factor
      bytes[offset + 2] = blue * factor
    }
  }
}
