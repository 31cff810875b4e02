import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { waitFor } from '../base/run-task.ts'
import { TaskQueue } from '../base/task-queue.ts'
import { DEFAULT_LAYER } from '../document/group.ts'
import { createSnapshot } from '../document/patch.ts'
import { selectObjects } from '../document/selection.ts'
import { computeBounds } from '../document/solids.ts'
import { createBox } from '../edit/create.ts'
import { deleteObjects } from '../edit/delete.ts'
import { moveObjects } from '../edit/move.ts'
import { encodeRecord, replayRecords } from '../formats/journal/journal-record.ts'
import { serializeToText, SMALL_MAP } from '../testing/map-text.ts'
import { createTestSession } from '../testing/sessions.ts'
import { CANCELLED_EDIT, defineSessionStore } from './map-session.ts'

const moveBrush = (offset) => (state) => moveObjects(state.doc, selectObjects([1]), offset, true)
const getMinimum = (session) => computeBounds(session.getState().doc, [1]).min
const getSelectedIds = (session) => [...session.getState().selection.objects]

/** Wraps `operation` so that it is still running when `dispatch` returns. */
const delay = (operation) =>
  function* (state) {
    yield* waitFor(setImmediate())
    return operation(state)
  }

test('dispatch resolves to the committed transaction, which is one undo step', async () => {
  const session = createTestSession()
  const result = await session.dispatch(moveBrush([16, 0, 0]))
  expect(result).toMatchObject({ label: 'Move', changed: [1] })
  expect(result.doc).toBe(session.getState().doc)
  await session.navigateHistory('undo')
  expect(serializeToText(session.getState().doc)).toBe(SMALL_MAP)
})

test('an operation that breaks an edit rule resolves to the error, and notifies nobody', async () => {
  const session = createTestSession()
  const listener = vi.fn()
  session.subscribe(listener)
  expect((await session.dispatch(moveBrush([1e6, 0, 0]))).error).toContain('outside the world')
  expect(listener).not.toHaveBeenCalled()
})

test('queued operations and undo steps each see the result of the one before', async () => {
  const session = createTestSession()
  void session.dispatch(delay(moveBrush([16, 0, 0])))
  void session.dispatch(moveBrush([0, 16, 0]))
  void session.navigateHistory('undo')
  const last = session.dispatch(moveBrush([0, 0, 16]))
  expect(getMinimum(session)).toEqual([0, 0, 0])
  await last
  expect(getMinimum(session)).toEqual([16, 0, 16])
})

test('a cancelled operation changes nothing', async () => {
  const queue = new TaskQueue(setImmediate)
  const session = createTestSession(SMALL_MAP, queue)
  const state = session.getState()
  const result = session.dispatch(delay(moveBrush([16, 0, 0])))
  queue.cancel()
  expect(await result).toBe(CANCELLED_EDIT)
  expect(session.getState()).toBe(state)
})

test('an operation whose session is disposed before its turn is an error', async () => {
  const session = createTestSession()
  void session.query(() => waitFor(setImmediate()))
  const result = session.dispatch(moveBrush([16, 0, 0]))
  session[Symbol.dispose]()
  expect((await result).error).toContain('closed or reloaded')
})

test('a selection that waits for an edit leaves out what that edit removed', async () => {
  const session = createTestSession()
  void session.dispatch(delay(({ doc }) => deleteObjects(doc, selectObjects([1]))))
  session.select(selectObjects([1, 2]))
  await session.query(() => waitFor(setImmediate()))
  expect(getSelectedIds(session)).toEqual([2])
})

test('undo does not select what has been hidden since', async () => {
  const session = createTestSession()
  session.select(selectObjects([1, 2]))
  await session.dispatch(({ doc, selection }) => moveObjects(doc, selection, [16, 0, 0], true))
  session.updateOverrides(() => ({ hidden: new Set([1]) }))
  await session.navigateHistory('undo')
  expect(getSelectedIds(session)).toEqual([2])
})

test('a locked layer blocks an edit, but not recovered work', async () => {
  const session = createTestSession(SMALL_MAP.replace('{\n', '{\n// brushfire: layer 0 locked "Default Layer"\n'))
  const { doc, changed } = moveBrush([16, 0, 0])(session.getState())
  expect((await session.dispatch(moveBrush([16, 0, 0]))).error).toContain('locked')
  await session.dispatch((state) => replayRecords(state.doc, [encodeRecord(createSnapshot(doc, changed), doc.base)]))
  expect(getMinimum(session)).toEqual([16, 0, 0])
})

test('new objects join the current layer, and a layer that does not exist cannot be current', async () => {
  const session = createTestSession(SMALL_MAP.replace('{\n', '{\n// brushfire: layer 5 "Roof"\n'))
  session.setScope({ currentLayer: 5 })
  await session.dispatch(({ doc }) => createBox(doc, { min: [0, 0, 0], max: [8, 8, 8] }, { texture: 'a', scale: 1 }))
  expect(serializeToText(session.getState().doc)).toContain('// brushfire: in 5')
  session.setScope({ currentLayer: 6 })
  expect(session.getState().currentLayer).toBe(DEFAULT_LAYER)
})

test('sessions of one file share no state', async () => {
  const getCounter = defineSessionStore(() => ({ count: 0 }))
  const [first, second] = [createTestSession(), createTestSession()]
  getCounter(first).setState({ count: 1 })
  await first.dispatch(moveBrush([16, 0, 0]))
  expect([getCounter(first).getState().count, getMinimum(first)]).toEqual([1, [16, 0, 0]])
  expect([getCounter(second).getState().count, getMinimum(second)]).toEqual([0, [0, 0, 0]])
})
