import { createRows, type Affine } from './affine.ts'
import { computePlane, type PlanePoints } from './plane.ts'
import { cross, dot, mapAxes, subtract, type Vec3 } from './vec3.ts'

/** The indices of three points that lie far apart, and so define their plane well. All are corners of their hull. */
export function findWidestTriangle(points: readonly Vec3[], among: readonly number[]): [number, number, number] {
  const a = findFarthestPoint(points, among, among[0]!, among[0]!)
  const b = findFarthestPoint(points, among, a, a)
  return [a, b, findFarthestPoint(points, among, a, b)]
}

/** The point farthest from the line through two of them. Ties, as when the two are one, go by distance from `a`. */
function findFarthestPoint(points: readonly Vec3[], among: readonly number[], a: number, b: number): number {
  const from = points[a]!
  const line = subtract(points[b]!, from)
  let best = a
  let bestArea = 0
  let bestReach = 0
  for (const index of among) {
    const x = points[index]![0] - from[0]
    const y = points[index]![1] - from[1]
    const z = points[index]![2] - from[2]
    const area = (line[1] * z - line[2] * y) ** 2 + (line[2] * x - line[0] * z) ** 2 + (line[0] * y - line[1] * x) ** 2
    const reach = x * x + y * y + z * z
    if (area < bestArea || (area === bestArea && reach <= bestReach)) continue
    best = index
    bestArea = area
    bestReach = reach
  }
  return best
}

/** The transform that takes one triangle, and its normal, to another. Both must have an area. */
export function createTriangleTransform(from: PlanePoints, to: PlanePoints): Affine {
  const [u, v, n] = getTriangleBasis(to)
  const [a, b, c] = getTriangleBasis(from)
  const [byU, byV, byN] = [cross(b, c), cross(c, a), cross(a, b)]
  const rows = createRows((axis) =>
    mapAxes((column) => (u[axis] * byU[column] + v[axis] * byV[column] + n[axis] * byN[column]) / dot(a, byU)),
  )
  return { rows, offset: mapAxes((axis) => to[0][axis] - dot(rows[axis], from[0])) }
}

const getTriangleBasis = (points: PlanePoints): Affine['rows'] => [
  subtract(points[1], points[0]),
  subtract(points[2], points[0]),
  computePlane(points).normal,
]
