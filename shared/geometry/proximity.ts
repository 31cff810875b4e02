import { createPlane, getMaxSignedDistance, getSignedDistance, type Plane } from './plane.ts'
import type { Solid } from './solid.ts'
import { COMPILER_NORMAL_EPSILON, DERIVED_EPSILON, VERTEX_EPSILON } from './tolerances.ts'
import { addScaled, distance, normalize, subtract, type Vec3 } from './vec3.ts'

/** The part of a convex polygon that is no more than `margin` in front of any of the planes. */
function clipPolygon(polygon: readonly Vec3[], planes: readonly Plane[], margin: number): readonly Vec3[] {
  let kept = polygon
  for (const plane of planes) {
    kept = kept.flatMap((point, index, points) => {
      const next = points[(index + 1) % points.length]!
      const from = getSignedDistance(plane, point) - margin
      const to = getSignedDistance(plane, next) - margin
      const crossing = from * to < 0 ? [addScaled(point, subtract(next, point), from / (from - to))] : []
      return from <= 0 ? [point, ...crossing] : crossing
    })
  }
  return kept
}

/** Whether `inner` lies wholly in `outer`, or on its surface. */
export function containsSolid(outer: Solid, inner: Solid): boolean {
  const planes = outer.getPlanes()
  return inner
    .getPolygons()
    .every((polygon) => polygon.every((vertex) => getMaxSignedDistance(planes, vertex) <= VERTEX_EPSILON))
}

/** Whether the solids overlap or are in contact. */
export function areSolidsTouching(a: Solid, b: Solid): boolean {
  const planes = a.getPlanes()
  return (
    b.getPolygons().some((polygon) => clipPolygon(polygon, planes, VERTEX_EPSILON).length > 0) || containsSolid(b, a)
  )
}

/**
 * How far `upper` can fall before it rests on the top of `lower`: negative if its underside is below that already, and
 * infinite if it would pass by.
 */
export function computeDropDistance(upper: Solid, lower: Solid): number {
  const undersides = filterFacesByNormalZ(upper, -1)
  let fall = Infinity
  for (const top of filterFacesByNormalZ(lower, 1)) {
    const walls = getVerticalEdgePlanes(top.polygon)
    for (const { polygon } of undersides) {
      // What only brushes the edge slides past.
      if (clipPolygon(polygon, walls, -VERTEX_EPSILON).length === 0) continue
      for (const point of clipPolygon(polygon, walls, 0)) {
        fall = Math.min(fall, getSignedDistance(top.plane, point) / top.plane.normal[2])
      }
    }
  }
  return fall
}

const filterFacesByNormalZ = (solid: Solid, sign: 1 | -1): { plane: Plane; polygon: Vec3[] }[] =>
  solid
    .getPolygons()
    .map((polygon, face) => ({ plane: solid.getPlane(face), polygon }))
    .filter(({ plane, polygon }) => polygon.length > 0 && plane.normal[2] * sign > COMPILER_NORMAL_EPSILON)

/** The upright planes through the edges of a polygon that faces up. */
const getVerticalEdgePlanes = (polygon: readonly Vec3[]): Plane[] =>
  polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length]!
    if (distance(point, next) < DERIVED_EPSILON) return []
    return [createPlane(point, normalize([next[1] - point[1], point[0] - next[0], 0]))]
  })
