import { computePlane, getSignedDistance, type PlanePoints } from '#shared/geometry/plane.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'

/** One side of a convex shape. */
export interface HullSide {
  readonly points: PlanePoints
  readonly normal: Vec3
  readonly corners: readonly Vec3[]
}

const ON_PLANE = 1e-6

/** The sides of the smallest convex shape around the points. It tries every triple, so it suits a few dozen. */
export function computeHull(cloud: readonly Vec3[]): HullSide[] {
  const sides: HullSide[] = []
  for (const [index, a] of cloud.entries()) {
    const later = cloud.slice(index + 1)
    for (const b of later) {
      for (const c of later) {
        const points: PlanePoints = [a, b, c]
        const plane = computePlane(points)
        if (cloud.some((point) => getSignedDistance(plane, point) > ON_PLANE)) continue
        const corners = cloud.filter((point) => getSignedDistance(plane, point) > -ON_PLANE)
        const collinear = corners.length === cloud.length
        const known = sides.some((side) => points.every((point) => side.corners.includes(point)))
        if (!collinear && !known) sides.push({ points, normal: plane.normal, corners })
      }
    }
  }
  return sides
}
