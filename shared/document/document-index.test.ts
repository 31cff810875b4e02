import { expect, test } from 'vitest'
import { runToCompletion } from '../base/task.ts'
import { arbitraryEdits, replayEdits } from '../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../testing/arbitrary-maps.ts'
import { forAll } from '../testing/for-all.ts'
import { parseMapText } from '../testing/map-text.ts'
import { buildDocumentIndexTask, updateDocumentIndex } from './document-index.ts'

const describeSpace = ({ index, invalidBrushes }) => ({
  boxes: new Map(index.findNear([]).map((id) => [id, index.getSolid(id).box])),
  invalidBrushes,
})

test("following each transaction's ids gives the space that a fresh start gives", async () => {
  await forAll(
    [arbitraryMap(), arbitraryEdits],
    ({ text }, edits) => {
      const start = parseMapText(text)
      const space = runToCompletion(buildDocumentIndexTask(start))
      for (const { transaction } of replayEdits(start, edits)) {
        updateDocumentIndex(space, transaction.doc, transaction.changed)
        expect(describeSpace(space)).toEqual(describeSpace(runToCompletion(buildDocumentIndexTask(transaction.doc))))
      }
    },
    50,
  )
})
