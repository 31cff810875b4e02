import { FACE_SIZE } from '#shared/document/face-slab.ts'
import { getSelectedBrushes } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { clipBrushes, getClipPoints, type ClipSide } from '#shared/edit/brushes/clip.ts'
import { buildSolid } from '#shared/geometry/build-solid.ts'
import { add, createAxisVector, distance, type Vec3 } from '#shared/geometry/vec3.ts'
import type { Draft } from '../editor/draft.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import { formatShort, formatVector } from '../ui/format.ts'
import { pickFace } from './click-face.ts'
import { clickObject } from './click-object.ts'
import { dragPoint } from './drag-constraint.ts'
import { createOutlineMarks, createPointMarks } from './marks.ts'
import { pickGridPoint, pickPointIndex } from './placement.ts'
import {
  createDraftState,
  createDrag,
  createEditPreview,
  hasSelectedBrush,
  type DragState,
  type OverlayMark,
  type Tool,
  type ToolContext,
} from './tool.ts'

type ClipDraft = Extract<Draft, { kind: 'clip' }>

/** The outlines of what would be cut away are drawn for up to this many brushes. */
const MAX_OUTLINED = 40

const getClipDraft = ({ draft }: ToolContext): ClipDraft | null => (draft?.kind === 'clip' ? draft : null)

function clipByDraft(context: ToolContext, { points: [a, b, c], axis }: ClipDraft, keep: ClipSide): EditResult {
  if (!a || !b) return { error: 'Place a second point to say where to cut.' }
  if (!hasSelectedBrush(context)) return { error: 'Ctrl+click the brushes to cut.' }
  return clipBrushes(context.doc, context.selection, [a, b, c ?? add(b, createAxisVector(axis, 128))], keep)
}

const getClipPreview = (context: ToolContext, draft: ClipDraft): ToolPreview =>
  draft.points.length < 2 ? {} : createEditPreview(clipByDraft(context, draft, context.clipSide))

/** The state of a drag that has moved the point at `index` to `position`. */
function getClipDragState(context: ToolContext, start: ClipDraft, index: number, position: Vec3): DragState {
  const draft = { ...start, points: start.points.with(index, position) }
  const readout = `Point ${formatVector(position)}, ${formatShort(distance(draft.points[0]!, draft.points[1] ?? position))} long`
  return createDraftState(draft, { readout, ...getClipPreview(context, draft) })
}

function getDiscardedMarks(context: ToolContext, draft: ClipDraft): OverlayMark[] {
  const { clipSide, selection, view } = context
  if (clipSide === 'both' || selection.objects.size > MAX_OUTLINED) return []
  const other = clipByDraft(context, draft, clipSide === 'front' ? 'back' : 'front')
  if ('error' in other) return []
  const polygons = getSelectedBrushes(other.doc, other.selection).flatMap(({ slab, firstFace, faceCount }) =>
    buildSolid(slab.numbers, firstFace * FACE_SIZE, FACE_SIZE, faceCount).getPolygons(),
  )
  return createOutlineMarks(view, polygons, 'view-text', true)
}

export const CLIP_TOOL: Tool = {
  hint({ selection, draft }) {
    if (!selection.objects.size) return 'Click the brushes to cut.'
    if (draft)
      return 'Drag the points to adjust the cut, and choose the side to keep. Enter cuts, Esc drops the points.'
    return 'Drag a line, or click two or three points. Double-click a face to cut along it. Ctrl+click selects.'
  },
  cursor: (context, pointer) =>
    pickPointIndex(context, getClipDraft(context)?.points ?? [], pointer) < 0 ? 'crosshair' : 'move',
  marks(context) {
    const draft = getClipDraft(context)
    if (!draft) return []
    const { view } = context
    return [
      ...getDiscardedMarks(context, draft),
      ...createOutlineMarks(view, [draft.points], 'handle'),
      ...createPointMarks(view, draft.points, 'dot', 'handle'),
    ]
  },
  draftPreview(context) {
    const draft = getClipDraft(context)
    return draft && getClipPreview(context, draft)
  },
  confirm(context) {
    const draft = getClipDraft(context)
    return draft && { edit: clipByDraft(context, draft, context.clipSide), draft: null }
  },
  click(context, pointer) {
    if (!context.selection.objects.size || pointer.ctrl) return clickObject(context, pointer)
    const face = pointer.double ? pickFace(context, pointer)?.ref : null
    if (face) return { draft: { kind: 'clip', points: getClipPoints(context.doc, face), axis: 2 } }
    const draft = getClipDraft(context)
    if (draft && pickPointIndex(context, draft.points, pointer) >= 0) return null
    const { point, axis } = pickGridPoint(context, pointer)
    // In 2D a third point would lie in the plane of the view, and cut nothing that can be seen.
    const isFull = !draft || draft.points.length >= (context.view.camera.kind === '2d' && draft.axis === axis ? 2 : 3)
    return { draft: isFull ? { kind: 'clip', points: [point], axis } : { ...draft, points: [...draft.points, point] } }
  },
  startDrag(context, pointer) {
    const existing = getClipDraft(context)
    const pickedIndex = pickPointIndex(context, existing?.points ?? [], pointer)
    const isNew = !existing || pickedIndex < 0
    const { point, axis } = pickGridPoint(context, pointer)
    const draft: ClipDraft = isNew ? { kind: 'clip', points: [point, point], axis } : existing
    const index = isNew ? 1 : pickedIndex
    const getState = (position: Vec3): DragState => getClipDragState(context, draft, index, position)
    // A new point, and any point in 3D, follows the surfaces under the pointer.
    return isNew || context.view.camera.kind === '3d'
      ? createDrag(draft.points[index]!, (current, at) => pickGridPoint(current, at).point, getState)
      : dragPoint(context, pointer, draft.points[index]!, getState)
  },
}
