import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { host } from '../../platform/host.ts'
import { getAutosaveErrorStore, startAutosave } from './autosave.ts'

vi.mock('../../platform/host.ts', () => ({ host: { appendJournal: vi.fn(), clearJournal: vi.fn() } }))

const TEXT = formatEntityBlock('worldspawn', formatCube().repeat(3000))
let session
const moveByIds = (ids) => void session.dispatch(({ doc }) => moveObjects(doc, selectObjects(ids), [16, 0, 0], true))
const getSentEntries = () =>
  host.appendJournal.mock.calls.map(([, { record, ...entry }]) => ({ ...entry, size: record.length }))

beforeEach(() => {
  vi.useFakeTimers()
  vi.resetAllMocks()
  session = createTestSession(TEXT)
  startAutosave(session)
})
afterEach(async () => {
  await vi.runAllTimersAsync()
  vi.useRealTimers()
})

test('edits that never pause are stored all the same', async () => {
  for (let count = 0; count < 20; count++) {
    moveByIds([1])
    await vi.advanceTimersByTimeAsync(50)
  }
  expect(getSentEntries().length).toBeGreaterThanOrEqual(4)
})

test('a large edit goes in parts, and a small one after the next save stays small', async () => {
  moveByIds(getAllObjectIds(session.getState().doc))
  await vi.advanceTimersByTimeAsync(500)
  getFileStore(session).setState({ savedRevision: session.getState().history.revision })
  await vi.advanceTimersByTimeAsync(0)
  expect(host.clearJournal).toHaveBeenCalledOnce()
  moveByIds([1])
  await vi.advanceTimersByTimeAsync(500)
  expect(getSentEntries()).toMatchObject([{ part: 0, parts: 2 }, { part: 1 }, { parts: 1, complete: false }])
  expect(getSentEntries()[2].size).toBeLessThan(2000)
})

test('an autosave that hangs is shown, and after its failure everything is sent again', async () => {
  const hanging = Promise.withResolvers()
  moveByIds([1])
  await vi.advanceTimersByTimeAsync(500)
  host.appendJournal.mockReturnValueOnce(hanging.promise)
  moveByIds([2])
  await vi.advanceTimersByTimeAsync(11_000)
  expect(getAutosaveErrorStore(session).getState()).toContain('does not answer')
  hanging.reject(new Error('The disk is full.'))
  await vi.advanceTimersByTimeAsync(3000)
  expect(getSentEntries().map(({ complete }) => complete)).toEqual([true, false, true])
  expect(getAutosaveErrorStore(session).getState()).toBeNull()
})
