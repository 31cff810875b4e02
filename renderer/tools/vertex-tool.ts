import type { EditResult } from '#shared/document/transaction.ts'
import { collectHandles, type BrushHandle, type HandleKind } from '#shared/edit/brushes/handles.ts'
import { addVertex, moveVertices } from '#shared/edit/brushes/vertices.ts'
import { getSignedDistance, type Plane } from '#shared/geometry/plane.ts'
import { add, distance, equal, subtract, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import type { Draft } from '../editor/draft.ts'
import { memoizeBySelection } from '../editor/selection-queries.ts'
import { createProjector, getCameraBasis, type Point, type Pointer } from '../editor/view.ts'
import { formatVector } from '../ui/format.ts'
import { clickObject } from './click-object.ts'
import { dragPoint } from './drag-constraint.ts'
import { pickHandle } from './handles.ts'
import { createOutlineMarks, createPointMarks } from './marks.ts'
import { startMarquee } from './marquee-drag.ts'
import { createEditPreview, type Drag, type DragState, type Tool, type ToolContext, type ToolResult } from './tool.ts'

/** With more objects selected, their handles would cover the view. */
const MAX_OBJECTS = 2000

const getPositionKey = (position: Vec3): string =>
  `${Math.round(position[0] * 256)} ${Math.round(position[1] * 256)} ${Math.round(position[2] * 256)}`

const getHandleCache = memoizeBySelection(() => new Map<HandleKind, BrushHandle[]>())

export const getAllHandles = ({ doc, selection }: ToolContext, kind: HandleKind): BrushHandle[] =>
  getHandleCache({ doc, selection }).getOrInsertComputed(kind, () =>
    selection.objects.size > MAX_OBJECTS ? [] : collectHandles(doc, selection, kind),
  )

const getPickedPositions = ({ draft }: ToolContext): readonly Vec3[] => (draft?.kind === 'vertices' ? draft.picked : [])

export function getPickedHandles(context: ToolContext): BrushHandle[] {
  const keys = new Set(getPickedPositions(context).map(getPositionKey))
  return keys.size
    ? getAllHandles(context, context.handleKind).filter(({ position }) => keys.has(getPositionKey(position)))
    : []
}

export const createVertexDraft = (positions: readonly Vec3[]): Draft | null =>
  positions.length ? { kind: 'vertices', picked: positions } : null

export const getHandleCorners = (handles: readonly BrushHandle[]): Vec3[] => handles.flatMap(({ corners }) => corners)

const getHandlePositions = (handles: readonly BrushHandle[]): Vec3[] => handles.map(({ position }) => position)

/** In 2D, all that stand behind each other at the pointer. In 3D, the nearest to the camera of those. */
function pickVertexHandles(
  context: ToolContext,
  at: Point,
  kinds: readonly HandleKind[] = [context.handleKind],
): BrushHandle[] {
  const { view } = context
  const project = createProjector(view)
  const projected = kinds
    .flatMap((kind) => getAllHandles(context, kind))
    .flatMap((handle) => {
      const target = project(handle.position)
      return target ? [{ ...target, handle }] : []
    })
  const nearest = pickHandle(projected, at)
  if (!nearest) return []
  const reach = view.camera.kind === '2d' ? 0.5 : 3
  const stack = projected
    .filter(({ x, y }) => Math.hypot(x - nearest.x, y - nearest.y) <= reach)
    .map(({ handle }) => handle)
  const eye = getCameraBasis(view.camera).origin
  stack.sort((a, b) => distance(a.position, eye) - distance(b.position, eye))
  return view.camera.kind === '2d' ? stack : stack.slice(0, 1)
}

function moveHandles(
  { doc, selection, stretchLock }: ToolContext,
  handles: readonly BrushHandle[],
  offset: Vec3,
): { edit: EditResult; draft: Draft | null } {
  return {
    edit: moveVertices(doc, selection, getHandleCorners(handles), offset, stretchLock),
    draft: createVertexDraft(getHandlePositions(handles).map((position) => add(position, offset))),
  }
}

function startVertexMove(context: ToolContext, pressed: Pointer, under: readonly BrushHandle[]): Drag {
  const picked = getPickedHandles(context)
  const anchor = under.find((handle) => picked.includes(handle))
  const handles = anchor ? picked : pressed.ctrl ? [...picked, ...under] : under
  const from = (anchor ?? under[0]!).position
  function getState(target: Vec3): DragState {
    const offset = subtract(target, from)
    const result = equal(offset, ZERO)
      ? { edit: undefined, draft: createVertexDraft(getHandlePositions(handles)) }
      : moveHandles(context, handles, offset)
    const readout = `Move ${formatVector(offset)} to ${formatVector(target)}`
    return {
      preview: { readout, ...createEditPreview(result.edit), marksFor: { draft: result.draft } },
      finish: () => result,
    }
  }
  return dragPoint(context, pressed, from, getState, context.handleKind !== 'vertex')
}

function startVertexInsert(context: ToolContext, pressed: Pointer, from: Vec3): Drag {
  return dragPoint(context, pressed, from, (target) => {
    const edit = equal(target, from) ? undefined : addVertex(context.doc, context.selection, from, target)
    const draft = createVertexDraft([target])
    return {
      preview: { readout: `New vertex at ${formatVector(target)}`, ...createEditPreview(edit), marksFor: { draft } },
      finish: () => (edit ? { edit, draft } : null),
    }
  })
}

const MIDPOINT_KINDS: readonly HandleKind[] = ['edge', 'face']

const isAdding = ({ handleKind }: ToolContext, { shift }: Pointer): boolean => shift && handleKind === 'vertex'

function selectHandlesInRegion(context: ToolContext, region: Plane[], isAdditive: boolean): ToolResult {
  const inside = getHandlePositions(getAllHandles(context, context.handleKind)).filter((position) =>
    region.every((plane) => getSignedDistance(plane, position) <= 0),
  )
  return { draft: createVertexDraft([...(isAdditive ? getPickedPositions(context) : []), ...inside]) }
}

export const VERTEX_TOOL: Tool = {
  hint({ selection, handleKind }) {
    if (!selection.objects.size) return 'Click the brushes to reshape.'
    if (selection.objects.size > MAX_OBJECTS) return `Select at most ${MAX_OBJECTS} brushes to see their handles.`
    return `Click or drag round handles to pick them, and drag to move.${handleKind === 'vertex' ? ' Shift+drag a middle adds a vertex.' : ''} Delete removes.`
  },
  cursor: (context, pointer) =>
    pickVertexHandles(context, pointer, isAdding(context, pointer) ? MIDPOINT_KINDS : undefined).length
      ? 'move'
      : 'default',
  marks(context) {
    const { view, handleKind, isDragging } = context
    const picked = createPointMarks(view, getPickedPositions(context), 'square', 'selection')
    // The other handles would be those of the brushes as they were.
    if (isDragging) return picked
    const handles = getPickedHandles(context)
    const outlines = handleKind === 'vertex' ? [] : handles.map(({ corners }) => corners)
    return [
      ...createOutlineMarks(view, outlines, 'handle'),
      ...createPointMarks(view, getHandlePositions(getAllHandles(context, handleKind)), 'square', 'handle'),
      ...createPointMarks(view, getHandlePositions(handles), 'square', 'selection'),
    ]
  },
  hoverMarks(context, pointer) {
    const handles = isAdding(context, pointer) ? MIDPOINT_KINDS.flatMap((kind) => getAllHandles(context, kind)) : []
    return createPointMarks(context.view, getHandlePositions(handles), 'dot', 'axis-y')
  },
  nudge(context, offset) {
    const handles = getPickedHandles(context)
    return handles.length
      ? moveHandles(context, handles, offset)
      : { edit: { error: 'Pick the handles to move. To move whole brushes, use the select tool.' } }
  },
  click(context, pointer) {
    const under = pickVertexHandles(context, pointer)
    const picked = new Set(getPickedHandles(context))
    if (under.length === 0) return picked.size && !pointer.ctrl ? { draft: null } : clickObject(context, pointer)
    const toggled = new Set(under).isSubsetOf(picked) ? picked.difference(new Set(under)) : picked.union(new Set(under))
    return { draft: createVertexDraft(getHandlePositions(pointer.ctrl ? [...toggled] : under)) }
  },
  startDrag(context, pointer) {
    const [middle] = isAdding(context, pointer) ? pickVertexHandles(context, pointer, MIDPOINT_KINDS) : []
    if (middle) return startVertexInsert(context, pointer, middle.position)
    const under = pickVertexHandles(context, pointer)
    return under.length ? startVertexMove(context, pointer, under) : startMarquee(pointer, selectHandlesInRegion)
  },
}
