import { clamp, minBy } from 'es-toolkit'
import type { TextureSize } from '#shared/base/texture-image.ts'
import type { Hotspot } from '#shared/texturing/hotspots.ts'
import type { Texel } from '#shared/texturing/texel-transform.ts'

/** Rectangles on trim sheets nearly always lie on this grid. */
const GRID = 8

/** The rectangle between two points, within the image; `null` if it has no area. One across the image tiles. */
export function createHotspot(a: Texel, b: Texel, size: TextureSize, isFine: boolean): Hotspot | null {
  const step = isFine ? 1 : GRID
  const getSpan = (axis: 0 | 1, limit: number): [start: number, length: number] => {
    const snap = (texel: Texel): number => clamp(Math.round(texel[axis] / step) * step, 0, limit)
    return [Math.min(snap(a), snap(b)), Math.abs(snap(b) - snap(a))]
  }
  const [[x, width], [y, height]] = [getSpan(0, size.width), getSpan(1, size.height)]
  return width && height
    ? { x, y, width, height, mayTurn: true, tiles: (width === size.width) !== (height === size.height) }
    : null
}

/** Moves `hotspot` one step along `direction`, or with `isResize` only its right or bottom edge. It stays in the image. */
export function nudgeHotspot(
  hotspot: Hotspot,
  direction: Texel,
  size: TextureSize,
  { isFine, isResize }: { isFine: boolean; isResize: boolean },
): Hotspot {
  const { x, y, width, height } = hotspot
  const step = isFine ? 1 : GRID
  const offset = (value: number, axis: 0 | 1, min: number, max: number): number =>
    Math.max(min, Math.min(max, value + direction[axis] * step))
  return isResize
    ? { ...hotspot, width: offset(width, 0, 1, size.width - x), height: offset(height, 1, 1, size.height - y) }
    : { ...hotspot, x: offset(x, 0, 0, size.width - width), y: offset(y, 1, 0, size.height - height) }
}

/** The index of the smallest hotspot at the texel, or -1. */
export function pickHotspot(hotspots: readonly Hotspot[], [u, v]: Texel): number {
  const around = hotspots.filter(({ x, y, width, height }) => u >= x && u <= x + width && v >= y && v <= y + height)
  return hotspots.indexOf(minBy(around, ({ width, height }) => width * height)!)
}
