import { beforeEach, expect, test, vi } from 'vitest'
import { settingsSchema } from '#shared/protocol/settings.ts'
import { getActiveSession } from '../editor/sessions.ts'
import { getView, updateView } from '../editor/views.ts'
import { useApp } from '../platform/app-state.ts'
import { getToolContext } from '../tools/tool-context.ts'
import { startCameraDrag } from './camera-drag.ts'
import { pressFlightKey, releaseFlightKey, setFlightBoost } from './flight.ts'
import { getWheelNotches, getZoomNotches } from './wheel.ts'

vi.mock('../platform/host.ts', () => ({ host: {}, bridge: {} }))

const session = getActiveSession()
const setSettings = (change) => useApp.setState({ settings: settingsSchema.parse(change) })
const closeToPoint = (point) => point.map((value) => expect.closeTo(value))

beforeEach(() => {
  updateView(session, '3d', { camera: { kind: '3d', eye: [0, 0, 0], yaw: 0, pitch: 0 } })
  vi.useFakeTimers({ toFake: ['performance'] })
  vi.stubGlobal('requestAnimationFrame', () => 0)
  return () => vi.useRealTimers()
})

test.each([
  [{}, false, 24],
  [{ flightSpeed: 2000 }, false, 100],
  [{ flightSpeed: 2000 }, true, 350],
])('with %o, and boost %s, a twentieth of a second flies %i units', (settings, isBoosting, distance) => {
  setSettings(settings)
  setFlightBoost(isBoosting)
  pressFlightKey('KeyW')
  vi.advanceTimersByTime(50)
  releaseFlightKey('KeyW')
  expect(getView(session, '3d').camera).toMatchObject({ eye: closeToPoint([distance, 0, 0]) })
})

test.each([
  [{}, 2],
  [{ wheelSpeed: 2.5 }, 5],
  [{ invertWheel: true }, -2],
  [{ wheelSpeed: 0.5, invertWheel: true }, -1],
])('with %o, two notches away zoom in by %i, and still count as two for other uses', (settings, expected) => {
  setSettings(settings)
  const event = { deltaX: 0, deltaY: -200, shiftKey: false } as WheelEvent
  expect([getZoomNotches(event), getWheelNotches(event)]).toEqual([expected, 2])
})

/** The camera after a drag of 40 pixels to the right and 20 down. */
function dragCamera(id, move, settings) {
  setSettings(settings)
  const context = getToolContext(session, id)
  return startCameraDrag(context, { x: 250, y: 175 }, move)(context.view, { x: 40, y: 20 })
}

test('inverted panning takes a 2D camera along with the mouse', () => {
  updateView(session, 'top', { camera: { ...getView(session, 'top').camera, centre: [0, 0, 0], zoom: 2 } as never })
  expect(dragCamera('top', 'pan', {})).toMatchObject({ centre: closeToPoint([-20, 10, 0]) })
  expect(dragCamera('top', 'look', { invertPan: true })).toMatchObject({ centre: closeToPoint([20, -10, 0]) })
})

test('in 3D, inverted panning reverses a pan and leaves looking alone', () => {
  const { eye } = dragCamera('3d', 'pan', {}) as { eye: readonly number[] }
  expect(eye[2]).toBeGreaterThan(0)
  expect(dragCamera('3d', 'pan', { invertPan: true })).toMatchObject({ eye: closeToPoint(eye.map((value) => -value)) })
  expect(dragCamera('3d', 'look', { invertPan: true })).toMatchObject({ yaw: -10, pitch: -5 })
})
