import type { Box } from './box.ts'
import { movePoint } from './grid.ts'
import { COLLINEAR_EPSILON, roundFloatError } from './tolerances.ts'
import {
  addScaled,
  AXES,
  createAxisVector,
  dot,
  length,
  mapAxes,
  readVec3,
  scale,
  type Axis,
  type Vec3,
} from './vec3.ts'

/** The points p with normal·p = distance. The normal has unit length and points out of the solid. */
export interface Plane {
  readonly normal: Vec3
  readonly distance: number
}

/** Three points of a plane, clockwise as seen from outside. */
export type PlanePoints = readonly [Vec3, Vec3, Vec3]

/** Anything that bounds a solid, such as a brush's face. */
export interface Side {
  readonly points: PlanePoints
}

/** The direction has unit length. */
export interface Ray {
  readonly origin: Vec3
  readonly direction: Vec3
}

/**
 * Writes the normal and distance of the nine numbers at `points[at]`. Collinear points, and points
 * so far apart that the arithmetic overflows, give four zeros.
 */
export function writePlane(points: Float64Array, at: number, out: Float64Array, to: number): void {
  const bx = points[at + 3]!
  const by = points[at + 4]!
  const bz = points[at + 5]!
  const ux = points[at]! - bx
  const uy = points[at + 1]! - by
  const uz = points[at + 2]! - bz
  const vx = points[at + 6]! - bx
  const vy = points[at + 7]! - by
  const vz = points[at + 8]! - bz
  const x = uy * vz - uz * vy
  const y = uz * vx - ux * vz
  const z = ux * vy - uy * vx
  const squared = x * x + y * y + z * z
  const sound =
    squared > COLLINEAR_EPSILON * COLLINEAR_EPSILON * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz)
  if (!sound || squared === Infinity) {
    out.fill(0, to, to + 4)
    return
  }
  const size = Math.sqrt(squared)
  out[to] = x / size + 0
  out[to + 1] = y / size + 0
  out[to + 2] = z / size + 0
  out[to + 3] = out[to] * bx + out[to + 1]! * by + out[to + 2]! * bz
}

export const unpackPlane = (numbers: Float64Array, at: number): Plane => ({
  normal: readVec3(numbers, at),
  distance: numbers[at + 3]!,
})

const scratch = new Float64Array(13)

/** Collinear points give a zero normal. */
export function computePlane(points: PlanePoints): Plane {
  for (let point = 0; point < 3; point++) {
    for (let axis = 0; axis < 3; axis++) scratch[point * 3 + axis] = points[point]![axis]!
  }
  writePlane(scratch, 0, scratch, 9)
  return unpackPlane(scratch, 9)
}

export const createPlane = (point: Vec3, normal: Vec3): Plane => ({ normal, distance: dot(normal, point) })
export const getSignedDistance = (plane: Plane, point: Vec3): number => dot(plane.normal, point) - plane.distance

/** How far the point is outside the convex region behind all of `planes`; negative inside it. */
export function getMaxSignedDistance(planes: readonly Plane[], point: Vec3): number {
  let height = -Infinity
  for (const plane of planes) height = Math.max(height, getSignedDistance(plane, point))
  return height
}

/** The same plane, facing the other way. */
export const flipPlanePoints = ([a, b, c]: PlanePoints): PlanePoints => [c, b, a]

export const movePlane = ([a, b, c]: PlanePoints, offset: Vec3): PlanePoints => [
  movePoint(a, offset),
  movePoint(b, offset),
  movePoint(c, offset),
]

/** Moves the plane along its normal. Where a whole step along one axis gives that plane, whole points stay whole. */
export function offsetPlane(points: PlanePoints, distance: number): PlanePoints {
  const { normal } = computePlane(points)
  const stepAlong = (axis: Axis): number => roundFloatError(distance / normal[axis])
  const axis = AXES.find((candidate) => Math.abs(normal[candidate]) > 0.1 && Number.isInteger(stepAlong(candidate)))
  return movePlane(points, axis === undefined ? scale(normal, distance) : createAxisVector(axis, stepAlong(axis)))
}

/** Where the ray meets the plane, or `null` if it runs beside it or away from it. */
export function intersectRayPlane(ray: Ray, plane: Plane): Vec3 | null {
  const along = -getSignedDistance(plane, ray.origin) / dot(plane.normal, ray.direction)
  return along >= 0 && along < Infinity ? addScaled(ray.origin, ray.direction, along) : null
}

/** The planes around a box, `margin` outside it. */
export const getBoxPlanes = ({ min, max }: Box, margin: number): Plane[] =>
  AXES.flatMap((axis) => [
    { normal: createAxisVector(axis, -1), distance: margin - min[axis] },
    { normal: createAxisVector(axis), distance: margin + max[axis] },
  ])

/** The six sides of a box, each given by three of its corners. */
export function getBoxSides({ min, max }: Box): PlanePoints[] {
  return AXES.flatMap((axis) =>
    [min, max].map((side): PlanePoints => {
      const corner = (far: Axis | null): Vec3 =>
        mapAxes((other) => (other === axis ? side : other === far ? max : min)[other])
      const u = corner(((axis + 1) % 3) as Axis)
      const v = corner(((axis + 2) % 3) as Axis)
      return side === max ? [u, corner(null), v] : [v, corner(null), u]
    }),
  )
}

/** Whether the points are collinear, and so define no plane. */
export const isDegeneratePlane = (points: PlanePoints): boolean => length(computePlane(points).normal) === 0
