import { computePlane, getSignedDistance } from './plane.ts'
import { COPLANAR_EPSILON } from './tolerances.ts'
import { findWidestTriangle } from './triangle.ts'
import type { Vec3 } from './vec3.ts'

/** Three indices of points, anticlockwise as seen from outside, and a normal as long as twice the area. */
export interface HullTriangle {
  readonly a: number
  readonly b: number
  readonly c: number
  readonly x: number
  readonly y: number
  readonly z: number
  /** The sizes of the products that each component came from, which bound its rounding error. */
  readonly xError: number
  readonly yError: number
  readonly zError: number
}

/** Points are rounded to this many steps per unit. Their differences are then exact, and they convert to integers. */
const QUANTIZATION_STEPS = 2 ** 30
const ROUNDING_ERROR = 8 * Number.EPSILON

const quantize = (value: number): number => Math.round(value * QUANTIZATION_STEPS) / QUANTIZATION_STEPS

/**
 * The triangles of the convex hull; `null` if the points are flat. Every decision is exact, so the surface is closed
 * and convex however nearly the points coincide or line up. Each point is tried once against each triangle.
 */
export function triangulateHull(given: readonly Vec3[]): HullTriangle[] | null {
  const points = given.map((point): Vec3 => [quantize(point[0]), quantize(point[1]), quantize(point[2])])
  const start = findInitialTetrahedron(points)
  if (!start) return null
  const [a, b, c, d] = start
  const triangles = [
    createTriangle(points, a, b, c),
    createTriangle(points, b, a, d),
    createTriangle(points, c, b, d),
    createTriangle(points, a, c, d),
  ]
  for (let index = 0; index < points.length; index++) if (!start.includes(index)) addPoint(points, triangles, index)
  return triangles
}

/** The fourth point lies behind the first three. */
function findInitialTetrahedron(points: readonly Vec3[]): [number, number, number, number] | null {
  if (points.length < 4) return null
  const [a, b, c] = findWidestTriangle(points, [...points.keys()])
  const plane = computePlane([points[c]!, points[b]!, points[a]!])
  let d = a
  let height = 0
  for (let index = 0; index < points.length; index++) {
    const candidate = getSignedDistance(plane, points[index]!)
    if (!(Math.abs(candidate) > Math.abs(height))) continue
    d = index
    height = candidate
  }
  if (Math.abs(height) <= COPLANAR_EPSILON) return null
  return height < 0 ? [a, b, c, d] : [c, b, a, d]
}

/** Replaces the triangles that the point sees by a fan from the point to their rim. */
function addPoint(points: readonly Vec3[], triangles: HullTriangle[], index: number): void {
  const rim: number[] = []
  let kept = 0
  for (const triangle of triangles) {
    if (isInFront(points, triangle, points[index]!)) {
      toggleEdge(rim, triangle.a, triangle.b)
      toggleEdge(rim, triangle.b, triangle.c)
      toggleEdge(rim, triangle.c, triangle.a)
    } else triangles[kept++] = triangle
  }
  for (let at = 0; at < rim.length; at += 2) triangles[kept++] = createTriangle(points, rim[at]!, rim[at + 1]!, index)
  if (kept < triangles.length) triangles.length = kept
}

/** An edge that comes once in each direction lies between two seen triangles, and is no part of the rim. */
function toggleEdge(rim: number[], from: number, to: number): void {
  for (let at = 0; at < rim.length; at += 2) {
    if (rim[at] !== to || rim[at + 1] !== from) continue
    rim[at] = rim[rim.length - 2]!
    rim[at + 1] = rim[rim.length - 1]!
    rim.pop()
    rim.pop()
    return
  }
  rim.push(from, to)
}

function createTriangle(points: readonly Vec3[], a: number, b: number, c: number): HullTriangle {
  const from = points[a]!
  const ux = points[b]![0] - from[0]
  const uy = points[b]![1] - from[1]
  const uz = points[b]![2] - from[2]
  const vx = points[c]![0] - from[0]
  const vy = points[c]![1] - from[1]
  const vz = points[c]![2] - from[2]
  return {
    a,
    b,
    c,
    x: uy * vz - uz * vy,
    y: uz * vx - ux * vz,
    z: ux * vy - uy * vx,
    xError: Math.abs(uy * vz) + Math.abs(uz * vy),
    yError: Math.abs(uz * vx) + Math.abs(ux * vz),
    zError: Math.abs(ux * vy) + Math.abs(uy * vx),
  }
}

/** Whether the point is strictly in front of the triangle. */
function isInFront(points: readonly Vec3[], triangle: HullTriangle, point: Vec3): boolean {
  const from = points[triangle.a]!
  const x = point[0] - from[0]
  const y = point[1] - from[1]
  const z = point[2] - from[2]
  const height = triangle.x * x + triangle.y * y + triangle.z * z
  const error =
    ROUNDING_ERROR * (triangle.xError * Math.abs(x) + triangle.yError * Math.abs(y) + triangle.zError * Math.abs(z))
  if (Math.abs(height) >= error) return height > 0
  const others = [points[triangle.b]!, points[triangle.c]!, point]
  // Whole points give a whole height.
  if (error < 0.5 && isIntegerPoint(from) && others.every(isIntegerPoint)) return false
  const [u, v, w] = others.map((other) =>
    other.map((value, axis) => BigInt((value - from[axis]!) * QUANTIZATION_STEPS)),
  )
  const term = (i: number, j: number, k: number): bigint => w![i]! * (u![j]! * v![k]! - u![k]! * v![j]!)
  return term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) > 0n
}

const isIntegerPoint = (point: Vec3): boolean =>
  Number.isInteger(point[0]) && Number.isInteger(point[1]) && Number.isInteger(point[2])
