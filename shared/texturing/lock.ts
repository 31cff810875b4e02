import type { Face } from '../document/face-slab.ts'
import { getEffectiveScale, type Projection, type TextureAxis } from '../document/projection.ts'
import type { Dialect } from '../games/dialects.ts'
import { transformCovector, type Affine } from '../geometry/affine.ts'
import { computePlane, type Plane, type PlanePoints } from '../geometry/plane.ts'
import { PARALLEL_EPSILON, roundFloatError } from '../geometry/tolerances.ts'
import { add, addScaled, dot, length, scale, ZERO, type Vec3 } from '../geometry/vec3.ts'
import { isEdgeOn, isWorldAligned, projectAxisToPlane, redirectAxis, withAxisLength, withQuakeAxes } from './axes.ts'
import { createHingeRotation, getFaceFrame } from './face-frame.ts'
import { storeProjection, withDefaultAxes, type Surface } from './store-projection.ts'

/** With texture lock: the projection that carries every texel along with `affine`. */
export function getLockedProjection({ s, t, rotation }: Projection, affine: Affine): Projection {
  const transformAxis = (from: TextureAxis): TextureAxis => {
    // Adding zero turns -0 into 0.
    const axis = add(transformCovector(affine, from.axis), ZERO)
    const slide = dot(axis, affine.offset) / getEffectiveScale(from.scale)
    const shift = slide === 0 ? from.shift : roundFloatError(from.shift - slide)
    return withAxisLength({ axis, shift, scale: from.scale }, length(from.axis))
  }
  return { s: transformAxis(s), t: transformAxis(t), rotation }
}

/** Without texture lock: the texture stays where it is in the world, and keeps its size, while the face changes. */
export function getUnlockedProjection(
  dialect: Dialect,
  projection: Projection,
  before: Plane,
  after: Surface,
): Projection {
  const { normal } = after.plane
  // A face with collinear points has no plane, and shows nothing.
  if (length(normal) === 0) return projection
  if (!dialect.storesAxes) return withQuakeAxes(projection, normal, projection.rotation)
  const facing = dot(before.normal, normal)
  const isParallel = facing > 1 - PARALLEL_EPSILON
  // Slopes that are aligned to the world must stay matched with their neighbours.
  if (isWorldAligned(projection)) {
    return !isParallel && isEdgeOn(projection, normal) ? withDefaultAxes(projection, normal) : projection
  }
  if (isParallel) {
    // An axis that leans out of the face would slide the texture as the face moves along its normal.
    const moved = after.plane.distance - before.distance
    const compensateShift = (from: TextureAxis): TextureAxis => {
      const slide = (moved * dot(from.axis, before.normal)) / getEffectiveScale(from.scale)
      return Math.abs(slide) < 1e-3 ? from : { ...from, shift: roundFloatError(from.shift - slide) }
    }
    return { ...projection, s: compensateShift(projection.s), t: compensateShift(projection.t) }
  }
  if (isEdgeOn(projection, before.normal)) return withDefaultAxes(projection, normal)
  // Axes that were aligned to the face turn with it, or the texture would stretch.
  const turn = facing < 0 ? createFrameMapping(before.normal, normal) : createHingeRotation(before.normal, normal)
  const rotateAxis = (from: TextureAxis): TextureAxis => {
    const flat = projectAxisToPlane(from, before)
    return redirectAxis(flat, turn(flat.axis), after.centre)
  }
  return storeProjection(dialect, { ...projection, s: rotateAxis(projection.s), t: rotateAxis(projection.t) }, after)
    .projection
}

/** For a face that now looks the other way: keeps its texture the same way up, and unmirrored. */
function createFrameMapping(before: Vec3, after: Vec3): (direction: Vec3) => Vec3 {
  const from = getFaceFrame(before)
  const to = getFaceFrame(after)
  return (direction) => addScaled(scale(to.right, dot(direction, from.right)), to.down, dot(direction, from.down))
}

/** `face` on the plane of `points`, with the projection that it takes without texture lock. */
export function withPlanePoints(dialect: Dialect, face: Face, points: PlanePoints, centre = points[0]): Face {
  const after = { plane: computePlane(points), centre }
  const projection = getUnlockedProjection(dialect, face.projection, computePlane(face.points), after)
  return { ...face, points, projection }
}
