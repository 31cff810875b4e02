import { snapToGrid } from '#shared/geometry/grid.ts'
import { mapAxes, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { includesModifiers } from '../commands/mouse-map.ts'
import type { Point, Pointer } from '../editor/view.ts'
import { createDrag, getPointerStep, type Drag, type DragState, type ToolContext } from './tool.ts'
import { createTracker, getDistanceAlongLine, intersectDragPlane, keepDominantAxis } from './tracking.ts'

/** Returns the offset by which the pointer has moved the dragged item. */
export type DragConstraint = (context: ToolContext, pointer: Pointer) => Vec3

/** Across a 2D view; in 3D along the ground, or with Alt up and down. */
export function createPlaneConstraint({ view }: ToolContext, pressed: Pointer, point: Vec3): DragConstraint {
  const axis = view.camera.kind === '2d' ? view.camera.axes[2] : 2
  const trackPoint = createTracker(point, axis, pressed, intersectDragPlane(view, pressed, point, axis, false) ?? point)
  return (context, pointer) => {
    const offset = subtract(trackPoint(context.view, pointer), point)
    return includesModifiers(context.mouse, 'axisLock', pointer) ? keepDominantAxis(offset) : offset
  }
}

/** Returns a function that measures the drag along the line through `origin` in `direction`. */
export function createLineMeasure(
  start: ToolContext,
  pressed: Point,
  origin: Vec3,
  direction: Vec3,
): (context: ToolContext, pointer: Point) => number {
  const startDistance = getDistanceAlongLine(start.view, pressed, origin, direction)
  return ({ view }, pointer) => getDistanceAlongLine(view, pointer, origin, direction) - startDistance
}

/**
 * Drags a point, which lands on the grid in the directions in which it moves. With `keepsPhase`, it moves by whole
 * steps instead.
 */
export function dragPoint(
  start: ToolContext,
  pressed: Pointer,
  point: Vec3,
  getState: (position: Vec3) => DragState,
  keepsPhase = false,
): Drag {
  const readOffset = createPlaneConstraint(start, pressed, point)
  function readPosition(context: ToolContext, pointer: Pointer): Vec3 {
    const offset = readOffset(context, pointer)
    const step = getPointerStep(context, pointer)
    return mapAxes((axis) => {
      if (keepsPhase) return point[axis] + snapToGrid(offset[axis], step)
      return Math.abs(offset[axis]) < step / 4 ? point[axis] : snapToGrid(point[axis] + offset[axis], step)
    })
  }
  return createDrag(point, readPosition, getState)
}
