import { snapToGrid } from './grid.ts'
import { DERIVED_EPSILON, roundFloatError } from './tolerances.ts'
import { getCosineAndSine } from './vec3.ts'

/** A point across a shape's axis: rightward, and upward. */
export type Vec2 = readonly [u: number, v: number]

/** The rectangle that an outline fills, and the grid of its corners; 0 for none. */
export interface OutlineBounds {
  readonly min: Vec2
  readonly max: Vec2
  readonly grid: number
}

export interface Ellipse {
  readonly centre: Vec2
  readonly radii: Vec2
}

const createVec2 = (part: (axis: 0 | 1) => number): Vec2 => [part(0), part(1)]

/** `count` + 1 directions, from `start` through `arc` degrees. A full turn ends on the very numbers it began with. */
export const getArcDirections = (start: number, arc: number, count: number): Vec2[] =>
  Array.from({ length: count + 1 }, (_, index) => getCosineAndSine(start + (((arc * index) / count) % 360)))

/** The ellipse whose centre and points in these directions just fill the frame. */
export function fitEllipse({ min, max }: OutlineBounds, directions: readonly Vec2[]): Ellipse {
  const low = createVec2((axis) => Math.min(0, ...directions.map((direction) => direction[axis])))
  const high = createVec2((axis) => Math.max(0, ...directions.map((direction) => direction[axis])))
  const radii = createVec2((axis) => (max[axis] - min[axis]) / (high[axis] - low[axis]))
  return { centre: createVec2((axis) => min[axis] - low[axis] * radii[axis]), radii }
}

export function getEllipsePoints(
  { min, max, grid }: OutlineBounds,
  { centre, radii }: Ellipse,
  directions: readonly Vec2[],
): Vec2[] {
  return directions.map((direction) =>
    createVec2((axis) =>
      snapWithinRange(centre[axis] + radii[axis] * direction[axis], min[axis], max[axis], grid, centre[axis]),
    ),
  )
}

/**
 * The nearest grid line between `min` and `max`, which themselves stay where they are. Ties go away from `centre`, so
 * that a symmetric shape stays symmetric.
 */
export function snapWithinRange(value: number, min: number, max: number, grid: number, centre = min): number {
  if (value < min + DERIVED_EPSILON) return min
  if (value > max - DERIVED_EPSILON) return max
  if (grid === 0) return roundFloatError(value)
  const away = value < centre - DERIVED_EPSILON ? -DERIVED_EPSILON : DERIVED_EPSILON
  return Math.min(max, Math.max(min, snapToGrid(value + away, grid)))
}

/** Whether the polygon turns left at every corner. */
export function isConvex(polygon: readonly Vec2[]): boolean {
  return polygon.every(([u, v], index) => {
    const [nextU, nextV] = polygon[(index + 1) % polygon.length]!
    const [lastU, lastV] = polygon[(index + 2) % polygon.length]!
    return (nextU - u) * (lastV - nextV) - (nextV - v) * (lastU - nextU) > DERIVED_EPSILON
  })
}
