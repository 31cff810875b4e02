import { duplicateObjects } from '#shared/edit/copy/duplicate.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { createTranslation } from '#shared/geometry/affine.ts'
import { getBoxCentre, moveBox } from '#shared/geometry/box.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { createAxisVector, equal, ZERO, type Axis, type Vec3 } from '#shared/geometry/vec3.ts'
import { includesModifiers } from '../commands/mouse-map.ts'
import { getSelectedEntities, getSelectionBounds } from '../editor/selection-queries.ts'
import type { Pointer } from '../editor/view.ts'
import { formatVector } from '../ui/format.ts'
import { createLineMeasure, createPlaneConstraint, type DragConstraint } from './drag-constraint.ts'
import { isInScreenBox } from './handles.ts'
import { pickDrawnObject } from './picking.ts'
import { createSlideConstraint } from './slide-drag.ts'
import { createDrag, getPointerStep, type Drag, type ToolContext } from './tool.ts'

/** Where the pointer holds the selection: in 2D anywhere in its box, in 3D on a selected object in sight. */
export function pickDragAnchor(context: ToolContext, pointer: Pointer): Vec3 | null {
  const { view, selection } = context
  const box = selection.objects.size ? getSelectionBounds(context) : null
  if (!box) return null
  if (view.camera.kind === '2d') return isInScreenBox(view, box, pointer) ? getBoxCentre(box) : null
  const hit = pickDrawnObject(context, pointer, getSelectedEntities(context))
  return hit && selection.objects.has(hit.id) ? hit.point : null
}

export function createAxisConstraint(start: ToolContext, pressed: Pointer, axis: Axis): DragConstraint {
  const readDistance = createLineMeasure(
    start,
    pressed,
    getBoxCentre(getSelectionBounds(start)!),
    createAxisVector(axis),
  )
  return (context, pointer) => createAxisVector(axis, readDistance(context, pointer))
}

/** The distance is snapped, not the position, so that what was aligned to a finer grid stays aligned. */
const snapOffset =
  (readOffset: DragConstraint): DragConstraint =>
  (context, pointer) =>
    snapPoint(readOffset(context, pointer), getPointerStep(context, pointer))

export const startMove = (start: ToolContext, pressed: Pointer, readOffset: DragConstraint): Drag =>
  createMoveDrag(start, pressed, snapOffset(readOffset))

/** Drags the selection by `point`, which `pickDragAnchor` returned. Point entities slide over surfaces. */
export function startFreeMove(start: ToolContext, pressed: Pointer, point: Vec3): Drag {
  const moveInPlane = snapOffset(createPlaneConstraint(start, pressed, point))
  return createMoveDrag(start, pressed, createSlideConstraint(start, pressed, moveInPlane) ?? moveInPlane)
}

function createMoveDrag(start: ToolContext, pressed: Pointer, readOffset: DragConstraint): Drag {
  const box = getSelectionBounds(start)!
  const hasCloneModifiers = (keys: Pointer): boolean =>
    start.mouse.clone !== 'none' && includesModifiers(start.mouse, 'clone', keys)
  return createDrag(
    { offset: ZERO, clones: hasCloneModifiers(pressed) },
    (context, pointer) => ({
      offset: readOffset(context, pointer),
      clones: hasCloneModifiers(pressed) || hasCloneModifiers(pointer),
    }),
    ({ offset, clones }) => ({
      preview: {
        transform: createTranslation(offset),
        clones,
        box: moveBox(box, offset),
        readout: `${clones ? 'Clone' : 'Move'} ${formatVector(offset)}`,
      },
      // A clone that was not moved would be hidden by its original.
      finish: ({ textureLock }) =>
        equal(offset, ZERO)
          ? null
          : {
              action: (doc, selection) =>
                (clones ? duplicateObjects : moveObjects).asTask(doc, selection, offset, textureLock),
            },
    }),
  )
}
