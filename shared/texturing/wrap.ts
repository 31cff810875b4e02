import type { Projection, TextureAxis } from '../document/projection.ts'
import { getSignedDistance, type Plane } from '../geometry/plane.ts'
import { addScaled, cross, dot, length } from '../geometry/vec3.ts'
import { projectAxisToPlane, redirectAxis, withAxisLength } from './axes.ts'
import { createHingeRotation, projectOntoPlane } from './face-frame.ts'
import { repairEdgeOnProjection, type Surface } from './store-projection.ts'

/**
 * Folds a projection from one plane to another face, so that texels match along the line where the planes meet.
 * Parallel planes share the projection.
 */
export function wrapProjection(projection: Projection, from: Plane, { plane: to, centre }: Surface): Projection {
  const { s, t, rotation } = repairEdgeOnProjection(projection, from.normal)
  if (length(cross(from.normal, to.normal)) < 1e-7) return { s, t, rotation }
  const towardsHinge = projectOntoPlane(from.normal, to.normal)
  const hingeDistance = -getSignedDistance(from, centre) / dot(towardsHinge, towardsHinge)
  const onHinge = addScaled(centre, towardsHinge, hingeDistance)
  const fold = createHingeRotation(from.normal, to.normal)
  const foldAxis = (axis: TextureAxis): TextureAxis => {
    const flat = withAxisLength(projectAxisToPlane(axis, from), 1)
    return redirectAxis(flat, fold(flat.axis), onHinge)
  }
  return { s: foldAxis(s), t: foldAxis(t), rotation }
}
