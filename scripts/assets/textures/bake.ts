import { encode } from 'fast-png'
import { scaleBrightness, mixColours, unpackColour, type RgbVector } from './colour.ts'
import { wrap } from './noise.ts'

export interface ReliefTexel {
  readonly colour: RgbVector
  /** The height of the surface, in pixels. */
  readonly relief: number
}

export interface ProceduralTexture {
  readonly width: number
  readonly height: number
  readonly texel: (x: number, y: number) => ReliefTexel
}

export const createSquareTexture = (texel: ProceduralTexture['texel']): ProceduralTexture => ({
  width: 256,
  height: 256,
  texel,
})

const SHADOW = unpackColour(0x1d1c2b)
const SHADOW_DISTANCES = [1, 2, 3, 5, 7]
/** Coarser steps of colour cannot be seen in grainy surfaces, and make much smaller files. */
const COLOUR_STEP = 3

/** The texture as a PNG file. Its relief is lit from the upper left, because the editor has no lighting. */
export function bakeTexture({ width, height, texel }: ProceduralTexture): Uint8Array {
  const texels = Array.from({ length: width * height }, (_, at) =>
    texel((at % width) + 0.5, Math.floor(at / width) + 0.5),
  )
  const data = new Uint8Array(texels.length * 3)
  texels.forEach(({ colour, relief }, at) => {
    const beside = (right: number, down: number): number =>
      texels[wrap(Math.floor(at / width) + down, height) * width + wrap(at + right, width)]!.relief
    const slope = (beside(1, 0) - beside(-1, 0)) * 0.5 + beside(0, 1) - beside(0, -1)
    const horizon = Math.max(0, ...SHADOW_DISTANCES.map((far) => (beside(-(far >> 1), -far) - relief) / far - 0.15))
    const lit = mixColours(scaleBrightness(colour, Math.tanh(slope * 0.4) * 0.26), SHADOW, Math.tanh(horizon) * 0.45)
    data.set(
      lit.map((value) => Math.min(255, Math.max(0, Math.round(value / COLOUR_STEP) * COLOUR_STEP))),
      at * 3,
    )
  })
  return encode({ width, height, data, channels: 3, depth: 8 }, { zlib: { level: 9 } })
}
