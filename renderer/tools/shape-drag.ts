import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { createShape } from '#shared/edit/brushes/create-shape.ts'
import { createBoxFromCorners, hasVolume, type Box } from '#shared/geometry/box.ts'
import { snapPoint, snapToGrid } from '#shared/geometry/grid.ts'
import { withAxis, type Axis, type Vec3 } from '#shared/geometry/vec3.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import type { Pointer } from '../editor/view.ts'
import { pickPlacementBase } from './placement.ts'
import { createDrag, createEditPreview, getPointerStep, type Drag, type ToolContext } from './tool.ts'
import { createTracker } from './tracking.ts'

export function createShapeInBox(
  { doc, shapes, shapeKind, faceDefaults, step }: ToolContext,
  box: Box,
  axis: Axis,
): EditResult {
  if (!hasVolume(box)) return { error: 'The shape has no thickness. Drag further, or make the grid smaller.' }
  return createShape(doc, shapes[shapeKind], box, axis, faceDefaults, step)
}

export const getShapePreview = (context: ToolContext, { box, axis }: { box: Box; axis: Axis }): ToolPreview => ({
  box,
  ...createEditPreview(createShapeInBox(context, box, axis)),
})

/** Draws the shape's box. It is made `atOnce`, or left as a draft to adjust. */
export function startShape(start: ToolContext, pressed: Pointer, atOnce: boolean): Drag {
  const { point, axis, base, height } = pickPlacementBase(start, pressed)
  const createBox = (corner: Vec3, step: number): Box => {
    const top = base + (height + snapToGrid(corner[axis] - point[axis], step) || height)
    return createBoxFromCorners(
      withAxis(snapPoint(point, step), axis, base),
      withAxis(snapPoint(corner, step), axis, top),
    )
  }
  const trackPoint = createTracker(point, axis, pressed)
  const readBox = (context: ToolContext, pointer: Pointer): Box =>
    createBox(trackPoint(context.view, pointer), getPointerStep(context, pointer))
  return createDrag(createBox(point, start.step), readBox, (box) => ({
    preview: getShapePreview(start, { box, axis }),
    finish(context) {
      const edit = createShapeInBox(context, box, axis)
      if (!hasVolume(box) || (atOnce && !('error' in edit))) return { edit }
      // A shape that does not fit yet is kept, to be made larger or thinner.
      return { select: EMPTY_SELECTION, set: { tool: 'shape' }, draft: { kind: 'shape', box, axis } }
    },
  }))
}
