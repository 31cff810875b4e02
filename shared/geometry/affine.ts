import { getBoxSize, type Box } from './box.ts'
import { roundFloatError } from './tolerances.ts'
import { createAxisVector, cross, dot, mapAxes, scale, type Axis, type Vec3 } from './vec3.ts'

/** The map p → rows·p + offset. */
export interface Affine {
  readonly rows: readonly [Vec3, Vec3, Vec3]
  readonly offset: Vec3
}

export const createRows = (getRow: (axis: Axis) => Vec3): Affine['rows'] => [getRow(0), getRow(1), getRow(2)]

export const createScaling = (factors: Vec3, offset: Vec3): Affine => ({
  rows: createRows((axis) => createAxisVector(axis, factors[axis])),
  offset,
})

export const createTranslation = (offset: Vec3): Affine => createScaling([1, 1, 1], offset)

/** The stretch that turns one box into another. */
export function createBoxTransform(from: Box, to: Box): Affine {
  const factors = mapAxes((axis) => getBoxSize(to)[axis] / getBoxSize(from)[axis])
  return createScaling(
    factors,
    mapAxes((axis) => to.min[axis] - from.min[axis] * factors[axis]),
  )
}

/** A coordinate that the transform leaves alone keeps every digit. */
export function transformPoint({ rows, offset }: Affine, point: Vec3): Vec3 {
  return mapAxes((axis) => {
    const value = dot(rows[axis], point) + offset[axis]
    return value === point[axis] ? point[axis] : roundFloatError(value)
  })
}

/** Negative for a mirror. */
export const determinant = ({ rows }: Affine): number => dot(rows[0], cross(rows[1], rows[2]))

/** Carries a direction that is used in dot products, such as a normal or a texture axis: the inverse transpose. */
export function transformCovector(affine: Affine, v: Vec3): Vec3 {
  const [a, b, c] = affine.rows
  return scale([dot(cross(b, c), v), dot(cross(c, a), v), dot(cross(a, b), v)], 1 / determinant(affine))
}
