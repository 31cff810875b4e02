import { getFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { Dialect } from '../../games/dialects.ts'
import { computeConvexHull, type HullFace } from '../../geometry/hull.ts'
import { getSignedDistance, isDegeneratePlane, movePlane, type Plane, type PlanePoints } from '../../geometry/plane.ts'
import { COPLANAR_EPSILON, DERIVED_EPSILON } from '../../geometry/tolerances.ts'
import { createTriangleTransform, findWidestTriangle } from '../../geometry/triangle.ts'
import { computeCentroid, distance, dot, equal, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { getLockedProjection, withPlanePoints } from '../../texturing/lock.ts'
import { storeProjection, type StoredProjection } from '../../texturing/store-projection.ts'
import { createInheritedFace } from '../faces/inherit.ts'

/** A brush's vertices, and where an edit puts them. */
export interface VertexChange {
  readonly brush: Brush
  /** As `Solid.getMesh` gives them. */
  readonly vertices: readonly Vec3[]
  readonly faces: readonly (readonly number[])[]
  /** The vertices that the brush is to have. */
  readonly points: readonly Vec3[]
  /** For each of `points`, the index of the vertex that it was; -1 for a new one. */
  readonly origins: readonly number[]
}

export interface RebuiltBrush {
  readonly faces: readonly Face[]
  readonly planes: readonly Plane[]
  /** Whether the rest of the brush has passed through one of its faces. */
  readonly isInsideOut: boolean
  /** How many faces could not keep their texture exactly. */
  readonly inexact: number
}

/** An old face, as it was or moved whole, that may bound the new shape. */
interface CandidateFace {
  readonly index: number
  readonly points: PlanePoints
  readonly isMoved: boolean
}

/**
 * The faces of the hull around the changed vertices, in the order of those that they come from; `null` if it is flat.
 * A face whose plane still bounds the brush is kept, and one that moved whole keeps its line but for the numbers.
 */
export function rebuildBrush(doc: MapDocument, change: VertexChange, textureLock: boolean): RebuiltBrush | null {
  const { dialect } = doc
  const { brush, points } = change
  const solid = getBrushSolid(doc, brush)
  const old = getFaces(brush)
  const unmoved: CandidateFace[] = []
  const moved: CandidateFace[] = []
  let isInsideOut = false
  for (let index = 0; index < old.length; index++) {
    const face = old[index]!
    if (solid.getVertexCount(index) === 0) continue
    unmoved.push({ index, points: face.points, isMoved: false })
    const offset = findCommonOffset(change, change.faces[index]!)
    if (!offset) continue
    const plane = solid.getPlane(index)
    const rise = dot(plane.normal, offset)
    isInsideOut ||= points.every((point) => getSignedDistance(plane, point) > rise - COPLANAR_EPSILON)
    if (Math.abs(rise) > DERIVED_EPSILON) moved.push({ index, points: movePlane(face.points, offset), isMoved: true })
  }
  const hull = computeConvexHull(points, unmoved.concat(moved))
  if (!hull) return null

  const kept = hull.map(({ existing }) => existing?.index)
  let inexact = 0
  const faces = hull
    .map((side) => ({ side, index: side.existing?.index ?? findReplacedFace(doc, change, side, kept) }))
    .sort((a, b) => a.index - b.index)
    .map(({ side, index }) => {
      const parent = old[index]!
      let face = parent
      if (!side.existing) face = createInheritedFace(dialect, parent, side.points)
      else if (side.existing.isMoved) face = withPlanePoints(dialect, parent, side.points)
      const locked = textureLock ? computeLockedProjection(dialect, change, index, parent, side) : null
      if (locked?.exact === false) inexact++
      return locked ? { ...face, projection: locked.projection } : face
    })
  return { faces, planes: hull.map(({ plane }) => plane), isInsideOut, inexact }
}

/** The offset by which all of these vertices move, which may be zero; `null` if they part or one is removed. */
function findCommonOffset({ vertices, points, origins }: VertexChange, corners: readonly number[]): Vec3 | null {
  let common: Vec3 | null = null
  for (const corner of corners) {
    const point = points[origins[corner] === corner ? corner : origins.indexOf(corner)]
    if (!point) return null
    const offset = subtract(point, vertices[corner]!)
    if (common && distance(common, offset) > DERIVED_EPSILON) return null
    common ??= offset
  }
  return common
}

/** The old face that had most of the new one's corners; among equals one that is gone, then the nearest in direction. */
function findReplacedFace(
  doc: MapDocument,
  { brush, faces, origins }: VertexChange,
  { corners, plane }: HullFace<CandidateFace>,
  kept: readonly (number | undefined)[],
): number {
  const solid = getBrushSolid(doc, brush)
  let best = 0
  let bestScore = -Infinity
  faces.forEach((own, index) => {
    if (own.length === 0) return
    let score = dot(solid.getPlane(index).normal, plane.normal) + (kept.includes(index) ? 0 : 3)
    for (const corner of corners) if (own.includes(origins[corner]!)) score += 6
    if (score <= bestScore + DERIVED_EPSILON) return
    best = index
    bestScore = score
  })
  return best
}

/** The projection with which three corners keep their texels; `null` if three stay put, or too few are the parent's. */
function computeLockedProjection(
  dialect: Dialect,
  { vertices, faces, points, origins }: VertexChange,
  index: number,
  parent: Face,
  { corners, plane }: HullFace<CandidateFace>,
): StoredProjection | null {
  const own = corners.filter((corner) => faces[index]!.includes(origins[corner]!))
  const before = (corner: number): Vec3 => vertices[origins[corner]!]!
  if (own.length < 3 || own.filter((corner) => equal(before(corner), points[corner]!)).length >= 3) return null
  const [a, b, c] = findWidestTriangle(points, own)
  const from: PlanePoints = [before(a), before(b), before(c)]
  const to: PlanePoints = [points[a]!, points[b]!, points[c]!]
  if (isDegeneratePlane(from) || isDegeneratePlane(to)) return null
  const requested = getLockedProjection(parent.projection, createTriangleTransform(from, to))
  return storeProjection(dialect, requested, { plane, centre: computeCentroid(to) })
}
