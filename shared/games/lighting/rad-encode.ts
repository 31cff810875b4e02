import { ZERO, type Vec3 } from '../../geometry/vec3.ts'
import type { LightRules } from './light-model.ts'
import type { RadEncoding } from './rad-compiler.ts'

const TABLE_SIZE = 16_384

/** `getTextureMinLight` returns what replaces the entity's `_minlight` on faces with a texture. */
export function createRadEncoder(
  encoding: RadEncoding,
  getTextureMinLight: (texture: string) => Vec3 | undefined,
): LightRules['encode'] {
  const { maxLight, exponent, round, minByte } = encoding
  // Indexed by the square root of the light, in which the curve is nearly linear.
  const table = Uint8Array.from({ length: TABLE_SIZE + 1 }, (_, index) =>
    Math.min(255, round(256 * (index / TABLE_SIZE) ** (2 * exponent))),
  )
  const toByte = (light: number): number => table[(Math.sqrt(Math.min(light, 256)) * (TABLE_SIZE / 16) + 0.5) | 0]!

  return ({ luxelCount, light, surface, texture = '', hasBaseLight }, bytes) => {
    const [redScale, greenScale, blueScale] = encoding.scale
    const [redAmbient, greenAmbient, blueAmbient] = hasBaseLight ? encoding.ambient : ZERO
    const [minRed, minGreen, minBlue] = hasBaseLight ? (getTextureMinLight(texture) ?? surface.minLight) : ZERO
    const floor = hasBaseLight ? minByte : 0
    for (let offset = 0; offset < luxelCount * 3; offset += 3) {
      const red = Math.max(minRed, (light[offset]! + redAmbient) * redScale)
      const green = Math.max(minGreen, (light[offset + 1]! + greenAmbient) * greenScale)
      const blue = Math.max(minBlue, (light[offset + 2]! + blueAmbient) * blueScale)
      const largest = Math.max(red, green, blue)
      const factor = largest > maxLight ? maxLight / largest : 1
      bytes[offset] = Math.max(floor, toByte(red * factor))
      bytes[offset + 1] = Math.max(floor, toByte(green * factor))
      bytes[offset + 2] = Math.max(floor, toByte(blue * factor))
    }
  }
}
