import { runToCompletion, type Task } from '#shared/base/task.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { resizeObjects } from '#shared/edit/resize.ts'
import { transformObjects } from '#shared/edit/transform.ts'
import { createBoxTransform, type Affine } from '#shared/geometry/affine.ts'
import { getBoxSize, type Box } from '#shared/geometry/box.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { createPlane, intersectRayPlane } from '#shared/geometry/plane.ts'
import { createRotation } from '#shared/geometry/transforms.ts'
import {
  addScaled,
  atan2Degrees,
  createAxisVector,
  cross,
  dot,
  equal,
  mapAxes,
  scale,
  subtract,
  withAxis,
  ZERO,
  type Axis,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import type { RepeatableAction } from '../editor/repeatable-actions.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import { getCameraBasis, getPickRay, type Point, type Pointer, type View } from '../editor/view.ts'
import { formatVector } from '../ui/format.ts'
import { dragPoint } from './drag-constraint.ts'
import { getPivot } from './gizmo.ts'
import { createBoxResizer, getPointOnBox, type BoxHandle } from './handles.ts'
import { createDrag, createEditPreview, getPointerStep, type Drag, type ToolContext } from './tool.ts'
import { keepDominantAxis } from './tracking.ts'

/** Up to this many objects are previewed with their real textures. More are stretched on the GPU. */
const MAX_REBUILT_OBJECTS = 256

export function startResize(start: ToolContext, pressed: Pointer, handle: BoxHandle): Drag {
  const { doc, selection, stretchLock } = start
  const from = getSelectionBounds(start)!
  const getPreview = (box: Box): ToolPreview =>
    selection.objects.size > MAX_REBUILT_OBJECTS
      ? { transform: createBoxTransform(from, box) }
      : createEditPreview(resizeObjects(doc, selection, from, box, stretchLock))
  return createDrag(from, createBoxResizer(start.view, pressed, from, handle), (box) => ({
    preview: { box, ...(box !== from && getPreview(box)) },
    finish: () => ({ edit: resizeObjects.asTask(doc, selection, from, box, stretchLock) }),
  }))
}

/** Where the pointer meets the plane or, if that is seen nearly edge-on, the plane that faces the camera. */
function pickPointOnPlane(view: View, at: Point, through: Vec3, normal: Vec3): Vec3 {
  const { origin, forward } = getCameraBasis(view.camera)
  const sight = view.camera.kind === '2d' ? forward : subtract(through, origin)
  const isEdgeOn = dot(sight, normal) ** 2 < 0.01 * dot(sight, sight)
  return intersectRayPlane(getPickRay(view, at), createPlane(through, isEdgeOn ? forward : normal)) ?? through
}

/** Transforms the selection about `pivot` or, if that is `null`, about its centre when the action runs. */
export const createPivotAction =
  (
    pivot: Vec3 | null,
    createTransform: (pivot: Vec3) => Affine,
    textureLock: boolean,
    label: string,
  ): RepeatableAction =>
  (doc, selection) =>
    transformObjects.asTask(doc, selection, createTransform(getPivot({ pivot, doc, selection })), textureLock, label)

/** In steps of 15°, or with Shift or Alt of 1°. */
export function startRotate(start: ToolContext, pressed: Pointer, axis: Axis): Drag {
  const pole = createAxisVector(axis)
  const pivot = getPivot(start)
  const getRadialVector = (view: View, at: Point): Vec3 =>
    withAxis(subtract(pickPointOnPlane(view, at, pivot, pole), pivot), axis, 0)
  const from = getRadialVector(start.view, pressed)
  function readDegrees({ view }: ToolContext, pointer: Pointer): number {
    const to = getRadialVector(view, pointer)
    const step = pointer.shift || pointer.alt ? 1 : 15
    return Math.round(atan2Degrees(dot(cross(from, to), pole), dot(from, to)) / step) * step + 0
  }
  return createDrag(0, readDegrees, (degrees) => {
    const createTransform = (centre: Vec3): Affine => createRotation(centre, pole, degrees)
    return {
      preview: { transform: createTransform(pivot), readout: `Rotate ${degrees}° about ${'XYZ'[axis]}` },
      finish: ({ textureLock }) =>
        degrees === 0 ? null : { action: createPivotAction(start.pivot, createTransform, textureLock, 'Rotate') },
    }
  })
}

export const startPivotDrag = (start: ToolContext, pressed: Pointer): Drag =>
  dragPoint(start, pressed, getPivot(start), (pivot) => ({
    preview: { marksFor: { pivot }, readout: `Pivot ${formatVector(pivot)}` },
    finish: () => ({ set: { pivot } }),
  }))

/** The handle's side slides along itself, and the opposite side stays. */
export function startShear(start: ToolContext, pressed: Pointer, { sides }: BoxHandle): Drag {
  const { doc, selection, stretchLock } = start
  const box = getSelectionBounds(start)!
  const axis = sides.findIndex(Boolean) as Axis
  const handle = getPointOnBox(box, sides)
  const fixed = getPointOnBox(box, scale(sides, -1))[axis]
  const pickGrip = (view: View, at: Point): Vec3 =>
    view.camera.kind === '2d' ? getPickRay(view, at).origin : pickPointOnPlane(view, at, handle, sides)
  const createShear = (slide: Vec3): Affine => {
    const rate = mapAxes((other) => (slide[other] * sides[axis]) / getBoxSize(box)[axis])
    const row = (other: Axis): Vec3 => addScaled(createAxisVector(other), createAxisVector(axis), rate[other])
    return { rows: [row(0), row(1), row(2)], offset: scale(rate, -fixed) }
  }
  const createEdit = (slide: Vec3): Task<EditResult> =>
    transformObjects.asTask(doc, selection, createShear(slide), stretchLock, 'Shear')
  function readSlide(context: ToolContext, pointer: Pointer): Vec3 {
    const offset = withAxis(subtract(pickGrip(context.view, pointer), pickGrip(start.view, pressed)), axis, 0)
    return snapPoint(keepDominantAxis(offset), getPointerStep(context, pointer))
  }
  return createDrag(ZERO, readSlide, (slide) => ({
    preview: {
      readout: `Shear ${formatVector(slide)}`,
      ...(selection.objects.size > MAX_REBUILT_OBJECTS
        ? { transform: createShear(slide) }
        : createEditPreview(runToCompletion(createEdit(slide)))),
    },

    finish: () => (equal(slide, ZERO) ? null : { edit: createEdit(slide) }),
  }))
}
