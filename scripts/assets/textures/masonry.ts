import { createSquareTexture, type ProceduralTexture, type ReliefTexel } from './bake.ts'
import {
  GRANITE,
  scaleBrightness,
  LIMESTONE,
  mixColours,
  OCHRE,
  unpackColour,
  TERRACOTTA,
  type RgbVector,
} from './colour.ts'
import { hash, sampleBrickCell, sampleFractalNoise, sampleNoise, smoothstep, wrap, type PatternCell } from './noise.ts'

/** A chipped block in a bed of mortar. Each block takes its own colour between the two `tones`. */
function sampleBlock(
  x: number,
  y: number,
  cell: PatternCell,
  tones: readonly [RgbVector, RgbVector],
  mortar: RgbVector,
  bevel: number,
): ReliefTexel {
  const edge = cell.edge + sampleFractalNoise(x, y, 1, 16) * bevel * 0.3
  const grain = sampleFractalNoise(x, y, cell.id, 32)
  const pit = smoothstep(0.7, 0.95, sampleNoise(x, y, 2, 2)) * smoothstep(0, 0.6, grain)
  const tone = mixColours(tones[0], tones[1], hash(3, cell.id))
  const face = scaleBrightness(tone, (hash(4, cell.id) - 0.5) * 0.14 + grain * 0.07 + sampleNoise(x, y, 5, 1) * 0.025)
  return {
    colour: mixColours(mortar, face, smoothstep(0.6, 2, edge)),
    relief: smoothstep(0.5, 1 + bevel, edge) * (2.4 + grain * 1.2) - pit * 0.6,
  }
}

export const stone = createSquareTexture((x, y) =>
  sampleBlock(x, y, sampleBrickCell(x, y, 128, 64, 64), [LIMESTONE, unpackColour(0xc2bbb0)], unpackColour(0x7d766d), 5),
)

export const brick = createSquareTexture((x, y) =>
  sampleBlock(
    x,
    y,
    sampleBrickCell(x, y, 64, 256 / 12, 32),
    [TERRACOTTA, unpackColour(0x94503f)],
    unpackColour(0xb5a590),
    2,
  ),
)

export const paving = createSquareTexture((x, y) => {
  // Some slabs are laid whole, some as two halves and some as four setts.
  const slab = sampleBrickCell(x, y, 256 / 3, 64, 64 / 3)
  const kind = hash(9, slab.id)
  const width = kind < 0.6 ? 128 / 3 : 256 / 3
  const height = kind < 0.25 ? 32 : 64
  const part = sampleBrickCell(slab.x, slab.y, width, height, 0)
  const cell = { ...part, id: slab.id * 1024 + part.id }
  const joint = mixColours(
    unpackColour(0x4c505a),
    unpackColour(0xc9d4e4),
    smoothstep(0.1, 0.6, sampleFractalNoise(x, y, 6, 64)),
  )
  return sampleBlock(x, y, cell, [unpackColour(0x767f8f), unpackColour(0x979491)], joint, 4)
})

export const plaster = createSquareTexture((x, y) => {
  const trowel = sampleFractalNoise(x, y, 10, 32)
  const faded = mixColours(OCHRE, unpackColour(0xf3e0b8), smoothstep(-0.7, 0.9, sampleFractalNoise(x, y, 11, 64)) * 0.6)
  const streak = smoothstep(0.1, 1, sampleFractalNoise(x, y, 12, 16, 128))
  return {
    colour: scaleBrightness(faded, sampleNoise(x, y, 13, 1) * 0.012 - streak * 0.05),
    relief: trowel * 0.5 + smoothstep(0.3, 0.4, trowel) * 0.18,
  }
})

export const marble = createSquareTexture((x, y) => {
  const cell = sampleBrickCell(x, y, 64, 64, 0)
  const dark = (Math.floor(x / 64) + Math.floor(y / 64)) % 2 === 1
  const swirl = sampleFractalNoise(x, y, cell.id, 64)
  const vein = smoothstep(0.3, 0, Math.abs(Math.sin((x + y * (dark ? -1 : 1)) / 22 + swirl * 2.6)))
  const [ground, veins] = dark
    ? [unpackColour(0x40595c), unpackColour(0x8fa8a3)]
    : [unpackColour(0xe2dccf), unpackColour(0xa39d98)]
  const face = scaleBrightness(mixColours(ground, veins, vein * 0.45), swirl * 0.05)
  return {
    colour: mixColours(unpackColour(0x55524f), face, smoothstep(0, 1.2, cell.edge)),
    relief: smoothstep(0, 2.5, cell.edge),
  }
})

export const roof = createSquareTexture((x, y) => {
  // Beaver-tail tiles: beside a tile's round end, the row below shows.
  const upper = sampleBrickCell(x, y, 32, 32, 16)
  const outline = 16 - Math.hypot(upper.x - 16, Math.max(0, upper.y - 18) * 1.15)
  const tile = outline > 0 ? upper : sampleBrickCell(x, y + 32, 32, 32, 16)
  const down = outline > 0 ? upper.y : upper.y - 32
  const edge = outline > 0 ? outline : 16
  const fired = mixColours(unpackColour(0xd47848), unpackColour(0xa04634), hash(20, tile.id))
  const weathered = mixColours(
    fired,
    unpackColour(0x77624a),
    smoothstep(0.3, 1, sampleFractalNoise(x, y, 21, 32)) * 0.5,
  )
  return {
    colour: scaleBrightness(weathered, down / 260 + sampleNoise(x, y, 22, 2) * 0.035 - smoothstep(1.5, 0, edge) * 0.35),
    relief: down / 9 + smoothstep(0, 2, edge),
  }
})

/** A frieze of small blind arches between two mouldings. */
export const trim: ProceduralTexture = {
  width: 256,
  height: 64,
  texel(x, y) {
    const niche = smoothstep(12, 10, Math.hypot(wrap(x, 32) - 16, Math.max(0, 31 - y))) * smoothstep(50, 48, y)
    const moulding = smoothstep(14, 11, y) * 3 + smoothstep(4, 2, Math.abs(y - 57)) * 2
    const grain = sampleFractalNoise(x, y, 30, 16) * smoothstep(0, 4, Math.min(y, 64 - y))
    const joint = smoothstep(1.5, 0, sampleBrickCell(x, 32, 128, 64, 0).edge)
    return {
      colour: scaleBrightness(
        mixColours(scaleBrightness(LIMESTONE, 0.06), GRANITE, niche * 0.7),
        grain * 0.06 - joint * 0.2,
      ),
      relief: moulding - niche * 3.5 + grain * 0.4 - joint,
    }
  },
}
