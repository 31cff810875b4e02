import type { Task } from '../base/task.ts'
import { triangulateHull, type HullTriangle } from './hull-triangles.ts'
import { computePlane, flipPlanePoints, getSignedDistance, type Plane, type PlanePoints, type Side } from './plane.ts'
import { COPLANAR_EPSILON, DERIVED_EPSILON, MIN_GRID_SIZE, ON_PLANE_EPSILON, UNBOUNDED_EXTENT } from './tolerances.ts'
import { findWidestTriangle } from './triangle.ts'
import { dot, type Vec3 } from './vec3.ts'

export interface HullFace<Existing> extends Side {
  readonly plane: Plane
  /** The indices of the given points that lie on the face, rising. */
  readonly corners: readonly number[]
  /** The existing side that this face is. Without one, `points` are three corners of the hull. */
  readonly existing: Existing | null
}

/**
 * The faces of the convex hull; `null` if the points are flat or beyond reach. Those of the `existing` sides that still
 * bound it come first, in their order. A face whose corners are on the grid is exact. Others take in points up to
 * `slack` behind them, so that a face with rounded corners stays one face.
 */
export function computeConvexHull<Existing extends Side>(
  points: readonly Vec3[],
  existing: readonly Existing[] = [],
  slack = COPLANAR_EPSILON,
): HullFace<Existing>[] | null {
  let open = points.every(isBounded) ? triangulateHull(points) : null
  if (!open) return null
  const faces: HullFace<Existing>[] = []
  for (const side of existing) {
    const plane = computePlane(side.points)
    const corners = findPointsOnPlane(points, plane)
    const rest: HullTriangle[] = corners.length < 3 ? open : removeFaceTriangles(open, plane, corners)
    if (rest.length < open.length) faces.push({ points: side.points, plane, corners, existing: side })
    open = rest
  }
  for (const face of faces)
    if (open.length > 0) open = removeFaceTriangles(open, face.plane, findPointsNearFace(points, face, slack))

  // Large triangles give the truest planes, and take in the slivers along their edges.
  open.sort((a, b) => getSquaredNormalLength(a) - getSquaredNormalLength(b))
  for (let seed = open.pop(); seed; seed = open.pop()) {
    const face = createHullFace<Existing>(points, seed)
    if (!face) continue
    const corners = findPointsNearFace(points, face, slack)
    faces.push({ ...face, corners })
    if (corners.length > 3) open = removeFaceTriangles(open, face.plane, corners)
  }
  return faces
}

const BATCH_SIZE = 2048

/** Fewer points with the same hull, since finding its faces takes time for every point and every face. */
export function* reduceToHullPoints(points: readonly Vec3[]): Task<Vec3[]> {
  let kept = points.slice(0, BATCH_SIZE)
  for (let first = BATCH_SIZE; first < points.length; first += BATCH_SIZE) {
    yield first / points.length
    const corners = new Set(triangulateHull(kept)?.flatMap(({ a, b, c }) => [a, b, c]) ?? kept.keys())
    kept = [...kept.filter((_, index) => corners.has(index)), ...points.slice(first, first + BATCH_SIZE)]
  }
  return kept
}

const isBounded = (point: Vec3): boolean =>
  Math.abs(point[0]) < UNBOUNDED_EXTENT &&
  Math.abs(point[1]) < UNBOUNDED_EXTENT &&
  Math.abs(point[2]) < UNBOUNDED_EXTENT

const isOnGrid = (point: Vec3): boolean =>
  Number.isInteger(point[0] / MIN_GRID_SIZE) &&
  Number.isInteger(point[1] / MIN_GRID_SIZE) &&
  Number.isInteger(point[2] / MIN_GRID_SIZE)

const getSquaredNormalLength = ({ x, y, z }: HullTriangle): number => x * x + y * y + z * z

/** The points on the plane; none if it cuts through them. */
function findPointsOnPlane(points: readonly Vec3[], plane: Plane): number[] {
  const corners: number[] = []
  for (let index = 0; index < points.length; index++) {
    const height = getSignedDistance(plane, points[index]!)
    if (height > 2 * DERIVED_EPSILON) return []
    if (height > -2 * DERIVED_EPSILON) corners.push(index)
  }
  return corners
}

function findPointsNearFace(points: readonly Vec3[], { plane, corners }: HullFace<unknown>, slack: number): number[] {
  const isExact = corners.every((corner) => isOnGrid(points[corner]!))
  const near: number[] = []
  for (let index = 0; index < points.length; index++) {
    const depth = -getSignedDistance(plane, points[index]!)
    if (depth < ON_PLANE_EPSILON || (depth < slack && !(isExact && isOnGrid(points[index]!)))) near.push(index)
  }
  return near
}

/** The triangles that are no part of the face with this plane and these corners. */
function removeFaceTriangles(
  triangles: readonly HullTriangle[],
  { normal }: Plane,
  corners: readonly number[],
): HullTriangle[] {
  return triangles.filter(
    ({ a, b, c, x, y, z }) =>
      !(corners.includes(a) && corners.includes(b) && corners.includes(c)) ||
      x * normal[0] + y * normal[1] + z * normal[2] <= 0,
  )
}

/** The face in the triangle's plane; `null` for a triangle too thin to have one. */
function createHullFace<Existing>(points: readonly Vec3[], { a, b, c }: HullTriangle): HullFace<Existing> | null {
  const own: PlanePoints = [points[c]!, points[b]!, points[a]!]
  const plane = computePlane(own)
  const corners = findPointsOnPlane(points, plane)
  if (corners.length < 3 || corners.length === points.length) return null
  if (corners.length === 3) return { points: own, plane, corners, existing: null }
  const [first, second, third] = findWidestTriangle(points, corners)
  const widest: PlanePoints = [points[first]!, points[second]!, points[third]!]
  const facing = dot(computePlane(widest).normal, plane.normal)
  return { points: facing > 0 ? widest : flipPlanePoints(widest), plane, corners, existing: null }
}
