import { getBoxPlanes, type Plane } from '../../geometry/plane.ts'
import type { Solid } from '../../geometry/solid.ts'
import { AXES, createAxisVector, cross, dot, length, normalize, scale, subtract } from '../../geometry/vec3.ts'

/** A vertex may be this far in front of a bevel plane, which is then moved out to it. */
const SUPPORT_TOLERANCE = 1e-4
const MIN_SINE = 1e-6
const MAX_DISTINCT_COSINE = 1 - 1e-12
const AXIS_VECTORS = AXES.map((axis) => createAxisVector(axis))

/**
 * The planes of `solid`, with the bevels at its vertices and edges. Each of them moved out by the extent of an
 * axis-aligned box, they bound exactly the positions at which that box intersects `solid`.
 */
export function computeBevelledPlanes(solid: Solid): Plane[] {
  const planes = getBoxPlanes(solid.box!, 0)
  const isNew = ({ normal }: Pick<Plane, 'normal'>): boolean =>
    planes.every((other) => dot(other.normal, normal) < MAX_DISTINCT_COSINE)
  const obliquePlanes = solid.getPlanes().filter(isNew)
  if (obliquePlanes.length === 0) return planes
  planes.push(...obliquePlanes)

  const { vertices, faces } = solid.getMesh()
  for (const face of faces) {
    for (const [index, startIndex] of face.entries()) {
      // The adjacent face has the same edge reversed, which gives the opposite normals.
      const start = vertices[startIndex]!
      const direction = normalize(subtract(vertices[face[(index + 1) % face.length]!]!, start))
      for (const axisVector of AXIS_VECTORS) {
        const perpendicular = cross(direction, axisVector)
        const sine = length(perpendicular)
        if (sine < MIN_SINE) continue
        const normal = scale(perpendicular, 1 / sine)
        const limit = dot(normal, start) + SUPPORT_TOLERANCE
        if (vertices.some((vertex) => dot(normal, vertex) > limit) || !isNew({ normal })) continue
        planes.push({ normal, distance: Math.max(...vertices.map((vertex) => dot(normal, vertex))) })
      }
    }
  }
  return planes
}
