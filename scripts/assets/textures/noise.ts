/** A fixed number from 0 up to 1 for each list of whole numbers. */
export function hash(...keys: number[]): number {
  let state = 0x9e3779b9
  for (const key of keys) {
    state = Math.imul(state ^ key, 0x85ebca6b)
    state = Math.imul(state ^ (state >>> 15), 0xc2b2ae35)
    state ^= state >>> 13
  }
  return (state >>> 0) / 2 ** 32
}

export const wrap = (value: number, period: number): number => ((value % period) + period) % period
export const lerp = (from: number, to: number, amount: number): number => from + (to - from) * amount

/** Eases from 0 at `from` to 1 at `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)))
  return t * t * (3 - 2 * t)
}

/** Every pattern here repeats after this many pixels, which is what makes the textures seamless. */
const PERIOD = 256

/** Smooth noise from -1 to 1, whose features are `width` by `height` pixels: both powers of two. */
export function sampleNoise(x: number, y: number, seed: number, width: number, height = width): number {
  const column = Math.floor(x / width)
  const row = Math.floor(y / height)
  const corner = (right: number, down: number): number =>
    hash(seed, wrap(column + right, PERIOD / width), wrap(row + down, PERIOD / height))
  const across = smoothstep(0, 1, x / width - column)
  const upper = lerp(corner(0, 0), corner(1, 0), across)
  const lower = lerp(corner(0, 1), corner(1, 1), across)
  return lerp(upper, lower, smoothstep(0, 1, y / height - row)) * 2 - 1
}

/** Noise with ever finer and fainter detail on top. */
export function sampleFractalNoise(x: number, y: number, seed: number, width: number, height = width): number {
  let sum = 0
  for (let step = 1; Math.min(width, height) / step >= 2; step *= 2) {
    sum += sampleNoise(x, y, seed + step * 101, width / step, height / step) / step ** 0.7
  }
  return sum * 0.6
}

/** A pixel's place in one stone, plank or tile. */
export interface PatternCell {
  /** Tells the cell from the others: a seed for `hash`. */
  readonly id: number
  /** Pixels to the nearest joint. */
  readonly edge: number
  readonly x: number
  readonly y: number
}

/** Rows of blocks, each row shifted by `stagger` pixels against the one above. */
export function sampleBrickCell(x: number, y: number, width: number, height: number, stagger: number): PatternCell {
  const row = Math.floor(wrap(y, PERIOD) / height)
  const along = wrap(x + row * stagger, PERIOD)
  const left = along % width
  const top = wrap(y, height)
  const edge = Math.min(left, width - left, top, height - top)
  return { id: row * PERIOD + Math.floor(along / width), edge, x: left, y: top }
}

/** Irregular cells, `count` across. A cell's `x` and `y` are measured from its middle. */
export function sampleVoronoiCell(x: number, y: number, seed: number, count: number): PatternCell {
  const size = PERIOD / count
  const near = Array.from({ length: 25 }, (_, index) => {
    const column = Math.floor(x / size) + (index % 5) - 2
    const row = Math.floor(y / size) + Math.floor(index / 5) - 2
    const id = wrap(row, count) * count + wrap(column, count)
    const right = x - (column + hash(seed, id, 0)) * size
    const down = y - (row + hash(seed, id, 1)) * size
    return { id, x: right, y: down, distance: Math.hypot(right, down) }
  }).sort((a, b) => a.distance - b.distance)
  const { distance, ...cell } = near[0]!
  return { ...cell, edge: (near[1]!.distance - distance) / 2 }
}
