import { expect, test, vi } from 'vitest'
import { getFileStore } from '../../editor/map-file.ts'
import { getActiveSession } from '../../editor/sessions.ts'
import { getCameras, updateView } from '../../editor/views.ts'
import { host } from '../../platform/host.ts'
import { persistCameras } from './cameras.ts'

vi.mock('../../platform/host.ts', () => ({ host: { saveCameras: vi.fn(async () => {}) }, bridge: {} }))

test('a pending camera change is stored on beforeunload and on disposal, but not for an untitled map', () => {
  const events = new EventTarget()
  vi.stubGlobal('addEventListener', events.addEventListener.bind(events))
  vi.stubGlobal('removeEventListener', events.removeEventListener.bind(events))
  const session = getActiveSession()
  const setYaw = (yaw) => updateView(session, '3d', { camera: { kind: '3d', eye: [0, 0, 0], yaw, pitch: 0 } })
  const { saveCameras } = vi.mocked(host)
  const persistence = persistCameras(session)
  setYaw(10)
  events.dispatchEvent(new Event('beforeunload'))
  getFileStore(session).setState({ file: { handle: 'room' } as never })
  setYaw(20)
  expect(saveCameras).not.toHaveBeenCalled()
  events.dispatchEvent(new Event('beforeunload'))
  expect(saveCameras).toHaveBeenCalledExactlyOnceWith(session.id, getCameras(session))
  setYaw(30)
  persistence[Symbol.dispose]()
  expect(saveCameras.mock.calls.map(([, cameras]) => cameras['3d'].yaw)).toEqual([20, 30])
})
