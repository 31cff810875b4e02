import { readFileSync, writeFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { runToCompletion } from '#shared/base/task.ts'
import { applyHistoryEntries, createHistory, recordTransaction } from '#shared/document/history.ts'
import { createSnapshot } from '#shared/document/patch.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import { clipBrushes } from '#shared/edit/brushes/clip.ts'
import { hollowBrushes, mergeBrushes } from '#shared/edit/brushes/csg.ts'
import { encodeRecord, replayRecords } from '#shared/formats/journal/journal-record.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { writeVerifiedMapTask } from '#shared/formats/map/write-verified-map.ts'
import { arbitraryEdits, replayEdits } from '#shared/testing/arbitrary-edits.ts'
import { encodeLatin1, getMapContent, serializeToText, SMALL_MAP } from '#shared/testing/map-text.ts'
import { createJournalEntry } from '../testing/host-client.ts'
import { createTestHost } from '../testing/test-host.ts'

const OPERATIONS = 10_000
const MAX_OBJECTS = 24
const ORIGINAL = `// caf\xe9\n${SMALL_MAP.replaceAll('\n{\n(', '\n// a brush\n{\n(')}// the end`.replaceAll(
  '\n',
  '\r\n',
)

function reshapeBrushes(doc, { mask, choice }) {
  const objects = getAllObjectIds(doc)
  const selection = selectObjects(objects.filter((_, index) => index === mask % objects.length || index === choice))
  const slope = [
    [0, 0, mask / 7],
    [64, 0, choice],
    [0, 64, 3],
  ]
  if (choice < 6) return clipBrushes(doc, selection, slope, 'both')
  return choice < 8 ? mergeBrushes(doc, selection) : hollowBrushes(doc, selection, 4)
}

function createRandomEdit(doc, roll, edit) {
  if (getAllObjectIds(doc).length > MAX_OBJECTS) return replayEdits(doc, [{ ...edit, kind: 'delete' }])[0]?.transaction
  return roll < 40 ? reshapeBrushes(doc, edit) : replayEdits(doc, [edit])[0]?.transaction
}

test('10,000 edits, undos and saves keep file and journal true, and undo leads back to the first bytes', async () => {
  const { path, pageWithMap } = createTestHost()
  writeFileSync(path, encodeLatin1(ORIGINAL))
  const { api, map, handle, bytes } = await pageWithMap()
  let doc = readMap(bytes)
  let history = createHistory()
  const pending = new Set()

  function advance(transaction, next) {
    doc = transaction.doc
    history = next
    for (const id of transaction.changed) pending.add(id)
    return true
  }
  function timeTravel(direction) {
    const step = applyHistoryEntries(history, doc, direction)
    return step !== null && advance(step.transaction, step.history)
  }
  function edit(result) {
    return result?.changed?.length > 0 && advance(result, recordTransaction(history, doc, EMPTY_SELECTION, result))
  }
  async function autosave() {
    await api.appendJournal(map, {
      ...createJournalEntry(''),
      record: encodeRecord(createSnapshot(doc, pending), doc.base),
    })
    pending.clear()
    return true
  }
  async function save() {
    expect(await api.saveMap(map, handle, runToCompletion(writeVerifiedMapTask(doc)), false)).toBe('saved')
    await api.clearJournal(map)
    const reopened = readMap(readFileSync(path))
    expect([reopened.dialect, getMapContent(reopened)]).toEqual([doc.dialect, getMapContent(doc)])
    return true
  }

  const seed = Number(process.env.PROPERTY_SEED ?? 510)
  const rolls = await fc.sample(fc.tuple(fc.nat(99), arbitraryEdits), { seed, numRuns: OPERATIONS * 2, unbiased: true })
  let done = 0
  // Refused edits, and undos with nothing to undo, do not count.
  for (const [roll, [choice]] of rolls) {
    if (roll === 0) done += await save()
    else if (roll === 1) await autosave()
    else if (roll < 30) done += timeTravel(roll < 22 ? 'undo' : 'redo')
    else done += edit(createRandomEdit(doc, roll, choice))
    if (done === OPERATIONS) break
  }
  expect(done).toBe(OPERATIONS)
  await save()
  const last = readFileSync(path, 'latin1')
  await autosave()

  while (timeTravel('undo'));
  await api.saveMap(map, handle, runToCompletion(writeVerifiedMapTask(doc)), false)
  expect(readFileSync(path, 'latin1')).toBe(ORIGINAL)

  await api.releaseMap(map)
  const restored = await api.restoreRecovery((await api.listRecoveries())[0].id)
  expect(serializeToText(replayRecords(readMap(restored.bytes), restored.records).doc)).toBe(last)
})
