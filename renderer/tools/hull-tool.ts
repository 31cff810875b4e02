import { createHull } from '#shared/edit/brushes/create-shape.ts'
import { snapToGrid } from '#shared/geometry/grid.ts'
import { computePlane } from '#shared/geometry/plane.ts'
import { findWidestTriangle } from '#shared/geometry/triangle.ts'
import { add, addScaled, equal, scale, withAxis, type Vec3 } from '#shared/geometry/vec3.ts'
import type { Draft } from '../editor/draft.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import type { Pointer } from '../editor/view.ts'
import { formatShort, formatVector } from '../ui/format.ts'
import { pickFace } from './click-face.ts'
import { createLineMeasure, dragPoint } from './drag-constraint.ts'
import { createPointMarks } from './marks.ts'
import { pickGridPoint, pickPlacementBase, pickPointIndex } from './placement.ts'
import {
  createDraftState,
  createDrag,
  createEditPreview,
  type Drag,
  type DragState,
  type Tool,
  type ToolContext,
} from './tool.ts'

const getHullPoints = ({ draft }: ToolContext): readonly Vec3[] => (draft?.kind === 'hull' ? draft.points : [])

const getUndoStack = ({ draft }: ToolContext): readonly (readonly Vec3[])[] =>
  draft?.kind === 'hull' ? draft.undoStack : []

/** Returns the draft after one more step, which leaves it with `points`. */
const updateHull = (context: ToolContext, points: readonly Vec3[]): Draft => ({
  kind: 'hull',
  points,
  undoStack: [...getUndoStack(context), getHullPoints(context)],
})

/** Points that are still flat are no fault: there are more to come. */
function getHullPreview({ doc, faceDefaults }: ToolContext, points: readonly Vec3[]): ToolPreview {
  const result = createHull(doc, points, faceDefaults)
  return 'error' in result ? {} : createEditPreview(result, true)
}

const getHullDragState = (context: ToolContext, points: readonly Vec3[], readout: string): DragState =>
  createDraftState(updateHull(context, points), { readout, ...getHullPreview(context, points) })

/** A double click takes a face's corners. In 2D, a click makes a point at each end of the last selection's depth. */
function pickHullPoints(context: ToolContext, pointer: Pointer): Vec3[] {
  const face = pointer.double && context.view.camera.kind === '3d' ? pickFace(context, pointer)?.ref : null
  if (face) return context.index.getSolid(face.brush)!.getPolygon(face.face)
  const { point } = pickGridPoint(context, pointer)
  const { axis, base, height } = pickPlacementBase(context, pointer)
  return context.view.camera.kind === '3d'
    ? [point]
    : [withAxis(point, axis, base), withAxis(point, axis, base + height)]
}

/** Copies the points along the normal of the plane that they span. */
function startExtrudeDrag(start: ToolContext, pressed: Pointer, points: readonly Vec3[]): Drag | null {
  if (points.length < 3) return null
  const [a, b, c] = findWidestTriangle(points, [...points.keys()])
  const { normal } = computePlane([points[a]!, points[b]!, points[c]!])
  const readDistance = createLineMeasure(start, pressed, scale(points.reduce(add), 1 / points.length), normal)
  const readHeight = (context: ToolContext, pointer: Pointer): number =>
    snapToGrid(readDistance(context, pointer), context.step)
  return createDrag(0, readHeight, (height) => {
    const copies = height ? points.map((point) => addScaled(point, normal, height)) : []
    const state = getHullDragState(start, [...points, ...copies], `Extrude ${formatShort(Math.abs(height))}`)
    return height ? state : { ...state, finish: () => null }
  })
}

export const HULL_TOOL: Tool = {
  hint: () =>
    'Click points, or double-click a face for its corners. Shift+drag extrudes flat ones. Ctrl+click removes one. Enter creates.',
  cursor: (context, pointer) => (pickPointIndex(context, getHullPoints(context), pointer) < 0 ? 'crosshair' : 'move'),
  marks: (context) => createPointMarks(context.view, getHullPoints(context), 'dot', 'handle'),
  draftPreview: (context) => getHullPreview(context, getHullPoints(context)),
  confirm: (context) => ({ edit: createHull(context.doc, getHullPoints(context), context.faceDefaults), draft: null }),
  click(context, pointer) {
    const old = getHullPoints(context)
    const index = pickPointIndex(context, old, pointer)
    if (pointer.ctrl)
      return index < 0 ? null : { draft: old.length > 1 ? updateHull(context, old.toSpliced(index, 1)) : null }
    // The first click of a double one has placed a point of its own, in a step that this one replaces.
    const replacesStep = pointer.double && index === old.length - 1 && context.view.camera.kind === '3d'
    const kept = replacesStep ? old.slice(0, -1) : old
    const added = pickHullPoints(context, pointer).filter((point) => !kept.some((other) => equal(point, other)))
    if (replacesStep) return { draft: { kind: 'hull', points: [...kept, ...added], undoStack: getUndoStack(context) } }
    return added.length ? { draft: updateHull(context, [...kept, ...added]) } : null
  },
  startDrag(context, pointer) {
    const old = getHullPoints(context)
    const index = pickPointIndex(context, old, pointer)
    if (pointer.shift) return startExtrudeDrag(context, pointer, old)
    if (index < 0) return null
    return dragPoint(context, pointer, old[index]!, (position) =>
      getHullDragState(context, old.with(index, position), `Point ${formatVector(position)}`),
    )
  },
}
