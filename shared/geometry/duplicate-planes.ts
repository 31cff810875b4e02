import type { Plane } from './plane.ts'
import type { Solid } from './solid.ts'
import { COMPILER_DISTANCE_EPSILON, COMPILER_NORMAL_EPSILON } from './tolerances.ts'
import { AXES, createAxisVector, dot } from './vec3.ts'

/**
 * Whether the compiler would take two faces for one plane, facing either way, which it rejects. Faces without an area,
 * which edits leave out, count only if asked for.
 */
export function hasDuplicatePlanes(solid: Solid, withIdleFaces = false): boolean {
  const { data, faceCount } = solid
  for (let first = 1; first < faceCount; first++) {
    const a = solid.getPlaneOffset(first)
    for (let second = 0; second < first; second++) {
      const b = solid.getPlaneOffset(second)
      const cosine = data[a]! * data[b]! + data[a + 1]! * data[b + 1]! + data[a + 2]! * data[b + 2]!
      // Snapping turns each of the two normals by no more than this allows.
      if (Math.abs(cosine) < 1 - 5 * COMPILER_NORMAL_EPSILON) continue
      if (Math.abs(data[a + 3]! - Math.sign(cosine) * data[b + 3]!) > 3 * COMPILER_DISTANCE_EPSILON) continue
      if (!withIdleFaces && (solid.getVertexCount(first) === 0 || solid.getVertexCount(second) === 0)) continue
      if (areDuplicatePlanes(snapPlane(solid.getPlane(first)), snapPlane(solid.getPlane(second)))) return true
    }
  }
  return false
}

/** The compiler makes nearly axial normals axial, and nearly whole distances whole. */
function snapPlane({ normal, distance }: Plane): Plane {
  const axis = AXES.find((candidate) => Math.abs(normal[candidate]) > 1 - COMPILER_NORMAL_EPSILON)
  const whole = Math.round(distance)
  return {
    normal: axis === undefined ? normal : createAxisVector(axis, Math.sign(normal[axis])),
    distance: Math.abs(distance - whole) < COMPILER_DISTANCE_EPSILON ? whole : distance,
  }
}

function areDuplicatePlanes(a: Plane, b: Plane): boolean {
  const sign = Math.sign(dot(a.normal, b.normal))
  return (
    Math.abs(a.distance - sign * b.distance) < COMPILER_DISTANCE_EPSILON &&
    AXES.every((axis) => Math.abs(a.normal[axis] - sign * b.normal[axis]) < COMPILER_NORMAL_EPSILON)
  )
}
