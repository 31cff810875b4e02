// glTF's vertex colours cannot exceed 1, but the games' light can double a texture's brightness. So the image is
// multiplied by a gain, and the vertex colours divided by it. A bright texture would clip at the full gain, so it has
// several images, and each polygon uses the one with the lowest gain that reaches its light.
import memoizeOne from 'memoize-one'
import type { TextureImage } from '../../base/texture-image.ts'
import { decodePngTexels } from '../../formats/images/png-texels.ts'
import type { LightRules } from '../../games/lighting/light-model.ts'
import { getLightFactor } from './baked-light.ts'

type Display = LightRules['display']

export interface TextureVariant {
  /** Follows the texture's name in that of the material. */
  readonly suffix: string
  readonly image: TextureImage
  /** Whether the image's alpha separates the fullbright texels from the others. */
  readonly isMasked: boolean
  /** The vertex colour, from 0 to 65535, at `channel * 256 + byte` of a luxel; `null` if light has no effect. */
  readonly vertexColors: Uint16Array | null
}

const MISSING_IMAGE: TextureImage = { kind: 'rgba', width: 1, height: 1, bytes: Uint8Array.of(128, 128, 128, 255) }
/** The ratio of one gain to the previous one. */
const GAIN_STEP = 1.25
/** The fraction of an image's values that may clip at its lowest gain. */
const CLIPPED_FRACTION = 0.005

const toLinear = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4)

const applyLight = ({ textureExponent }: Display, value: number, factor: number): number =>
  Math.min(1, (value / 255) ** textureExponent * factor)

/** The linear colour that the game shows, at `byte * 256 + value` for a luxel's byte and a texel's value. */
const getShownColors = memoizeOne((display: Display) =>
  Float32Array.from({ length: 256 * 256 }, (_, index) =>
    toLinear(applyLight(display, index & 255, getLightFactor(display, index >> 8))),
  ),
)

function decodeImage(image: TextureImage | undefined): TextureImage {
  const bytes = image?.kind === 'png' ? decodePngTexels(image.bytes) : image?.bytes
  return image && bytes ? { ...image, kind: 'rgba', bytes } : MISSING_IMAGE
}

/** The images that one texture is drawn with. Each is made when first requested. */
export class LitTexture {
  readonly #image: TextureImage
  readonly #display: Display
  readonly #fullbrightMask: Uint8Array | undefined
  /** The number of lit texels, at `channel * 256 + value`. */
  readonly #histogram = new Uint32Array(3 * 256)
  readonly #lowestGain: number
  readonly #variants = new Map<number | 'plain' | 'fullbright', TextureVariant>()

  /** Fullbright texels count only if `isOpaque`, as in the lit view. */
  constructor(image: TextureImage | undefined, display: Display, isOpaque: boolean) {
    this.#image = decodeImage(image)
    this.#display = display
    const { bytes, fullbrightMask } = this.#image
    this.#fullbrightMask = isOpaque ? fullbrightMask : undefined
    for (let offset = 0; offset < bytes.length; offset += 4) {
      if (isOpaque ? fullbrightMask?.[offset / 4] : bytes[offset + 3] === 0) continue
      for (let channel = 0; channel < 3; channel++) this.#histogram[channel * 256 + bytes[offset + channel]!]!++
    }
    let brightest = 255
    for (let clippedCount = 0; brightest > 1; brightest--) {
      for (let channel = 0; channel < 3; channel++) clippedCount += this.#histogram[channel * 256 + brightest]!
      if (clippedCount > (bytes.length / 4) * 3 * CLIPPED_FRACTION) break
    }
    this.#lowestGain = 1 / applyLight(display, brightest, 1)
  }

  /** For a face that the game draws without light. */
  getPlainVariant(): TextureVariant {
    return this.#variants.getOrInsertComputed('plain', () => ({
      suffix: ' fullbright',
      image: this.#image,
      isMasked: false,
      vertexColors: null,
    }))
  }

  /** The fullbright texels alone, which `getLitVariant` leaves out; `null` if there are none. */
  getFullbrightVariant(): TextureVariant | null {
    const mask = this.#fullbrightMask
    if (!mask) return null
    return this.#variants.getOrInsertComputed('fullbright', () => {
      const bytes = this.#image.bytes.map((value, offset) => (offset % 4 === 3 ? mask[offset >> 2]! * 255 : value))
      return { suffix: ' fullbright texels', image: { ...this.#image, bytes }, isMasked: true, vertexColors: null }
    })
  }

  /** For a polygon whose light is at most `maxByte`. */
  getLitVariant(maxByte: number): TextureVariant {
    const factor = getLightFactor(this.#display, maxByte)
    let gain = this.#lowestGain
    while (gain < factor) gain *= GAIN_STEP
    const suffix = gain === this.#lowestGain ? '' : ` x${Math.min(gain, this.#display.maxFactor).toFixed(2)}`
    gain = Math.min(gain, this.#display.maxFactor)
    return this.#variants.getOrInsertComputed(gain, () => this.#createLitVariant(gain, suffix))
  }

  #createLitVariant(gain: number, suffix: string): TextureVariant {
    const mask = this.#fullbrightMask
    const values = Uint8Array.from({ length: 256 }, (_, value) => applyLight(this.#display, value, gain) * 255 + 0.5)
    const bytes = this.#image.bytes.map((value, offset) =>
      offset % 4 < 3 ? values[value]! : mask?.[offset >> 2] ? 0 : value,
    )
    const vertexColors = this.#computeVertexColors(Float32Array.from(values, (value) => toLinear(value / 255)))
    return { suffix, image: { ...this.#image, bytes }, isMasked: mask !== undefined, vertexColors }
  }

  /**
   * The games multiply in sRGB and viewers in linear colour, so no vertex colour is exact for all texels. These give
   * the texture the game's mean colour, also where `imageColors`, the linear colour of each value, has clipped.
   */
  #computeVertexColors(imageColors: Float32Array): Uint16Array {
    const shownColors = getShownColors(this.#display)
    return new Uint16Array(3 * 256).map((_, index) => {
      const [channelOffset, byteOffset] = [index & ~255, (index & 255) * 256]
      let [shownSum, imageSum] = [0, 0]
      for (let value = 1; value < 256; value++) {
        const count = this.#histogram[channelOffset + value]!
        shownSum += count * shownColors[byteOffset + value]!
        imageSum += count * imageColors[value]!
      }
      return Math.round(Math.min(1, shownSum / (imageSum || 1)) * 0xffff)
    })
  }
}
