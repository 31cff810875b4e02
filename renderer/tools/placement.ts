import { getBoxCentre, getBoxSize, type Box } from '#shared/geometry/box.ts'
import { snapPoint, snapToGrid } from '#shared/geometry/grid.ts'
import { createPlane, getSignedDistance, intersectRayPlane } from '#shared/geometry/plane.ts'
import { roundFloatError } from '#shared/geometry/tolerances.ts'
import { addScaled, distance, getDominantAxis, mapAxes, withAxis, type Axis, type Vec3 } from '#shared/geometry/vec3.ts'
import { createProjector, getPickRay, type Point, type Pointer } from '../editor/view.ts'
import { pickHandle } from './handles.ts'
import { pickSupportSurface, pickSurface } from './picking.ts'
import { getPointerStep, type ToolContext } from './tool.ts'

/** Where something new starts: a point under the pointer, the axis that the view or the surface faces, and a span on it. */
interface PlacementBase {
  readonly point: Vec3
  readonly axis: Axis
  readonly base: number
  readonly height: number
}

/** With nothing under the pointer, a box stands on the ground if that is this near, and else floats in front. */
const MAX_GROUND_DISTANCE = 4096
const FLOATING_DISTANCE = 256

export function pickPlacementBase(context: ToolContext, at: Point): PlacementBase {
  const { view, step, lastBox, index } = context
  const ray = getPickRay(view, at)
  if (view.camera.kind === '2d') {
    const axis = view.camera.axes[2]
    const base = snapToGrid(lastBox.min[axis], Math.min(step, 1))
    const height = snapToGrid(lastBox.max[axis], Math.min(step, 1)) - base || step
    return { point: withAxis(ray.origin, axis, base), axis, base, height }
  }
  const hit = pickSupportSurface(context, at)
  if (hit) {
    const { normal } = index.getSolid(hit.id)!.getPlane(hit.face)
    const axis = getDominantAxis(...normal)
    // On a level surface the box sits exactly on it, whatever the grid.
    const base = snapToGrid(hit.point[axis], Math.abs(normal[axis]) === 1 ? 1 / 64 : step)
    return { point: hit.point, axis, base, height: step * Math.sign(normal[axis]) }
  }
  const ground = intersectRayPlane(ray, createPlane([0, 0, 0], [0, 0, 1]))
  const isNear = ground && distance(ground, ray.origin) < MAX_GROUND_DISTANCE
  const point = isNear ? ground : addScaled(ray.origin, ray.direction, FLOATING_DISTANCE)
  return { point, axis: 2, base: snapToGrid(point[2], step), height: step }
}

/** The grid point under the pointer, and the axis that faces it. In 3D it lies on the surface there, or on a corner near it. */
export function pickGridPoint(context: ToolContext, pointer: Pointer): { point: Vec3; axis: Axis } {
  const { point, axis, base } = pickPlacementBase(context, pointer)
  const snapped = snapPoint(point, getPointerStep(context, pointer))
  if (context.view.camera.kind === '2d') return { point: withAxis(snapped, axis, snapToGrid(base, context.step)), axis }
  const hit = pickSurface(context, pointer)
  if (!hit) return { point: withAxis(snapped, axis, base), axis }
  const solid = context.index.getSolid(hit.id)!
  const [polygon, plane] = [solid.getPolygon(hit.face), solid.getPlane(hit.face)]
  const coordinate = roundFloatError(snapped[axis] - getSignedDistance(plane, snapped) / plane.normal[axis])
  return { point: polygon[pickPointIndex(context, polygon, pointer)] ?? withAxis(snapped, axis, coordinate), axis }
}

/** Of the points, the one under the pointer, or -1. */
export function pickPointIndex({ view }: ToolContext, points: readonly Vec3[], at: Point): number {
  const project = createProjector(view)
  const handles = points.flatMap((point, index) => {
    const projected = project(point)
    return projected ? [{ ...projected, index }] : []
  })
  return pickHandle(handles, at)?.index ?? -1
}

/** The move, in whole grid steps, that brings a box under the pointer. In 3D it stands on the surface there. */
export function getOffsetToPointer(context: ToolContext, at: Point, box: Box): Vec3 {
  const { point, axis, base, height } = pickPlacementBase(context, at)
  return mapAxes((other) => {
    if (other !== axis) return snapToGrid(point[other] - getBoxCentre(box)[other], context.step)
    return context.view.camera.kind === '2d'
      ? 0
      : roundFloatError(base - box.min[axis] - (height < 0 ? getBoxSize(box)[axis] : 0))
  })
}
