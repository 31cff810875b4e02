import type { MapSession } from '#shared/session/map-session.ts'
import { getToolStore, type ToolId } from '../editor/tool-state.ts'
import { redrawOnChange } from './redraw-on-change.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { isGameView } from '#shared/queries/visibility.ts'
import { getModifierNames } from '../commands/mouse-map.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import { getPreviewStore } from '../editor/tool-preview.ts'
import type { ViewId } from '../editor/view.ts'
import { getView } from '../editor/views.ts'
import { useCursor, useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import { getFocusMarks } from '../tools/focus-drag.ts'
import { createOutlineMarks } from '../tools/marks.ts'
import { getToolContext } from '../tools/tool-context.ts'
import type { OverlayMark, ToolContext } from '../tools/tool.ts'
import { TOOLS } from '../tools/tools.ts'
import { resetCanvas } from '../ui/canvas.ts'
import { drawMarks } from './draw-marks.ts'
import { drawSelectionGuides } from './entity-guides.ts'
import { labelEntities } from './entity-labels.ts'
import { LabelLayout } from './labels.ts'
import { useReachFunctions } from './light-guides.ts'
import { drawDimensions2D, drawDimensions3D, strokeRectangle } from './selection-box.ts'

/** A reference for orientation in an empty map. */
const GROUND_GRID: readonly (readonly Vec3[])[] = Array.from({ length: 17 }, (_, line) => line * 64 - 512).flatMap(
  (at) => [
    [
      [at, -512, 0],
      [at, 512, 0],
    ],
    [
      [-512, at, 0],
      [512, at, 0],
    ],
  ],
)

function getOverlayMarks(session: MapSession, id: ViewId, state: ToolContext): readonly OverlayMark[] {
  const { preview, view: gestureView } = getPreviewStore(session).getState()
  const { over } = useCursor.getState()
  const tool = TOOLS[state.tool]
  if (gestureView) return (preview?.marksFor && tool.marks?.({ ...state, ...preview.marksFor, isDragging: true })) ?? []
  const hovered = over?.view === id ? tool.hoverMarks?.(state, over.pointer) : undefined
  return [...(tool.marks?.(state) ?? []), ...(hovered ?? [])]
}

function drawOverlay(session: MapSession, id: ViewId, canvas: HTMLCanvasElement): void {
  const state = getToolContext(session, id)
  const { view, selection, tool } = state
  const { preview, view: gestureView } = getPreviewStore(session).getState()
  const context = resetCanvas(canvas, view)
  const labels = new LabelLayout(context)
  const isMoving = Boolean(preview?.result ?? preview?.transform)
  const box = preview?.box ?? (selection.objects.size && !isMoving ? getSelectionBounds(state) : null)
  if (view.camera.kind === '2d' && box) drawDimensions2D(context, labels, view, view.camera, box)
  if (view.camera.kind === '3d' && state.doc.brushes.size === 0)
    drawMarks(context, createOutlineMarks(view, GROUND_GRID, 'view-grid', true))
  drawMarks(context, getFocusMarks({ ...state, ...preview?.marksFor }))
  if (!preview?.transform) drawSelectionGuides(context, state, preview?.result?.doc ?? state.doc)
  // While the selection is dragged or looked through, its labels would stay behind.
  const areLabelsStale = isMoving && (gestureView || state.draft?.kind === 'look')
  if (!areLabelsStale && !isGameView(session.getState().visibility)) labelEntities(context, labels, state)
  drawMarks(context, preview?.marquee ? (TOOLS[tool].marks?.(state) ?? []) : getOverlayMarks(session, id, state))
  if (view.camera.kind === '3d' && preview?.box) drawDimensions3D(labels, view, preview.box)
  if (preview?.marquee && gestureView === id) strokeRectangle(context, ...preview.marquee)
}

/** The tools that draw hover marks while no modifier key is pressed. */
const HOVER_TOOLS: ReadonlySet<ToolId> = new Set(['push', 'entity', 'connect', 'path', 'ruler', 'player'])

function readOverlayInputs(session: MapSession, id: ViewId): unknown[] {
  const toolState = getToolStore(session).getState()
  const previewState = getPreviewStore(session).getState()
  const { over } = useCursor.getState()
  return [
    session.getState(),
    toolState,
    // A texture drag does not change the overlay.
    previewState.preview?.projections ? null : previewState,
    getView(session, id),
    useApp.getState(),
    useWorkspace.getState(),
    useReachFunctions.getState(),
    over?.view === id && (HOVER_TOOLS.has(toolState.tool) || getModifierNames(over.pointer).length > 0) && over,
  ]
}

/** Keeps a view's text and handles up to date. They are on a canvas of their own, over the scene. */
export function attachOverlay(id: ViewId, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  redrawOnChange(
    (session) => readOverlayInputs(session, id),
    (session) => drawOverlay(session, id, canvas),
    signal,
  )
}
