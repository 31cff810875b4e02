import { setImmediate } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { waitFor } from '#shared/base/run-task.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { settingsSchema } from '#shared/protocol/settings.ts'
import { SMALL_MAP } from '#shared/testing/map-text.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { findKeyCommands, runKeyCommand } from '../commands/key-commands.ts'
import { addSession, removeSession, showSession, useSessions } from '../editor/sessions.ts'
import { useApp } from '../platform/app-state.ts'
import { dismissDialog, hasDialog } from '../platform/dialogs.ts'
import { editQueue } from '../platform/edit-queue.ts'
import { useNotices } from '../platform/notices.ts'
import './features.ts'

vi.mock('../platform/host.ts', () => ({}))

let session

function openSession() {
  const opened = createTestSession(SMALL_MAP, editQueue)
  addSession(opened)
  showSession(opened)
  return opened
}

beforeEach(() => {
  vi.stubGlobal('scheduler', { postTask: () => setImmediate() })
  useApp.setState({ settings: settingsSchema.parse({ keymap: 'hammer' }) })
  session = openSession()
})
afterEach(() => {
  dismissDialog()
  useSessions.getState().sessions.forEach((open) => removeSession(open))
})

const pressKey = (shortcut, isRepeat = false) => runKeyCommand(findKeyCommands(shortcut, 'other'), isRepeat)
const pressKeys = (...shortcuts) => shortcuts.forEach((shortcut) => pressKey(shortcut))
const getBrushX = (map = session) => computeBounds(map.getState().doc, [1]).min[0]
const startLongWork = () => void editQueue.enqueue('Long', () => waitFor(setImmediate()))
const waitUntilIdle = () => new Promise((resolve) => editQueue.runWhenIdle(resolve))

test('a key runs its command before the handler returns', () => {
  pressKeys('Ctrl+A', 'Right')
  expect(getBrushX()).toBe(16)
})

test('keys pressed during long work run after it, each on the result of the one before', async () => {
  startLongWork()
  pressKeys('Ctrl+A', 'Right', 'Right', 'Ctrl+Z', 'Right')
  expect(getBrushX()).toBe(0)
  await waitUntilIdle()
  expect(getBrushX()).toBe(32)
})

test('auto-repeats do not queue, and Cancel drops the keys that did', async () => {
  pressKey('Ctrl+A')
  startLongWork()
  pressKey('Right', true)
  await waitUntilIdle()
  startLongWork()
  pressKey('Right')
  editQueue.cancel()
  await waitUntilIdle()
  expect(getBrushX()).toBe(0)
})

test('a queued key applies to the tab that is shown when its turn comes', async () => {
  const other = openSession()
  startLongWork()
  pressKeys('Ctrl+Tab', 'Ctrl+A', 'Right')
  await waitUntilIdle()
  expect([getBrushX(), getBrushX(other)]).toEqual([16, 0])
})

test('a queued key does not act behind a dialog that an earlier key opened', async () => {
  startLongWork()
  pressKeys('Ctrl+A', 'Ctrl+M', 'Right')
  await waitUntilIdle()
  expect([hasDialog(), getBrushX()]).toEqual([true, 0])
})

test('the key of a disabled command says what the command needs', () => {
  pressKey('Ctrl+M')
  expect(useNotices.getState().notice.text).toBe('Transform: Select objects first.')
})

test.each([
  ['Ctrl+S', 'edited-field', ['file.save']],
  ['Ctrl+Z', 'edited-field', []],
  ['Ctrl+Z', 'field', ['edit.undo']],
  ['Delete', 'field', []],
  ['Delete', 'uv-editor', []],
  ['Delete', 'other', ['edit.delete']],
])('%s with the focus on %s may run %j', (shortcut, target, expected) => {
  expect(findKeyCommands(shortcut, target)).toEqual(expected)
})
