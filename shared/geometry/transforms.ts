import { createRows, type Affine } from './affine.ts'
import { PARALLEL_EPSILON, roundFloatError } from './tolerances.ts'
import {
  getCosineAndSine,
  createAxisVector,
  cross,
  dot,
  mapAxes,
  normalize,
  ZERO,
  type Axis,
  type Vec3,
} from './vec3.ts'

type Matrix3Rows = Affine['rows']

const createMatrix = (entry: (row: Axis, column: Axis) => number): Matrix3Rows =>
  createRows((row) => mapAxes((column) => entry(row, column) + 0))

const transpose = (rows: Matrix3Rows): Matrix3Rows => createMatrix((row, column) => rows[column][row])

const createPivotTransform = (pivot: Vec3, rows: Matrix3Rows): Affine => ({
  rows,
  offset: mapAxes((axis) => pivot[axis] - dot(rows[axis], pivot)),
})

/** Turns anticlockwise as seen from the tip of `direction`. Quarter turns about the world's axes are exact. */
export function createRotation(pivot: Vec3, direction: Vec3, degrees: number): Affine {
  const pole = normalize(direction)
  const [cos, sin] = getCosineAndSine(degrees % 360)
  return createPivotTransform(
    pivot,
    createMatrix((row, column) => {
      const along = pole[row] * pole[column]
      return along + cos * (Number(row === column) - along) + sin * cross(pole, createAxisVector(column))[row]
    }),
  )
}

/** Mirrors in the plane through `pivot` that has this normal. */
export function createReflection(pivot: Vec3, normal: Vec3): Affine {
  return createPivotTransform(
    pivot,
    createMatrix((row, column) => Number(row === column) - (2 * normal[row] * normal[column]) / dot(normal, normal)),
  )
}

/** The transform that takes the steps in the order given. */
export function composeTransforms(first: Affine, ...later: readonly Affine[]): Affine {
  return later.reduce((before, step) => {
    const columns = transpose(before.rows)
    return {
      rows: createMatrix((row, column) => dot(step.rows[row], columns[column])),
      offset: mapAxes((axis) => dot(step.rows[axis], before.offset) + step.offset[axis]),
    }
  }, first)
}

export const transformDirection = ({ rows }: Affine, v: Vec3): Vec3 => mapAxes((axis) => dot(rows[axis], v) + 0)

/** The inverse of a rotation or a mirror about the origin. */
export const invertRotation = ({ rows }: Affine): Affine => ({ rows: transpose(rows), offset: ZERO })

const isAxisVector = (row: Vec3): boolean =>
  Math.abs(row[0]) + Math.abs(row[1]) + Math.abs(row[2]) === 1 && dot(row, row) === 1

/** Whether the transform is made of moves, quarter turns and mirrors along the world's axes. */
export const isAxisPermutation = ({ rows }: Affine): boolean => rows.every(isAxisVector)

export const isTranslation = (affine: Affine): boolean =>
  isAxisPermutation(affine) && affine.rows.every((row, axis) => row[axis] === 1)

/** Transforms points, so that a coordinate that is only kept, swapped or negated keeps every digit. */
export function createExactPointTransform({ rows, offset }: Affine): (point: Vec3) => Vec3 {
  const isSwapped = rows.map((row, axis) => isAxisVector(row) && offset[axis] === 0)
  const coordinate = (axis: Axis, point: Vec3): number => {
    const value = dot(rows[axis], point) + offset[axis]
    return isSwapped[axis] ? value + 0 : roundFloatError(value)
  }
  return (point) => [coordinate(0, point), coordinate(1, point), coordinate(2, point)]
}

/** The turn or mirror that is left when stretches along the world's axes are taken out. `null` for a shear. */
export function extractRotation({ rows, offset }: Affine): Affine | null {
  const square = ([x, y, z]: Matrix3Rows): Matrix3Rows | null => {
    const [a, b, c] = [normalize(x), normalize(y), normalize(z)]
    return Math.abs(dot(a, b)) + Math.abs(dot(b, c)) + Math.abs(dot(c, a)) < PARALLEL_EPSILON ? [a, b, c] : null
  }
  const columns = square(transpose(rows))
  const turn = columns ? transpose(columns) : square(rows)
  return turn && { rows: turn, offset }
}
