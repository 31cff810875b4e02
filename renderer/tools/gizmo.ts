import type { Entity } from '#shared/document/entity.ts'
import type { Aim } from '#shared/edit/entities/aim-entity.ts'
import { getBoxCentre, type Box } from '#shared/geometry/box.ts'
import {
  addScaled,
  AXES,
  getCosineAndSine,
  createAxisVector,
  distance,
  type Axis,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import { getSelectionCentre, getSelectionBounds } from '../editor/selection-queries.ts'
import { createProjector, getFocalLength, type Point, type View } from '../editor/view.ts'
import { AXIS_TOKENS } from '../ui/theme.ts'
import { findCurrentAim, findSelectedLight, getAimMarks } from './aim-drag.ts'
import { getBoxHandleCursor, getBoxHandleMark, getBoxHandles, isCorner, pickHandle, type BoxHandle } from './handles.ts'
import { hasSelectedBrush, type OverlayMark, type ToolContext } from './tool.ts'

const ARM_PIXELS = 64
const RING_STEPS = 48
const MIN_AIM_PIXELS = 16

/** A draggable handle on the selection. */
export type GizmoHandle = Point &
  (
    | { readonly kind: 'resize' | 'shear'; readonly handle: BoxHandle }
    | { readonly kind: 'slide' | 'turn'; readonly axis: Axis }
    | { readonly kind: 'pivot' }
    | { readonly kind: 'aim'; readonly light: Entity; readonly aim: Aim }
  )

interface Gizmo {
  readonly handles: readonly GizmoHandle[]
  readonly marks: readonly OverlayMark[]
}

const EMPTY_GIZMO: Gizmo = { handles: [], marks: [] }

export const getPivot = (context: Pick<ToolContext, 'pivot' | 'doc' | 'selection'>): Vec3 =>
  context.pivot ?? getSelectionCentre(context)

/** Returns the view positions for offsets from `centre`, in lengths of an arm. */
function createArmProjector(view: View, eye: Vec3, centre: Vec3): (offsets: readonly Vec3[]) => Point[] {
  const arm = (ARM_PIXELS * distance(eye, centre)) / getFocalLength(view)
  const project = createProjector(view)
  return (offsets) => offsets.map((offset) => project(addScaled(centre, offset, arm))).filter((at) => at !== null)
}

/** The arms begin away from the middle, which is left for dragging the selection itself. */
function createMoveGizmo(view: View, eye: Vec3, box: Box): Gizmo {
  const projectOffsets = createArmProjector(view, eye, getBoxCentre(box))
  const arms = AXES.map((axis) => ({
    axis,
    points: projectOffsets([0.4, 0.55, 0.7, 0.85, 1].map((fraction) => createAxisVector(axis, fraction))),
  }))
    // An arm that points at the camera cannot be dragged along.
    .filter(
      ({ points: [first, ...rest] }) => first && rest.some(({ x, y }) => Math.hypot(x - first.x, y - first.y) > 12),
    )
  return {
    handles: arms.flatMap(({ axis, points }) => points.map((at): GizmoHandle => ({ ...at, kind: 'slide', axis }))),
    marks: arms.flatMap(({ axis, points }): OverlayMark[] => [
      { kind: 'line', colour: AXIS_TOKENS[axis], points },
      { kind: 'dot', colour: AXIS_TOKENS[axis], at: points.at(-1)! },
    ]),
  }
}

function createRingGizmo(view: View, eye: Vec3, pivot: Vec3): Gizmo {
  const projectOffsets = createArmProjector(view, eye, pivot)
  const circles = AXES.map((axis) => {
    const offsets = Array.from({ length: RING_STEPS + 1 }, (_, step) => {
      const [cos, sin] = getCosineAndSine((step * 360) / RING_STEPS)
      return addScaled(createAxisVector(((axis + 1) % 3) as Axis, cos), createAxisVector(((axis + 2) % 3) as Axis), sin)
    })
    return { axis, points: projectOffsets(offsets) }
  })
  return {
    handles: circles.flatMap(({ axis, points }) => points.map((at): GizmoHandle => ({ ...at, kind: 'turn', axis }))),
    marks: circles.map(({ axis, points }) => ({ kind: 'line', colour: AXIS_TOKENS[axis], points })),
  }
}

function createRotateGizmo(view: View, box: Box, pivot: Vec3): Gizmo {
  const { camera } = view
  const corners = getBoxHandles(view, box).filter(isCorner)
  const { handles, marks }: Gizmo =
    camera.kind === '3d'
      ? createRingGizmo(view, camera.eye, pivot)
      : {
          handles: corners.map(({ x, y }) => ({ x, y, kind: 'turn', axis: camera.axes[2] })),
          marks: corners.map((at) => ({ kind: 'dot', colour: 'handle', at })),
        }
  const at = createProjector(view)(pivot)
  return at
    ? { handles: [{ ...at, kind: 'pivot' }, ...handles], marks: [...marks, { kind: 'cross', colour: 'handle', at }] }
    : EMPTY_GIZMO
}

/** A handle that lies over its light, as that of a ceiling spot does from above, would take the drags that move it. */
function createAimGizmo(context: ToolContext): Gizmo {
  const light = findSelectedLight(context)
  const aim = light && findCurrentAim(context, light)
  if (!aim) return EMPTY_GIZMO
  const [start, end] = [aim.from, aim.to].map(createProjector(context.view))
  if (start && end && Math.hypot(end.x - start.x, end.y - start.y) < MIN_AIM_PIXELS) return EMPTY_GIZMO
  return { handles: end ? [{ ...end, kind: 'aim', light, aim }] : [], marks: getAimMarks(context, aim) }
}

/** The selection's handles in one view. */
export function getGizmo(context: ToolContext): Gizmo {
  const { draft } = context
  if (draft?.kind === 'aim' && draft.to)
    return { handles: [], marks: getAimMarks(context, { from: draft.from, to: draft.to }) }
  const gizmos = [createAimGizmo(context), createTransformGizmo(context)]
  return { handles: gizmos.flatMap(({ handles }) => handles), marks: gizmos.flatMap(({ marks }) => marks) }
}

/** Point entities alone have no size to change. */
function createTransformGizmo(context: ToolContext): Gizmo {
  const { view, selection, handleMode } = context
  const box = selection.objects.size ? getSelectionBounds(context) : null
  if (!box) return EMPTY_GIZMO
  if (handleMode === 'rotate') return createRotateGizmo(view, box, getPivot(context))
  if (handleMode === 'move' && view.camera.kind === '3d') return createMoveGizmo(view, view.camera.eye, box)
  if (!hasSelectedBrush(context)) return EMPTY_GIZMO
  const kind = handleMode === 'shear' ? 'shear' : 'resize'
  const handles = getBoxHandles(view, box).filter((handle) => kind === 'resize' || !isCorner(handle))
  return {
    handles: handles.map((handle) => ({ x: handle.x, y: handle.y, kind, handle })),
    marks: handles.map((handle) =>
      getBoxHandleMark(view, handle, kind === 'shear' && view.camera.kind === '3d' ? 'dot' : 'square'),
    ),
  }
}

export const pickGizmoHandle = (context: ToolContext, at: Point): GizmoHandle | undefined =>
  pickHandle(getGizmo(context).handles, at)

export const getGizmoCursor = (view: View, grip: GizmoHandle): string =>
  grip.kind === 'resize' ? getBoxHandleCursor(view, grip.handle) : 'grab'
