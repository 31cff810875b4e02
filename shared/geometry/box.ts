import { add, AXES, mapAxes, readVec3, subtract, type Vec3 } from './vec3.ts'

export interface Box {
  readonly min: Vec3
  readonly max: Vec3
}

export const createBoxFromCorners = (a: Vec3, b: Vec3): Box => ({
  min: mapAxes((axis) => Math.min(a[axis], b[axis])),
  max: mapAxes((axis) => Math.max(a[axis], b[axis])),
})
export const getBoxSize = (box: Box): Vec3 => subtract(box.max, box.min)
export const getBoxCentre = (box: Box): Vec3 => mapAxes((axis) => (box.min[axis] + box.max[axis]) / 2)
export const moveBox = (box: Box, offset: Vec3): Box => ({ min: add(box.min, offset), max: add(box.max, offset) })
export const growBox = ({ min, max }: Box, margin: number): Box => ({
  min: [min[0] - margin, min[1] - margin, min[2] - margin],
  max: [max[0] + margin, max[1] + margin, max[2] + margin],
})
export const hasVolume = (box: Box): boolean => AXES.every((axis) => box.max[axis] > box.min[axis])
export const getBoxCorners = ({ min, max }: Box): Vec3[] =>
  Array.from({ length: 8 }, (_, corner) => mapAxes((axis) => ((corner >> axis) & 1 ? max : min)[axis]))

export function doBoxesTouch(a: Box, b: Box, margin: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis]! > b.max[axis]! + margin || b.min[axis]! > a.max[axis]! + margin) return false
  }
  return true
}

/** The box around `points`, of which there must be at least one. */
export function computePointsBox(points: readonly Vec3[]): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity]
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity]
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis]!, point[axis]!)
      max[axis] = Math.max(max[axis]!, point[axis]!)
    }
  }
  return { min, max }
}

/** 0 if `point` is in `box`. */
export function getDistanceToBox({ min, max }: Box, point: Vec3): number {
  const x = Math.max(0, min[0] - point[0], point[0] - max[0])
  const y = Math.max(0, min[1] - point[1], point[1] - max[1])
  const z = Math.max(0, min[2] - point[2], point[2] - max[2])
  return Math.sqrt(x * x + y * y + z * z)
}

/** Bounds are boxes in typed arrays: minimum x y z, then maximum x y z. */
export const createEmptyBounds = (): Float64Array =>
  Float64Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity)

export function expandBounds(bounds: Float64Array, other: Float64Array, offset: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (other[offset + axis]! < bounds[axis]!) bounds[axis] = other[offset + axis]!
    if (other[offset + axis + 3]! > bounds[axis + 3]!) bounds[axis + 3] = other[offset + axis + 3]!
  }
}

export const expandBoundsToPoint = (bounds: Float64Array, point: Vec3): void =>
  expandBounds(bounds, Float64Array.of(...point, ...point), 0)

/** `null` for empty bounds. */
export function unpackBounds(bounds: Float64Array, offset = 0): Box | null {
  if (!(bounds[offset]! <= bounds[offset + 3]!)) return null
  return { min: readVec3(bounds, offset), max: readVec3(bounds, offset + 3) }
}
