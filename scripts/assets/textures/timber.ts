import { createSquareTexture, type ProceduralTexture, type ReliefTexel } from './bake.ts'
import { IRON, scaleBrightness, LIMESTONE, mixColours, OAK, unpackColour, type RgbVector } from './colour.ts'
import { hash, sampleBrickCell, sampleFractalNoise, sampleNoise, smoothstep, wrap } from './noise.ts'

const DEAL = unpackColour(0xc2955a)

/** A board whose grain runs along `along`. `edge` is the distance to its border. */
function sampleBoard(along: number, across: number, id: number, edge: number, tone: RgbVector, level = 0): ReliefTexel {
  const rings = Math.sin(sampleNoise(along, across, id, 128, 16) * 9)
  const fibre = sampleFractalNoise(along, across, id + 1, 64, 4)
  return {
    colour: scaleBrightness(
      tone,
      (hash(40, id) - 0.5) * 0.26 + rings * 0.05 + fibre * 0.11 - smoothstep(1.6, 0, edge) * 0.5,
    ),
    relief: level + smoothstep(0, 2.5, edge) * 1.6 + fibre * 0.2,
  }
}

/** The surface with a round iron head on it, whose middle is `distance` pixels away. */
function addNail(under: ReliefTexel, distance: number, radius: number): ReliefTexel {
  const head = smoothstep(radius + 0.6, radius - 0.6, distance)
  return {
    colour: mixColours(under.colour, scaleBrightness(IRON, 0.5), head),
    relief: under.relief + smoothstep(radius + 1, 0, distance) * radius * 0.6,
  }
}

export const planks = createSquareTexture((x, y) => {
  const cell = sampleBrickCell(x, y, 256, 32, 96)
  const toNail = Math.hypot(Math.min(cell.x, 256 - cell.x) - 8, Math.abs(cell.y - 16) - 7)
  return addNail(sampleBoard(x, y, cell.id, cell.edge, OAK), toNail, 1.4)
})

export const crate: ProceduralTexture = {
  width: 128,
  height: 128,
  texel(x, y) {
    const fromSide = Math.min(x, 128 - x)
    const fromEnd = Math.min(y, 128 - y)
    const batten = (along: number, across: number, id: number, inset: number): ReliefTexel =>
      sampleBoard(along, across, id, Math.min(inset, 18 - inset), DEAL, 4)
    if (fromEnd < 18) return addNail(batten(x, y, 1, fromEnd), Math.hypot(fromSide - 9, fromEnd - 9), 2.4)
    if (fromSide < 18) return batten(y, x, 2, fromSide)
    const brace = 9 - Math.abs(x + y - 128) * Math.SQRT1_2
    if (brace > 0) return sampleBoard(x - y, (x + y) * Math.SQRT1_2, 3, brace, DEAL, 2.5)
    const slat = sampleBrickCell(128, y - 18, 256, 23, 0)
    return sampleBoard(x, y, slat.id, slat.edge, scaleBrightness(DEAL, -0.22))
  },
}

/** A studded double door in a stone frame. It fills a round-headed opening as wide as it is tall. */
export const door = createSquareTexture((x, y) => {
  const side = Math.abs(x - 128)
  const inset = 128 - Math.hypot(side, Math.max(0, 128 - y))
  if (inset < 22) {
    const around = y > 128 ? y : Math.atan2(128 - y, side) * 112
    const edge = Math.min(22 - inset, 16 - Math.abs(wrap(around, 32) - 16))
    const grain = sampleFractalNoise(x, y, 50, 16)
    return {
      colour: scaleBrightness(LIMESTONE, grain * 0.07 - smoothstep(1.5, 0, edge) * 0.3),
      relief: 6 + smoothstep(0, 3, edge) * 2,
    }
  }
  const strap = Math.abs(Math.abs(y - 164) - 56)
  if (strap < 6 && side > 8) {
    const iron = { colour: scaleBrightness(IRON, sampleFractalNoise(x, y, 51, 8) * 0.2), relief: 3 }
    return addNail(iron, Math.hypot(wrap(side, 21) - 10.5, strap), 2.5)
  }
  const ring = Math.abs(Math.hypot(side - 18, y - 168) - 9)
  if (ring < 2.2) return { colour: unpackColour(0xd9ab4e), relief: 5 - ring }
  const plank = sampleBrickCell(side, 128, 21, 256, 0)
  const leaf = sampleBoard(y, x, plank.id + (x < 128 ? 8 : 0), plank.edge, unpackColour(0x83402b))
  return {
    ...leaf,
    colour: scaleBrightness(leaf.colour, -smoothstep(3, 1, side) * 0.6 - smoothstep(225, 256, y) * 0.25),
  }
})
