import { expect, test } from 'vitest'
import { deleteObjects } from '../edit/delete.ts'
import { arbitraryEdits, replayEdits } from '../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../testing/arbitrary-maps.ts'
import { forAll } from '../testing/for-all.ts'
import { parseMapText, serializeToText, SMALL_MAP } from '../testing/map-text.ts'
import { applyHistoryEntries, createHistory, getTimeline, recordTransaction } from './history.ts'
import { selectObjects } from './selection.ts'

test('undo and redo restore the bytes, the selection and the revision of every step', async () => {
  await forAll(
    [arbitraryMap(), arbitraryEdits],
    ({ text }, edits) => {
      let doc = parseMapText(text)
      let history = createHistory()
      const steps = replayEdits(doc, edits).map(({ doc: before, selection, transaction }) => {
        const { label } = transaction
        const undo = [label, serializeToText(before), selection, history.revision]
        history = recordTransaction(history, before, selection, transaction)
        doc = transaction.doc
        return { undo, redo: [label, serializeToText(doc), transaction.selection, history.revision] }
      })
      for (const direction of ['undo', 'redo', 'undo']) {
        for (const step of direction === 'undo' ? steps.toReversed() : steps) {
          const { history: next, transaction } = applyHistoryEntries(history, doc, direction)
          history = next
          doc = transaction.doc
          expect([transaction.label, serializeToText(doc), transaction.selection, history.revision]).toEqual(
            step[direction],
          )
        }
        expect(applyHistoryEntries(history, doc, direction)).toBeNull()
      }
      expect(serializeToText(doc)).toBe(text)
    },
    50,
  )
})

test('an edit after an undo drops the redo, and is a revision of its own', () => {
  const doc = parseMapText(SMALL_MAP)
  const selection = selectObjects([1])
  const deleted = deleteObjects(doc, selection)
  const first = recordTransaction(createHistory(), doc, selection, deleted)
  const second = recordTransaction(applyHistoryEntries(first, deleted.doc, 'undo').history, doc, selection, deleted)
  expect(applyHistoryEntries(second, deleted.doc, 'redo')).toBeNull()
  expect(second.revision).not.toBe(first.revision)
})

test('a leap reaches any moment of the timeline, and names the ids that differ', async () => {
  await forAll(
    [arbitraryMap(), arbitraryEdits],
    ({ text }, edits) => {
      let doc = parseMapText(text)
      let history = createHistory()
      const texts = [serializeToText(doc)]
      const expected = [{ label: undefined, revision: history.revision }]
      for (const { doc: before, selection, transaction } of replayEdits(doc, edits)) {
        history = recordTransaction(history, before, selection, transaction)
        doc = transaction.doc
        texts.push(serializeToText(doc))
        expected.push({ label: transaction.label, revision: history.revision })
      }
      for (const goal of [0, texts.length - 1, texts.length >> 1]) {
        const { moments, now } = getTimeline(history)
        expect(moments).toEqual(expected)
        if (goal === now) continue
        const { history: next, transaction } = applyHistoryEntries(
          history,
          doc,
          goal < now ? 'undo' : 'redo',
          Math.abs(goal - now),
        )
        expect([serializeToText(transaction.doc), getTimeline(next).now]).toEqual([texts[goal], goal])
        expect(transaction.changed).toEqual(expect.arrayContaining(doc.brushes.diffIds(transaction.doc.brushes)))
        history = next
        doc = transaction.doc
      }
    },
    30,
  )
})
