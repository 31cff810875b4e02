import { getBoxCentre, moveBox, type Box } from '#shared/geometry/box.ts'
import { buildBoxSolid } from '#shared/geometry/build-solid.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { addScaled, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import type { Draft } from '../editor/draft.ts'
import { getPickRay, type Point } from '../editor/view.ts'
import { clickObject } from './click-object.ts'
import { dragPoint } from './drag-constraint.ts'
import {
  createBoxResizer,
  getBoxHandleCursor,
  getBoxHandleMark,
  getBoxHandles,
  isInScreenBox,
  pickHandle,
} from './handles.ts'
import { createOutlineMarks } from './marks.ts'
import { createShapeInBox, getShapePreview, startShape } from './shape-drag.ts'
import { createDraftState, createDrag, type DragState, type Tool, type ToolContext } from './tool.ts'

type ShapeDraft = Extract<Draft, { kind: 'shape' }>

const getShapeDraft = ({ draft }: ToolContext): ShapeDraft | null => (draft?.kind === 'shape' ? draft : null)

function pickBoxAnchor({ view }: ToolContext, box: Box, at: Point): Vec3 | null {
  if (view.camera.kind === '2d') return isInScreenBox(view, box, at) ? getBoxCentre(box) : null
  const ray = getPickRay(view, at)
  const hit = buildBoxSolid(box).intersect(ray)
  return hit && addScaled(ray.origin, ray.direction, hit.distance)
}

/** A shape stays a draft, with handles of its own, until it is confirmed. */
export const SHAPE_TOOL: Tool = {
  hint({ view, draft }) {
    if (draft) return 'Adjust it by its handles and the options above. Enter creates it, Esc drops it.'
    return view.camera.kind === '3d'
      ? 'Drag on a surface to draw. Hold Alt to give it height.'
      : 'Drag to draw. It takes its depth from the last selection.'
  },
  cursor(context, pointer) {
    const box = getShapeDraft(context)?.box
    if (!box) return 'crosshair'
    const handle = pickHandle(getBoxHandles(context.view, box), pointer)
    if (handle) return getBoxHandleCursor(context.view, handle)
    return pickBoxAnchor(context, box, pointer) ? 'move' : 'crosshair'
  },
  marks(context) {
    const { view } = context
    const box = getShapeDraft(context)?.box
    if (!box) return []
    const frame =
      view.camera.kind === '3d' ? createOutlineMarks(view, buildBoxSolid(box).getPolygons(), 'handle', true) : []
    return [...frame, ...getBoxHandles(view, box).map((handle) => getBoxHandleMark(view, handle))]
  },
  draftPreview(context) {
    const draft = getShapeDraft(context)
    return draft && getShapePreview(context, draft)
  },
  confirm(context) {
    const draft = getShapeDraft(context)
    return draft && { edit: createShapeInBox(context, draft.box, draft.axis), draft: null }
  },
  nudge(context, offset) {
    const draft = getShapeDraft(context)
    return draft && { draft: { ...draft, box: moveBox(draft.box, offset) } }
  },
  click: (context, pointer) => (context.draft ? null : clickObject(context, pointer)),
  startDrag(start, pressed) {
    const draft = getShapeDraft(start)
    if (!draft) return startShape(start, pressed, false)
    const getState = (box: Box): DragState =>
      createDraftState({ ...draft, box }, getShapePreview(start, { ...draft, box }))
    const handle = pickHandle(getBoxHandles(start.view, draft.box), pressed)
    if (handle) return createDrag(draft.box, createBoxResizer(start.view, pressed, draft.box, handle), getState)
    const anchor = pickBoxAnchor(start, draft.box, pressed)
    if (!anchor) return startShape(start, pressed, false)
    const getMovedState = (position: Vec3): DragState =>
      getState(moveBox(draft.box, snapPoint(subtract(position, anchor), 2 ** -20)))
    return dragPoint(start, pressed, anchor, getMovedState, true)
  },
}
