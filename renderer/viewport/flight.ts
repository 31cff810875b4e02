import { addScaled, normalize, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import { getFlightKeys } from '../commands/bindings.ts'
import { FLIGHT_DIRECTION_IDS, type FlightDirection } from '../commands/flight-keys.ts'
import { getCameraBasis, type Camera3D, type CameraBasis } from '../editor/view.ts'
import { getActiveSession } from '../editor/sessions.ts'
import { getView, moveCamera } from '../editor/views.ts'
import { useApp } from '../platform/app-state.ts'

const BOOST_FACTOR = 3.5
/** Limits the distance that the camera moves in one slow frame. */
const MAX_STEP_MS = 100

const DIRECTION_VECTORS: Readonly<Record<FlightDirection, (basis: CameraBasis) => readonly [Vec3, number]>> = {
  forward: ({ forward }) => [forward, 1],
  back: ({ forward }) => [forward, -1],
  right: ({ right }) => [right, 1],
  left: ({ right }) => [right, -1],
  up: () => [[0, 0, 1], 1],
  down: () => [[0, 0, 1], -1],
}

/** By the keys' codes. */
const pressedKeys = new Map<string, FlightDirection>()
let isBoosting = false
let lastTime = 0
let frame = 0

function getFlightDirection(code: string): FlightDirection | undefined {
  const keys = getFlightKeys(useApp.getState().settings)
  return FLIGHT_DIRECTION_IDS.find((direction) => keys[direction] === code)
}

export const isFlightKey = (code: string): boolean => getFlightDirection(code) !== undefined
export const isFlying = (): boolean => pressedKeys.size > 0

function advanceFlight(): void {
  const now = performance.now()
  const seconds = Math.min(now - lastTime, MAX_STEP_MS) / 1000
  lastTime = now
  if (!isFlying()) return
  const session = getActiveSession()
  const camera = getView(session, '3d').camera as Camera3D
  const basis = getCameraBasis(camera)
  const direction = pressedKeys
    .values()
    .reduce((sum, pressed) => addScaled(sum, ...DIRECTION_VECTORS[pressed](basis)), ZERO)
  const distance = seconds * useApp.getState().settings.flightSpeed * (isBoosting ? BOOST_FACTOR : 1)
  moveCamera(session, '3d', () => ({ ...camera, eye: addScaled(camera.eye, normalize(direction), distance) }))
}

function runFlightFrame(): void {
  advanceFlight()
  frame = isFlying() ? requestAnimationFrame(runFlightFrame) : 0
}

export function pressFlightKey(code: string): void {
  advanceFlight()
  pressedKeys.set(code, getFlightDirection(code)!)
  frame ||= requestAnimationFrame(runFlightFrame)
}

export function releaseFlightKey(code: string): void {
  if (!pressedKeys.has(code)) return
  advanceFlight()
  pressedKeys.delete(code)
}

export function setFlightBoost(isEnabled: boolean): void {
  isBoosting = isEnabled
}

export const stopFlight = (): void => pressedKeys.clear()
