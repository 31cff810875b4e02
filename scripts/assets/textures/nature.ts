import { createSquareTexture } from './bake.ts'
import { scaleBrightness, mixColours, unpackColour, SNOW, SNOW_SHADOW } from './colour.ts'
import { hash, sampleBrickCell, sampleFractalNoise, sampleNoise, sampleVoronoiCell, smoothstep } from './noise.ts'

export const snow = createSquareTexture((x, y) => {
  const drift = sampleFractalNoise(x + sampleNoise(x, y, 80, 64) * 16, y + sampleNoise(x, y, 81, 64) * 16, 82, 64, 32)
  const sparkle = smoothstep(0.9, 1, sampleNoise(x, y, 83, 1))
  return {
    colour: scaleBrightness(mixColours(SNOW, SNOW_SHADOW, smoothstep(0.5, -1.1, drift) * 0.6), sparkle * 0.04),
    relief: drift * 0.8,
  }
})

export const ice = createSquareTexture((x, y) => {
  const floe = sampleVoronoiCell(
    x + sampleFractalNoise(x, y, 90, 32) * 6,
    y + sampleFractalNoise(x, y, 91, 32) * 6,
    92,
    4,
  )
  const deep = mixColours(
    unpackColour(0x4f97c2),
    unpackColour(0x8ccbe0),
    smoothstep(-0.9, 0.9, sampleFractalNoise(x, y, 93, 64) + hash(94, floe.id) - 0.5),
  )
  return {
    colour: mixColours(deep, SNOW, smoothstep(1.2, 0, floe.edge) * 0.55 + smoothstep(9, 0, floe.edge) * 0.15),
    relief: 0,
  }
})

/** Broken crag with snow in its hollows, in the pale blue of distance. */
export const rock = createSquareTexture((x, y) => {
  const facet = sampleVoronoiCell(
    x + sampleFractalNoise(x, y, 100, 32) * 9,
    y + sampleFractalNoise(x, y, 101, 32) * 14,
    102,
    5,
  )
  const rough = sampleFractalNoise(x, y, 103, 16, 64)
  const crag = scaleBrightness(unpackColour(0x8494b0), (hash(104, facet.id) - 0.5) * 0.2 - facet.x / 260 + rough * 0.08)
  const drift = smoothstep(0.32, 0.45, sampleFractalNoise(x + y, y, 105, 64, 32) * 0.8 - facet.y / 90)
  return {
    colour: mixColours(crag, SNOW, drift * 0.85),
    relief: (smoothstep(0, 8, facet.edge) * 1.5 + rough * 1.5) * (1 - drift),
  }
})

/** Tiers of hanging needles, dusted with snow. */
export const pine = createSquareTexture((x, y) => {
  const needles = sampleNoise(x, y, 110, 2, 32)
  const bough = sampleBrickCell(x, y + needles * 7 + sampleNoise(x, y, 111, 16, 32) * 16, 256, 32, 0)
  const green = mixColours(unpackColour(0x1b4036), unpackColour(0x4c8a58), bough.y / 36 + needles * 0.15)
  const dust = smoothstep(0.25, 0.55, sampleFractalNoise(x, y, 112, 32, 16)) * smoothstep(8, 22, bough.y)
  return { colour: mixColours(green, SNOW, dust * 0.85), relief: bough.y / 14 }
})
