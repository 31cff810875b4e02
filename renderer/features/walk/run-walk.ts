import { toDisposable } from '#shared/base/store.ts'
import { CollisionWorld } from '#shared/features/movement/collision-world.ts'
import { getEye, type Stance } from '#shared/features/movement/player.ts'
import { Walk } from '#shared/features/movement/walk.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { distance, equal, type Vec3 } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { showGuides } from '../../editor/guides.ts'
import { isActive, useSessions } from '../../editor/sessions.ts'
import type { Camera3D } from '../../editor/view.ts'
import { getView, moveCamera, paneElements } from '../../editor/views.ts'
import { useCursor, useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { cancelGesture } from '../../tools/current-gesture.ts'
import { stopFlight } from '../../viewport/flight.ts'
import { captureKeyboard, captureMouse, createKeyInput, type KeyInput } from './walk-controls.ts'
import { getWalkStore } from './walk-state.ts'

/** Of a longer pause between two frames, as in a hidden window, only this much is simulated. */
const MAX_FRAME_MS = 2000
/** In degrees per second, for the arrow keys. */
const TURN_SPEED = 140
/** A smaller movement of the eye draws no frame. */
const MIN_EYE_MOVEMENT = 1e-3

export const getCamera = (session: MapSession): Camera3D => getView(session, '3d').camera as Camera3D

export function createCollisionWorld(session: MapSession): CollisionWorld {
  const { doc, space } = session.getState()
  return new CollisionWorld(doc, space.index)
}

/** Drives the 3D camera by `walk` until Esc, a change of tab, or a command that moves the camera. */
export function runWalk(
  session: MapSession,
  world: CollisionWorld,
  start: Stance,
  angles: Pick<Camera3D, 'yaw' | 'pitch'>,
): void {
  const walk = new Walk(world, start)
  const store = getWalkStore(session)
  const abortController = new AbortController()
  const { signal } = abortController
  let keys = createKeyInput([])
  let simulatedTime = performance.now()
  let displayedEye = getEye(world, start)
  let frameId = 0

  const isCameraAttached = (): boolean => equal(getCamera(session).eye, displayedEye)

  function displayEye(eye: Vec3, yaw: number): void {
    if (distance(eye, displayedEye) < MIN_EYE_MOVEMENT && yaw === getCamera(session).yaw) return
    displayedEye = eye
    moveCamera(session, '3d', () => ({ ...getCamera(session), eye, yaw }))
  }

  function stop(): void {
    if (signal.aborted) return
    abortController.abort()
    cancelAnimationFrame(frameId)
    if (isCameraAttached()) displayEye(getEye(walk.world, walk.player), getCamera(session).yaw)
    store.setState({ activeWalk: null, position: null })
    showGuides(session, 'walk', [{ tone: 'camera', lines: walk.getPath(), isDirected: true, is2DOnly: true }])
  }

  function advanceTo(time: number): void {
    if (!isCameraAttached()) return stop()
    if (session.getState().doc !== walk.world.doc && !walk.setWorld(createCollisionWorld(session))) {
      showNotice('info', 'The walk ended: the changed map has no room for the player here.')
      return stop()
    }
    const seconds = Math.min(Math.max(0, time - simulatedTime), MAX_FRAME_MS) / 1000
    simulatedTime = Math.max(simulatedTime, time)
    const camera = getCamera(session)
    const yaw = camera.yaw + keys.turn * TURN_SPEED * seconds
    const { teleportYaw, hasFallenOut } = walk.advance(seconds, { ...keys, yaw, pitch: camera.pitch })
    if (hasFallenOut) showNotice('info', 'The player fell out of the map, and is back at the start of the walk.')
    displayEye(walk.getSmoothedEye(), teleportYaw ?? yaw)
    const position = snapPoint(walk.player.origin, 1)
    if (!equal(position, store.getState().position!)) store.setState({ position })
  }

  function runFrame(): void {
    frameId = requestAnimationFrame(runFrame)
    advanceTo(performance.now())
  }

  function handleInput(nextKeys: KeyInput, time: number): void {
    advanceTo(time)
    keys = nextKeys
  }

  const pane = paneElements.get('3d')!
  cancelGesture(session)
  stopFlight()
  useCursor.setState({ over: null, position: null })
  useWorkspace.setState(({ maximisedView }) => ({ activeView: '3d', maximisedView: maximisedView && '3d' }))
  pane.focus()
  moveCamera(session, '3d', () => ({ kind: '3d', eye: displayedEye, yaw: angles.yaw, pitch: angles.pitch }))
  showGuides(session, 'walk', [])
  store.setState({ activeWalk: toDisposable(stop), position: snapPoint(start.origin, 1) })
  const listener = { onInput: handleInput, onExit: stop }
  captureKeyboard(listener, signal)
  captureMouse(pane, listener, signal)
  signal.addEventListener(
    'abort',
    useSessions.subscribe(() => isActive(session) || stop()),
  )
  frameId = requestAnimationFrame(runFrame)
}
