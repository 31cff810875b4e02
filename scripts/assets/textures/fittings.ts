import { createSquareTexture, type ProceduralTexture } from './bake.ts'
import { AMBER, IRON, LAMPLIGHT, scaleBrightness, LIMESTONE, mixColours, unpackColour, VERDIGRIS } from './colour.ts'
import { hash, sampleBrickCell, sampleFractalNoise, smoothstep, wrap } from './noise.ts'

/** At scale 0.5 its lines are 16, 64 and 128 units apart. */
export const grid = createSquareTexture((x, y) => {
  const onLine = (spacing: number): boolean => sampleBrickCell(x, y, spacing, spacing, 0).edge < 1
  const checker = (Math.floor(x / 128) + Math.floor(y / 128)) % 2
  const line = onLine(256) ? 0.6 : onLine(128) ? 0.36 : onLine(32) ? 0.13 : 0
  return { colour: mixColours(unpackColour(checker ? 0x7b8490 : 0x848d99), unpackColour(0xe4eaf0), line), relief: 0 }
})

/** Riveted plates of weathered copper. */
export const metal = createSquareTexture((x, y) => {
  const plate = sampleBrickCell(x, y, 64, 128, 32)
  const rivet = smoothstep(3.2, 0.5, Math.hypot(Math.abs(plate.x - 32) - 25, wrap(y, 16) - 8))
  const streak = sampleFractalNoise(x, y, plate.id, 8, 64)
  const bare = smoothstep(0.1, 1.1, sampleFractalNoise(x, y, 60, 32) + smoothstep(8, 0, plate.edge) * 0.5)
  const patina = scaleBrightness(VERDIGRIS, (hash(61, plate.id) - 0.5) * 0.16 + streak * 0.1)
  return {
    colour: scaleBrightness(
      mixColours(patina, unpackColour(0x5c6650), bare * 0.6),
      -smoothstep(1.5, 0, plate.edge) * 0.35,
    ),
    relief: smoothstep(0, 3, plate.edge) * 2 + rivet * 1.8,
  }
})

/** A lit, leaded window. It fills a round-headed shape twice as tall as it is wide. */
export const window: ProceduralTexture = {
  width: 128,
  height: 256,
  texel(x, y) {
    const inset = Math.min(64 - Math.hypot(x - 64, Math.max(0, 64 - y)), 250 - y)
    if (inset < 16) {
      const sill = smoothstep(238, 241, y) * 2
      return {
        colour: scaleBrightness(LIMESTONE, sampleFractalNoise(x, y, 70, 16) * 0.07),
        relief: 3 + smoothstep(16, 12, inset) * 3 + sill,
      }
    }
    const bar = Math.min(inset - 17, Math.abs(x - 64), Math.abs(y - 84), Math.abs(y - 160))
    if (bar < 4) return { colour: unpackColour(0x4d3222), relief: smoothstep(4, 2, bar) * 2 }
    const pane = sampleBrickCell(x + y * 0.6, x - y * 0.6, 256 / 10, 256 / 10, 0)
    const glow = smoothstep(150, 10, Math.hypot((x - 64) * 1.5, y - 180)) + (hash(71, pane.id) - 0.5) * 0.3
    return {
      colour: mixColours(
        mixColours(AMBER, LAMPLIGHT, glow * 0.85),
        unpackColour(0x7a4520),
        smoothstep(1.8, 0.4, pane.edge) * 0.7,
      ),
      relief: 0,
    }
  },
}

export const light: ProceduralTexture = {
  width: 64,
  height: 64,
  texel(x, y) {
    const { edge } = sampleBrickCell(x, y, 64, 64, 0)
    if (edge < 7) return { colour: IRON, relief: smoothstep(0, 2, edge) * smoothstep(7, 5, edge) * 2 }
    return { colour: mixColours(LAMPLIGHT, AMBER, smoothstep(6, 40, Math.hypot(x - 32, y - 32))), relief: 0 }
  },
}
