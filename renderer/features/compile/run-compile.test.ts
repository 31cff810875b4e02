import { beforeEach, expect, test, vi } from 'vitest'
import { watchStores } from '#shared/base/store.ts'
import { formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { host } from '../../platform/host.ts'
import { showNotice } from '../../platform/notices.ts'
import { COMPILE_COMMANDS } from './commands.ts'
import { getCompileStore } from './compile-state.ts'
import { watchCompile } from './compile-subscription.ts'
import { handleCompileEvent, runCompile } from './run-compile.ts'

vi.mock('../../platform/host.ts', () => ({
  host: { startCompile: vi.fn(), cancelCompile: vi.fn(async () => {}) },
  subscribeToHostEvent: vi.fn(),
}))
vi.mock('../../platform/app-state.ts', () => ({
  useApp: { getState: () => ({ settings: { compile: { profile: 'fast' } } }) },
}))
vi.mock('../../platform/notices.ts', async (importOriginal) => ({ ...(await importOriginal()), showNotice: vi.fn() }))
vi.mock('../../commands/workspace-commands.ts', () => ({ createDockCommand: vi.fn() }))
vi.mock('./compile-setup.tsx', () => ({}))

const createSession = () => createTestSession(formatEntityBlock('worldspawn', formatCube()))
function finishRun(session) {
  const result = { outcome: 'done', message: 'Compiled.', pointfile: null, portals: null }
  handleCompileEvent(session, { kind: 'compile', run: host.startCompile.mock.lastCall[0].run, result })
}

beforeEach(() => void vi.clearAllMocks())

test('Cancel Compile is enabled exactly while its map compiles', async () => {
  const session = createSession()
  const states = []
  using _ = watchStores(
    () => COMPILE_COMMANDS['compile.cancel'].enabled(session),
    (isEnabled) => states.push(isEnabled),
  )
  await runCompile(session)
  finishRun(session)
  expect(states).toEqual([false, true, false])
})

test('the result for a hidden tab names its map', async () => {
  const session = createSession()
  getFileStore(session).setState({ name: 'dm_hidden.map' })
  await runCompile(session)
  finishRun(session)
  expect(showNotice).toHaveBeenCalledExactlyOnceWith('info', 'dm_hidden.map: Compiled.')
})

test('closing a map cancels its compile and no other', async () => {
  const [closed, other] = [createSession(), createSession()]
  closed.disposables.use(watchCompile(closed))
  await runCompile(closed)
  await runCompile(other)
  closed[Symbol.dispose]()
  expect(host.cancelCompile).toHaveBeenCalledExactlyOnceWith(closed.id)
  expect(getCompileStore(other).getState().running).not.toBeNull()
})
