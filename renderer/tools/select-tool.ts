import { isSelectionEmpty } from '#shared/document/selection.ts'
import { SHAPES } from '#shared/geometry/shape.ts'
import { getLightDirection } from '#shared/queries/lights.ts'
import { formatFlightKeys } from '../commands/flight-keys.ts'
import { matchesModifiers } from '../commands/mouse-map.ts'
import type { Pointer } from '../editor/view.ts'
import { findSelectedLight, startAimDrag } from './aim-drag.ts'
import { applyToFace, clickFace } from './click-face.ts'
import { clickObject, enterGroup } from './click-object.ts'
import { getPrimaryFace } from './face-sample.ts'
import { getFocusCursor, startFocusDrag } from './focus-drag.ts'
import { getGizmo, getGizmoCursor, pickGizmoHandle, type GizmoHandle } from './gizmo.ts'
import { selectInRegion, startMarquee, startObjectPaintDrag } from './marquee-drag.ts'
import { createAxisConstraint, pickDragAnchor, startFreeMove, startMove } from './move-drag.ts'
import { pickObject } from './picking.ts'
import { getPushMarks, pickPushTarget, startPush } from './push-tool.ts'
import { startShape } from './shape-drag.ts'
import { startFacePaintDrag, startWrapDrag } from './stroke-drags.ts'
import type { Drag, Tool, ToolContext, ToolResult } from './tool.ts'
import { startPivotDrag, startResize, startRotate, startShear } from './transform-drags.ts'

const NEXT_HANDLES = { move: 'rotate', scale: 'rotate', rotate: 'shear', shear: 'move' } as const

/** Shift reaches faces in 3D, and Alt then gives the selected face's texture to another, as in TrenchBroom. */
function handleFaceClick(context: ToolContext, pointer: Pointer): ToolResult {
  const { alt, shift, ctrl, double } = pointer
  if (alt && !double && context.selection.faces.size) {
    return applyToFace(context, { ...pointer, alt: shift, shift: ctrl, ctrl: true })
  }
  if (double && alt) return clickFace(context, { ...pointer, shift: false, alt: false })
  return clickFace(context, { ...pointer, shift: double ?? false, alt: false, double: false })
}

function handleSelectClick(context: ToolContext, pointer: Pointer): ToolResult {
  const { view, selection, mouse, handleMode } = context
  const entered = enterGroup(context, pointer)
  if (entered) return entered
  if (view.camera.kind === '3d') {
    return pointer.shift || (pointer.alt && selection.faces.size)
      ? handleFaceClick(context, pointer)
      : clickObject(context, pointer)
  }
  if (pickGizmoHandle(context, pointer)) return null
  if (!mouse.clickCyclesHandles || pointer.ctrl || pointer.alt) return clickObject(context, pointer)
  const isAgain = selection.objects.has(pickObject(context, pointer) ?? -1)
  return isAgain
    ? { set: { handleMode: NEXT_HANDLES[handleMode] } }
    : { ...clickObject(context, pointer), set: { handleMode: 'move' } }
}

function startHandleDrag(context: ToolContext, pointer: Pointer, grip: GizmoHandle): Drag {
  switch (grip.kind) {
    case 'resize':
      return startResize(context, pointer, grip.handle)
    case 'shear':
      return startShear(context, pointer, grip.handle)
    case 'slide':
      return startMove(context, pointer, createAxisConstraint(context, pointer, grip.axis))
    case 'turn':
      return startRotate(context, pointer, grip.axis)
    case 'pivot':
      return startPivotDrag(context, pointer)
    case 'aim':
      return startAimDrag(context, grip.light, grip.aim)
  }
}

const hasPushModifiers = ({ mouse }: ToolContext, pointer: Pointer): boolean =>
  matchesModifiers(mouse, 'pushFace', pointer) || matchesModifiers(mouse, 'splitFace', pointer)

function startDrag(context: ToolContext, pointer: Pointer): Drag | null {
  const { mouse, selection, view } = context
  const target = hasPushModifiers(context, pointer) && selection.objects.size ? pickPushTarget(context, pointer) : null
  if (target) return startPush(context, pointer, target, matchesModifiers(mouse, 'splitFace', pointer))
  const grip = pickGizmoHandle(context, pointer)
  if (grip) return startHandleDrag(context, pointer, grip)
  const point = pickDragAnchor(context, pointer)
  const isPlain = !pointer.ctrl && !pointer.shift
  const isClone = [pointer, { ...pointer, alt: false }].some((keys) => matchesModifiers(mouse, 'clone', keys))
  if (point && (isPlain || isClone)) return startFreeMove(context, pointer, point)
  const focusDrag = isPlain ? startFocusDrag(context, pointer) : null
  if (focusDrag) return focusDrag
  if (view.camera.kind === '3d' && pointer.shift && !selection.objects.size) {
    const source = pointer.alt ? getPrimaryFace(selection, context.source) : null
    return source ? startWrapDrag(context, pointer, source) : startFacePaintDrag(context, pointer)
  }
  if (matchesModifiers(mouse, 'paint', pointer)) return startObjectPaintDrag(context, pointer)
  if (matchesModifiers(mouse, 'draw', pointer) && isSelectionEmpty(selection)) return startShape(context, pointer, true)
  // Ctrl adds to a marquee, and a drag that cannot draw makes one.
  const isMarquee =
    matchesModifiers(mouse, 'draw', pointer) ||
    [pointer, { ...pointer, ctrl: false }].some((keys) => matchesModifiers(mouse, 'marquee', keys))
  return isMarquee ? startMarquee(pointer, selectInRegion) : null
}

export const SELECT_TOOL: Tool = {
  hint({ doc, view, mouse, flight, selection, handleMode, shapeKind }) {
    const camera =
      view.camera.kind === '3d' ? `Right-drag looks, ${formatFlightKeys(flight)} flies.` : 'Right-drag pans.'
    if (doc.brushes.size === 0 && isSelectionEmpty(selection))
      return `To draw the first brush, ${mouse.draw === 'none' ? '' : 'take the shape tool at the left and '}drag in a view. ${camera}`
    if (selection.faces.size && view.camera.kind === '3d')
      return 'Shift+click selects a face, Ctrl adds. Alt+click gives its texture to another, Alt+Shift+click wraps it.'
    if (!selection.objects.size)
      return `Click to select, Ctrl adds. Drag to ${mouse.draw === 'none' ? `draw (${SHAPES[shapeKind].label})` : 'select an area'}. ${camera}`
    if (handleMode === 'rotate')
      return 'Drag a corner or a ring to turn by 15°, with Shift by 1°. Drag the cross to move the pivot.'
    if (handleMode === 'shear') return 'Drag a handle along its side to shear.'
    const light = findSelectedLight({ doc, selection })
    if (light && getLightDirection(doc, light))
      return `Drag the light to move it, or the end of its arrow to aim it. ${camera}`
    const upwards = view.camera.kind === '3d' ? ', with Alt up and down' : ''
    return `Drag to move${upwards}. ${mouse.clone}+drag clones, ${mouse.pushFace}+drag moves a face. ${camera}`
  },
  cursor(context, pointer) {
    const grip = pickGizmoHandle(context, pointer)
    return grip
      ? getGizmoCursor(context.view, grip)
      : pickDragAnchor(context, pointer)
        ? 'move'
        : (getFocusCursor(context, pointer) ?? 'default')
  },
  marks: (context) => getGizmo(context).marks,
  hoverMarks: (context, pointer) =>
    hasPushModifiers(context, pointer) && context.selection.objects.size ? getPushMarks(context, pointer) : [],
  click: handleSelectClick,
  startDrag,
}
