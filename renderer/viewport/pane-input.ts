import type { MapSession } from '#shared/session/map-session.ts'
import { getActiveSession, useSessions } from '../editor/sessions.ts'
import { isSelectionEmpty } from '#shared/document/selection.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { hasContextMenu, showContextMenu, useContextMenu } from '../editor/context-menu.ts'
import { getPickRay, type Point, type Pointer, type ViewId } from '../editor/view.ts'
import { moveCamera, paneElements } from '../editor/views.ts'
import { scaleGrid, useCursor, useWorkspace } from '../editor/workspace.ts'
import { hasDialog } from '../platform/dialogs.ts'
import { applyToolResult, getActiveTool } from '../tools/active-tool.ts'
import { clickObject, cycleSelection } from '../tools/click-object.ts'
import { beginGesture, continueGesture, endGesture, getGestureView } from '../tools/current-gesture.ts'
import { DRAG_THRESHOLD } from '../tools/gesture.ts'
import { pickSupportSurface } from '../tools/picking.ts'
import { getToolContext } from '../tools/tool-context.ts'
import { isInPopup, isTextField } from '../ui/focus.ts'
import { startCameraDrag, type CameraDrag, type CameraMove } from './camera-drag.ts'
import { isFlying } from './flight.ts'
import { zoomCamera } from './navigation.ts'
import { getWheelNotches, getZoomNotches } from './wheel.ts'

const LEFT_BUTTON = 0
const MIDDLE_BUTTON = 1
const RIGHT_BUTTON = 2

let cameraDrag: {
  readonly view: ViewId
  readonly button: number
  readonly drag: CameraDrag
  last: Point
  hasMoved: boolean
} | null = null
let isSpaceHeld = false

export function setSpaceHeld(held: boolean): void {
  isSpaceHeld = held
}

const isMouseLooking = (): boolean => document.pointerLockElement !== null

/** Whether the mouse is turning or sliding a camera. */
export const isDraggingCamera = (): boolean => cameraDrag !== null || isMouseLooking()

export function toggleMouseLook(): Promise<void> | void {
  return isMouseLooking() ? document.exitPointerLock() : paneElements.get('3d')?.requestPointerLock()
}

export const getModifiers = (event: MouseEvent | KeyboardEvent): Omit<Pointer, keyof Point> => ({
  ctrl: event.ctrlKey || event.metaKey,
  shift: event.shiftKey,
  alt: event.altKey,
})

export function getPanePointer(pane: HTMLElement, event: MouseEvent): Pointer {
  const { left, top } = pane.getBoundingClientRect()
  return { x: event.clientX - left, y: event.clientY - top, ...getModifiers(event) }
}

function getCameraMove({ button, altKey }: MouseEvent): CameraMove {
  if (button === MIDDLE_BUTTON) return 'pan'
  return altKey ? 'orbit' : isSpaceHeld && button !== LEFT_BUTTON ? 'pan' : 'look'
}

function handleHover(session: MapSession, id: ViewId, pane: HTMLElement, pointer: Pointer): void {
  const context = getToolContext(session, id)
  const { camera } = context.view
  const point =
    camera.kind === '2d' ? getPickRay(context.view, pointer).origin : pickSupportSurface(context, pointer)?.point
  useCursor.setState({
    over: { view: id, pointer },
    position: point ? snapPoint(point, camera.kind === '2d' ? context.step : 1) : null,
    depthAxis: camera.kind === '2d' ? camera.axes[2] : null,
  })
  if (!getGestureView(session)) pane.style.cursor = getActiveTool(session).cursor(context, pointer)
}

/** Focuses `pane`, unless a text field, popup or dialog has the focus. */
function activatePane(id: ViewId, pane: HTMLElement): void {
  if (useWorkspace.getState().activeView !== id) useWorkspace.setState({ activeView: id })
  const focused = document.activeElement
  const isTyping = isTextField(focused) && focused.dataset.done !== 'true'
  if (focused !== pane && !isTyping && !isInPopup(focused) && !hasDialog()) pane.focus()
}

/** While the menu is open, the cursor counts as staying at `pointer`. */
export function openViewMenu(session: MapSession, id: ViewId, pane: HTMLElement, pointer: Pointer): void {
  activatePane(id, pane)
  handleHover(session, id, pane, pointer)
  showContextMenu({ source: id === '3d' ? id : '2d', owner: pane, at: pointer })
}

/** A stray click between two looks must not cost a selection, so only an empty one takes what is under the pointer. */
function handleRightClick(session: MapSession, id: ViewId, pane: HTMLElement, pointer: Pointer): void {
  const context = getToolContext(session, id)
  const outcome = getActiveTool(session).rightClick?.(context, pointer)
  if (outcome) return applyToolResult(session, outcome)
  if (context.tool === 'select' && isSelectionEmpty(context.selection))
    applyToolResult(session, clickObject(context, pointer))
  openViewMenu(session, id, pane, pointer)
}

function handleMouseLeave(): void {
  if (!hasContextMenu()) useCursor.setState({ over: null, position: null })
}

/** Mouse events, not pointer events: those do not tell of a second button that goes down during a drag. */
export function addPaneListeners(id: ViewId, pane: HTMLElement, signal: AbortSignal): void {
  const getPointer = (event: MouseEvent): Pointer => getPanePointer(pane, event)

  const onDown = (event: MouseEvent): void => {
    const session = getActiveSession()
    event.preventDefault()
    // A field that is being typed in commits here, before the click changes the selection.
    // Beside a dialog, only the camera can be moved.
    if (!hasDialog()) pane.focus()
    else if (event.button === LEFT_BUTTON) return
    activatePane(id, pane)
    if (isMouseLooking()) return document.exitPointerLock()
    const pointer = getPointer(event)
    if (event.button === LEFT_BUTTON && !isSpaceHeld)
      return beginGesture(session, id, { ...pointer, double: event.detail === 2 })
    const drag = startCameraDrag(getToolContext(session, id), pointer, getCameraMove(event))
    cameraDrag = { view: id, button: event.button, drag, last: pointer, hasMoved: false }
  }

  const onMove = (event: MouseEvent): void => {
    const session = getActiveSession()
    if (isMouseLooking()) {
      if (document.pointerLockElement !== pane) return
      const step = { x: event.movementX, y: event.movementY }
      return moveCamera(session, id, (view) => startCameraDrag(getToolContext(session, id), step, 'look')(view, step))
    }
    const owner = cameraDrag?.view ?? getGestureView(session)
    if (owner ? owner !== id : event.target !== pane || event.buttons !== 0) return
    const pointer = getPointer(event)
    if (cameraDrag) {
      const { drag, last } = cameraDrag
      // Until the pointer has really moved, this may be a click.
      cameraDrag.hasMoved ||= Math.hypot(pointer.x - last.x, pointer.y - last.y) >= DRAG_THRESHOLD
      if (!cameraDrag.hasMoved) return
      cameraDrag.last = pointer
      return moveCamera(session, id, (view) => drag(view, { x: pointer.x - last.x, y: pointer.y - last.y }))
    }
    activatePane(id, pane)
    continueGesture(session, pointer)
    handleHover(session, id, pane, pointer)
  }

  const onUp = (event: MouseEvent): void => {
    const session = getActiveSession()
    if (cameraDrag?.view === id && cameraDrag.button === event.button) {
      const isClick = event.button === RIGHT_BUTTON && !cameraDrag.hasMoved && !getGestureView(session) && !hasDialog()
      cameraDrag = null
      if (isClick && !isFlying()) handleRightClick(session, id, pane, getPointer(event))
    } else if (event.button === LEFT_BUTTON && getGestureView(session) === id) {
      continueGesture(session, getPointer(event))
      endGesture(session)
    }
  }

  const onWheel = (event: WheelEvent): void => {
    const session = getActiveSession()
    event.preventDefault()
    markCameraMoved()
    const notches = getWheelNotches(event)
    const pointer = getPointer(event)
    // A touchpad's pinch comes as small turns of the wheel with Ctrl.
    if (pointer.ctrl && Math.abs(notches) >= 0.5 && !hasDialog()) {
      if (pointer.alt) return scaleGrid(notches > 0 ? 2 : 0.5)
      return applyToolResult(session, cycleSelection(getToolContext(session, id), pointer, Math.sign(notches)))
    }
    moveCamera(session, id, (view) => zoomCamera(view, pointer, getZoomNotches(event) * (event.shiftKey ? 3 : 1)))
  }

  const onSessionChange = (session: MapSession): void => {
    const { over } = useCursor.getState()
    cameraDrag = null
    if (over?.view === id) handleHover(session, id, pane, over.pointer)
  }

  pane.addEventListener('focus', () => activatePane(id, pane), { signal })
  pane.addEventListener('mousedown', onDown, { signal })
  pane.addEventListener('wheel', onWheel, { signal, passive: false })
  pane.addEventListener('mouseleave', handleMouseLeave, { signal })
  signal.addEventListener('abort', useContextMenu.subscribe(handleMouseLeave))
  signal.addEventListener(
    'abort',
    useSessions.subscribe(({ active }, previous) => active !== previous.active && onSessionChange(active)),
  )
  addEventListener('mousemove', onMove, { signal })
  addEventListener('mouseup', onUp, { signal })
  addEventListener('blur', () => (cameraDrag = null), { signal })
}

/** Flying with the right button down is no click, even if the mouse stays still. */
export function markCameraMoved(): void {
  if (cameraDrag) cameraDrag.hasMoved = true
}

/** The keys that are held change what the pointer would do. */
export function updateModifiers(keys: Omit<Pointer, keyof Point>): void {
  const session = getActiveSession()
  const { over } = useCursor.getState()
  continueGesture(session, keys)
  if (over) handleHover(session, over.view, paneElements.get(over.view)!, { ...over.pointer, ...keys })
}
