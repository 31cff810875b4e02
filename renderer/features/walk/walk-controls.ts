import type { PlayerInput } from '#shared/features/movement/player.ts'
import { getFlightKeys } from '../../commands/bindings.ts'
import { FLIGHT_DIRECTION_IDS, type FlightDirection } from '../../commands/flight-keys.ts'
import { findKeyCommands, runKeyCommand } from '../../commands/key-commands.ts'
import { getEventShortcut } from '../../commands/shortcut.ts'
import { getActiveSession } from '../../editor/sessions.ts'
import { useApp } from '../../platform/app-state.ts'
import { hasDialog, useDialogs } from '../../platform/dialogs.ts'
import { isInPopup, isTextField } from '../../ui/focus.ts'
import { isWalking } from './walk-state.ts'

/** `up` jumps, and `down` crouches. */
type WalkAction = FlightDirection | 'turnLeft' | 'turnRight' | 'speed'

/** The flight keys take precedence over these. */
const ACTIONS_BY_CODE: Readonly<Record<string, WalkAction>> = {
  Space: 'up',
  KeyC: 'down',
  ControlLeft: 'down',
  ControlRight: 'down',
  ShiftLeft: 'speed',
  ShiftRight: 'speed',
  ArrowUp: 'forward',
  ArrowDown: 'back',
  ArrowLeft: 'turnLeft',
  ArrowRight: 'turnRight',
}

/** The commands whose keys work during a walk. None of them edits the map. */
const ALLOWED_COMMAND_PATTERN = /^(?:(?:walk|lighting|app)\.|view\.(?!frame|menu|mouseLook|uv)|file\.\w+Tab$)/
const RIGHT_BUTTON = 2

function getWalkAction(code: string): WalkAction | undefined {
  const keys = getFlightKeys(useApp.getState().settings)
  return FLIGHT_DIRECTION_IDS.find((direction) => keys[direction] === code) ?? ACTIONS_BY_CODE[code]
}

export interface KeyInput extends Omit<PlayerInput, 'yaw' | 'pitch'> {
  /** 1 turns left, and -1 right. */
  readonly turn: number
}

export function createKeyInput(pressedActions: Iterable<WalkAction>): KeyInput {
  const actions = new Set(pressedActions)
  const getAxis = (positive: WalkAction, negative: WalkAction): number =>
    Number(actions.has(positive)) - Number(actions.has(negative))
  return {
    forward: getAxis('forward', 'back'),
    right: getAxis('right', 'left'),
    turn: getAxis('turnLeft', 'turnRight'),
    isJumpPressed: actions.has('up'),
    isCrouchPressed: actions.has('down'),
    isSpeedPressed: actions.has('speed'),
  }
}

interface WalkListener {
  /** `time` is when the keys changed, on the clock of `performance.now`. */
  readonly onInput: (input: KeyInput, time: number) => void
  readonly onExit: () => void
}

function consumeEvent(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/** Takes the keyboard from the editor until `signal` aborts, except in text fields, menus and dialogs. */
export function captureKeyboard({ onInput, onExit }: WalkListener, signal: AbortSignal): void {
  const actionsByCode = new Map<string, WalkAction>()
  const notifyInput = ({ timeStamp }: Event): void => onInput(createKeyInput(actionsByCode.values()), timeStamp)

  function releaseAllKeys(event: Event): void {
    actionsByCode.clear()
    notifyInput(event)
  }

  function handleKeyDown(event: KeyboardEvent): void {
    if (hasDialog() || isInPopup(event.target) || isTextField(event.target)) return
    // While Command is down, macOS reports no other key's release.
    if (event.key === 'Meta') return releaseAllKeys(event)
    if (event.key === 'Escape') {
      consumeEvent(event)
      return onExit()
    }
    const action = event.metaKey ? undefined : getWalkAction(event.code)
    if (action) {
      consumeEvent(event)
      actionsByCode.set(event.code, action)
      return notifyInput(event)
    }
    const ids = findKeyCommands(getEventShortcut(event), 'other')
    if (ids.length === 0) return
    consumeEvent(event)
    const allowedIds = ids.filter((id) => ALLOWED_COMMAND_PATTERN.test(id))
    if (allowedIds.length > 0) runKeyCommand(allowedIds, event.repeat)
  }

  addEventListener('keydown', handleKeyDown, { signal, capture: true })
  addEventListener('keyup', (event) => actionsByCode.delete(event.code) && notifyInput(event), {
    signal,
    capture: true,
  })
  addEventListener('blur', releaseAllKeys, { signal })
}

/** Locks the pointer to `pane` until `signal` aborts. The pane's own listeners then turn the camera, as in mouse look. */
export function captureMouse(pane: HTMLElement, { onExit }: WalkListener, signal: AbortSignal): void {
  const isLocked = (): boolean => document.pointerLockElement === pane
  // A browser refuses the lock for a second after Esc has released one. A click requests it again.
  const lockPointer = (): void => void pane.requestPointerLock().then(unlockAfterWalk, () => {})

  function unlockPointer(): void {
    if (isLocked()) document.exitPointerLock()
  }

  /** A walk that replaces this one keeps the lock. */
  function unlockAfterWalk(): void {
    if (!isWalking(getActiveSession())) unlockPointer()
  }

  function handleMouseDown(event: MouseEvent): void {
    if (event.target !== pane || hasDialog() || (event.button === RIGHT_BUTTON && !isLocked())) return
    consumeEvent(event)
    pane.focus()
    if (!isLocked()) lockPointer()
  }

  // The browser keeps the Esc that releases the lock from the page.
  function handleLockChange(): void {
    if (!isLocked() && document.hasFocus() && !hasDialog()) onExit()
  }

  addEventListener('mousedown', handleMouseDown, { signal, capture: true })
  addEventListener('wheel', (event) => event.target === pane && consumeEvent(event), {
    signal,
    capture: true,
    passive: false,
  })
  document.addEventListener('pointerlockchange', handleLockChange, { signal })
  signal.addEventListener(
    'abort',
    useDialogs.subscribe(() => hasDialog() && unlockPointer()),
  )
  signal.addEventListener('abort', () => queueMicrotask(unlockAfterWalk))
  lockPointer()
}
