import { findKeyCommands, runKeyCommand, type KeyTarget } from '../commands/key-commands.ts'
import { getEventShortcut, isAltGraphPressed } from '../commands/shortcut.ts'
import { hasContextMenu } from '../editor/context-menu.ts'
import { getActiveSession, hasMap } from '../editor/sessions.ts'
import { getActivePane } from '../editor/views.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { hasDialog } from '../platform/dialogs.ts'
import { editQueue } from '../platform/edit-queue.ts'
import { cancelGesture, getGestureView } from '../tools/current-gesture.ts'
import { isInPopup, isTextField } from '../ui/focus.ts'
import {
  isFlightKey,
  isFlying,
  pressFlightKey,
  releaseFlightKey,
  setFlightBoost,
  stopFlight,
} from '../viewport/flight.ts'
import {
  getModifiers,
  isDraggingCamera,
  markCameraMoved,
  setSpaceHeld,
  updateModifiers,
} from '../viewport/pane-input.ts'

/** Keys by which a focused button, tab or divider is worked. */
const WIDGET_KEYS = /^(?:Left|Right|Up|Down|Home|End|PageUp|PageDown|Enter|Space)$/

const isBlocked = (target: EventTarget | null): boolean => hasDialog() || hasContextMenu() || isInPopup(target)

function getKeyTarget(target: EventTarget | null): KeyTarget {
  if (isTextField(target)) return target.dataset.draft === 'false' ? 'field' : 'edited-field'
  return target instanceof HTMLCanvasElement ? 'uv-editor' : 'other'
}

/** Whether Shift has been down since it boosted a flight. */
let hasBoosted = false

/** Shift with these letters can be a command's key. It then boosts only a flight that is under way. */
function startsFlight(event: KeyboardEvent): boolean {
  const { ctrl, alt, shift } = getModifiers(event)
  if (ctrl || alt || isAltGraphPressed(event)) return false
  if (!isFlightKey(event.code) || !hasMap(getActiveSession()) || useWorkspace.getState().activeView !== '3d')
    return false
  return !shift || hasBoosted || isDraggingCamera() || findKeyCommands(getEventShortcut(event), 'other').length === 0
}

function handleModifiers(event: KeyboardEvent): void {
  setFlightBoost(event.shiftKey)
  hasBoosted = event.shiftKey && (hasBoosted || isFlying())
  if (!/^(?:Alt|Shift|Control|Meta)$/.test(event.key)) return
  // Alt alone would move the focus to the browser's menu.
  if (event.key === 'Alt') event.preventDefault()
  // While Command is down, macOS reports no other key's release.
  if (event.key === 'Meta') stopFlight()
  updateModifiers(getModifiers(event))
}

/** Precedes all controls, so that Esc cancels long work wherever the focus is. */
function handleCancelKey(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || !editQueue.progress.getState() || hasDialog()) return
  event.stopImmediatePropagation()
  editQueue.cancel()
}

function handleKeyDown(event: KeyboardEvent): void {
  const { target } = event
  if (event.defaultPrevented || event.isComposing || isBlocked(target)) return
  handleModifiers(event)
  const session = getActiveSession()
  const shortcut = getEventShortcut(event)
  const isOnView = target === document.body || (target as Element).matches('[role=application], canvas')
  if (target instanceof HTMLSelectElement && !shortcut.startsWith('Ctrl')) return
  if (!isTextField(target) && !isOnView && WIDGET_KEYS.test(shortcut)) return

  const ids = findKeyCommands(shortcut, getKeyTarget(target))
  if (isTextField(target)) {
    // What is typed belongs in the file that is about to be saved.
    if (ids.length > 0 && target.dataset.draft === 'true') target.blur()
  } else if (startsFlight(event)) {
    event.preventDefault()
    markCameraMoved()
    return pressFlightKey(event.code)
  } else if (shortcut === 'Space') return setSpaceHeld(true)
  else if (shortcut === 'Esc' && getGestureView(session)) return cancelGesture(session)

  // The browser's own paste event brings the text without asking for permission.
  if (ids.length === 0 || shortcut === 'Ctrl+V') return
  event.preventDefault()
  runKeyCommand(ids, event.repeat)
}

function handlePaste({ target, clipboardData }: ClipboardEvent): void {
  const ids = findKeyCommands('Ctrl+V', 'other')
  if (ids.length === 0 || isTextField(target) || isBlocked(target)) return
  // A queued cut or copy may still change the clipboard, so the command then reads it in its turn.
  runKeyCommand(ids, false, editQueue.isBusy ? undefined : clipboardData?.getData('text/plain'))
}

function handleKeyUp(event: KeyboardEvent): void {
  handleModifiers(event)
  releaseFlightKey(event.code)
  if (event.code === 'Space') setSpaceHeld(false)
}

export function addKeyboardListeners(): void {
  addEventListener('keydown', handleCancelKey, { capture: true })
  addEventListener('keydown', handleKeyDown)
  addEventListener('keyup', handleKeyUp)
  // A button that was worked with the mouse hands the keys back, or Space would press it again.
  addEventListener('click', ({ target, detail }) => {
    const control = (target as Element).closest(':is([role=toolbar], .pane, .face-panel) :is(button, [type=checkbox])')
    if (detail > 0 && control === document.activeElement && !isBlocked(control)) getActivePane()?.focus()
  })
  addEventListener('paste', handlePaste)
  addEventListener('blur', () => {
    stopFlight()
    setSpaceHeld(false)
  })
}
