import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { selectObjects } from '../document/selection.ts'
import { moveObjects } from '../edit/move.ts'
import { arbitraryEdits, replayEdits } from '../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../testing/arbitrary-maps.ts'
import { formatCube, formatEntityBlock, parseMapText, serializeToText } from '../testing/map-text.ts'
import { createTestSession } from '../testing/sessions.ts'
import { applyReplicaUpdate, createReplicaUpdates } from './replica.ts'

const updateReplica = (replica, previous, doc) =>
  createReplicaUpdates(previous, doc).reduce(
    (result, update) => applyReplicaUpdate(result, structuredClone(update)),
    replica,
  )

/** The writer takes comments and spelling from the base, which a replica lacks. */
const serializeReplica = (replica, { base }) => serializeToText({ ...replica, base })

test('a replica serializes like the document after each edit, undo and redo', async () => {
  const property = fc.asyncProperty(arbitraryMap(), arbitraryEdits, async ({ text }, edits) => {
    const session = createTestSession(text)
    let replica, previous
    function expectSameText() {
      const { doc } = session.getState()
      replica = updateReplica(replica, previous, doc)
      previous = doc
      expect(serializeReplica(replica, doc)).toBe(serializeToText(doc))
      expect(replica.dialect).toBe(doc.dialect)
    }
    expectSameText()
    for (const edit of edits) {
      await session.dispatch(({ doc }) => replayEdits(doc, [edit])[0]?.transaction ?? { error: 'No change' })
      expectSameText()
    }
    for (const direction of ['undo', 'undo', 'redo', 'undo', 'undo', 'redo']) {
      await session.navigateHistory(direction, direction === 'undo' ? 2 : 1)
      expectSameText()
    }
  })
  await fc.assert(property, { seed: 510, numRuns: 40 })
})

test('a large map is sent in parts, and an edit sends only the changed brush', () => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube().repeat(3000)))
  expect([...createReplicaUpdates(undefined, doc)]).toHaveLength(2)
  const replica = updateReplica(undefined, undefined, doc)
  const moved = moveObjects(doc, selectObjects([7]), [16, 0, 0], true).doc
  const updated = updateReplica(replica, doc, moved)
  expect(updated.brushes.diffIds(replica.brushes)).toEqual([7])
  expect(updated.definitions).toBe(replica.definitions)
  expect(serializeReplica(updated, doc) === serializeToText(moved)).toBe(true)
})
