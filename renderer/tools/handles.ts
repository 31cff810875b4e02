import { getBoxCentre, type Box } from '#shared/geometry/box.ts'
import { snapToGrid } from '#shared/geometry/grid.ts'
import { add, AXES, createAxisVector, mapAxes, scale, subtract, withAxis, type Vec3 } from '#shared/geometry/vec3.ts'
import { createProjector, getPickRay, type Point, type Pointer, type View } from '../editor/view.ts'
import { AXIS_TOKENS } from '../ui/theme.ts'
import { getPointerStep, type OverlayMark, type ToolContext } from './tool.ts'
import { getDistanceAlongLine } from './tracking.ts'

/** A handle on a box. For each axis, `sides` is -1 at the box's minimum, 1 at its maximum, or 0 for neither. */
export interface BoxHandle extends Point {
  readonly sides: Vec3
}

export const HANDLE_SIZE = 7
/** In 2D, handles stand outside the box, so that even a tiny box can be grabbed by its middle. */
const HANDLE_GAP = 7
const SIDES = [-1, 0, 1]

/** The box's rectangle in a 2D view. */
export function getScreenBox(view: View, box: Box): { left: number; top: number; right: number; bottom: number } {
  const project = createProjector(view)
  const [low, high] = [project(box.min), project(box.max)]
  return { left: low?.x ?? 0, top: high?.y ?? 0, right: high?.x ?? 0, bottom: low?.y ?? 0 }
}

export function isInScreenBox(view: View, box: Box, { x, y }: Point): boolean {
  const { left, top, right, bottom } = getScreenBox(view, box)
  return x >= left - 2 && x <= right + 2 && y >= top - 2 && y <= bottom + 2
}

export const getPointOnBox = (box: Box, sides: Vec3): Vec3 =>
  mapAxes((axis) => (sides[axis] === 0 ? getBoxCentre(box) : sides[axis] > 0 ? box.max : box.min)[axis])

/** In 2D at the corners and the middles of the sides; in 3D at the middles of the six sides. */
export function getBoxHandles(view: View, box: Box): BoxHandle[] {
  if (view.camera.kind === '3d') {
    const project = createProjector(view)
    return AXES.flatMap((axis) => [createAxisVector(axis, -1), createAxisVector(axis)]).flatMap((sides) => {
      const at = project(getPointOnBox(box, sides))
      return at ? [{ ...at, sides }] : []
    })
  }
  const { axes } = view.camera
  const { left, top, right, bottom } = getScreenBox(view, box)
  return SIDES.flatMap((across) =>
    SIDES.filter((up) => up !== 0 || across !== 0).map((up) => ({
      sides: add(createAxisVector(axes[0], across), createAxisVector(axes[1], up)),
      x: (left + right) / 2 + across * ((right - left) / 2 + HANDLE_GAP),
      y: (top + bottom) / 2 - up * ((bottom - top) / 2 + HANDLE_GAP),
    })),
  )
}

export const isCorner = ({ sides }: BoxHandle): boolean => sides.filter(Boolean).length > 1

export const getBoxHandleMark = (view: View, handle: BoxHandle, kind: 'square' | 'dot' = 'square'): OverlayMark => ({
  kind,
  at: handle,
  colour: view.camera.kind === '3d' ? AXIS_TOKENS[handle.sides.findIndex(Boolean)]! : 'handle',
})

/** The nearest of the handles that the pointer is on. */
export function pickHandle<Handle extends Point>(handles: readonly Handle[], at: Point): Handle | undefined {
  const reach = (handle: Handle): number => Math.max(Math.abs(handle.x - at.x), Math.abs(handle.y - at.y))
  return handles.filter((handle) => reach(handle) <= HANDLE_GAP - 1).toSorted((a, b) => reach(a) - reach(b))[0]
}

export function getResizeCursor(across: number, up: number): string {
  if (across === 0) return 'ns-resize'
  if (up === 0) return 'ew-resize'
  return across === up ? 'nesw-resize' : 'nwse-resize'
}

export const getBoxHandleCursor = ({ camera }: View, { sides }: BoxHandle): string =>
  camera.kind === '3d' ? 'grab' : getResizeCursor(sides[camera.axes[0]], sides[camera.axes[1]])

/** Gives the box that a drag of the handle makes. A side lands on the grid, and stops short of the opposite one. */
export function createBoxResizer(
  start: View,
  pressed: Point,
  box: Box,
  { sides }: BoxHandle,
): (context: ToolContext, pointer: Pointer) => Box {
  const gripAt = (view: View, at: Point): Vec3 =>
    view.camera.kind === '2d'
      ? getPickRay(view, at).origin
      : scale(sides, getDistanceAlongLine(view, at, getPointOnBox(box, sides), sides))
  const grip = gripAt(start, pressed)
  return (context, pointer) => {
    const pull = subtract(gripAt(context.view, pointer), grip)
    const step = getPointerStep(context, pointer)
    let { min, max } = box
    for (const axis of AXES) {
      const side = sides[axis]
      // A corner handle that is pulled one way only leaves the other side alone, even off the grid.
      if (side === 0 || Math.abs(pull[axis]) < step / 4) continue
      const [moving, fixed] = side > 0 ? [max[axis], min[axis]] : [-min[axis], -max[axis]]
      const least = Math.min(moving, (Math.floor(fixed / step + 1e-6) + 1) * step)
      const place = Math.max(least, snapToGrid(moving + pull[axis] * side, step)) * side + 0
      if (side > 0) max = withAxis(max, axis, place)
      else min = withAxis(min, axis, place)
    }
    return { min, max }
  }
}
