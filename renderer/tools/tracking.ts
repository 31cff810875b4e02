import { clamp } from 'es-toolkit'
import { createPlane, intersectRayPlane } from '#shared/geometry/plane.ts'
import {
  add,
  createAxisVector,
  distance,
  dot,
  getDominantAxis,
  normalize,
  subtract,
  withAxis,
  type Axis,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import { createProjector, getCameraBasis, getPickRay, type Point, type Pointer, type View } from '../editor/view.ts'

/** Near the horizon one pixel spans a huge distance, so intersections beyond this are ignored. */
const MAX_DISTANCE = 16_384

export function intersectDragPlane(
  view: View,
  at: Point,
  through: Vec3,
  axis: Axis,
  isAlongAxis: boolean,
): Vec3 | null {
  const normal = isAlongAxis
    ? normalize(withAxis(getCameraBasis(view.camera).forward, axis, 0))
    : createAxisVector(axis)
  const hit = intersectRayPlane(getPickRay(view, at), createPlane(through, normal))
  if (!hit || (view.camera.kind === '3d' && distance(hit, view.camera.eye) > MAX_DISTANCE)) return null
  return isAlongAxis ? withAxis(through, axis, hit[axis]) : withAxis(hit, axis, through[axis])
}

/**
 * Returns a function that moves `point` with the pointer across the plane perpendicular to `axis`, or in 3D with Alt
 * along `axis`. `grip` is where `pressed` intersects that plane.
 */
export function createTracker(
  point: Vec3,
  axis: Axis,
  pressed: Point,
  grip = point,
): (view: View, pointer: Pointer) => Vec3 {
  // The point and the grip when Alt last changed.
  let anchor = { isAlongAxis: false, point, grip }
  let previousPointer = pressed
  return (view, pointer) => {
    const isAlongAxis = pointer.alt && view.camera.kind === '3d'
    if (anchor.isAlongAxis !== isAlongAxis)
      anchor = {
        isAlongAxis,
        point,
        grip: intersectDragPlane(view, previousPointer, point, axis, isAlongAxis) ?? point,
      }
    const hit = intersectDragPlane(view, pointer, anchor.point, axis, isAlongAxis)
    if (hit) point = add(anchor.point, subtract(hit, anchor.grip))
    previousPointer = pointer
    return point
  }
}

/** The point nearest to `at` on the projected line, so that pointer motion across the line has no effect. */
function projectOntoLine(view: View, at: Point, through: Vec3, direction: Vec3): Point {
  const [from, to] = [through, add(through, direction)].map(createProjector(view))
  if (!from || !to) return at
  const [x, y] = [to.x - from.x, to.y - from.y]
  const fraction = ((at.x - from.x) * x + (at.y - from.y) * y) / (x * x + y * y) || 0
  return { x: from.x + x * fraction, y: from.y + y * fraction }
}

/** How far from `through`, along the unit vector `direction`, that line passes nearest to the pointer's ray. */
export function getDistanceAlongLine(view: View, at: Point, through: Vec3, direction: Vec3): number {
  const ray = getPickRay(view, projectOntoLine(view, at, through, direction))
  const offset = subtract(ray.origin, through)
  const cosine = dot(ray.direction, direction)
  const along = (dot(offset, direction) - cosine * dot(offset, ray.direction)) / Math.max(1 - cosine * cosine, 1e-6)
  return clamp(along, -MAX_DISTANCE * 4, MAX_DISTANCE * 4)
}

/** The longest of the offset's three parts alone. */
export function keepDominantAxis(offset: Vec3): Vec3 {
  const axis = getDominantAxis(...offset)
  return createAxisVector(axis, offset[axis])
}
