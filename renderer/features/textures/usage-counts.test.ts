import { expect, test } from 'vitest'
import { selectObjects } from '#shared/document/selection.ts'
import { createTransaction, type Transaction } from '#shared/document/transaction.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { countTextureUsage } from '#shared/queries/texture-usage.ts'
import { ROOM } from '../../../e2e/room.ts'
import { updateUsageCounts } from './usage-counts.ts'

const doc = readMap(new TextEncoder().encode(ROOM))
const ids = doc.brushes.values().map(({ id }) => id)
const usage = countTextureUsage(doc)

test.for(['other', 'STARTER/PAVING', 'starter/brick'])('follows an edit to %s and its undoing', (texture) => {
  const { doc: after, changed } = setTexture(doc, selectObjects(ids.slice(0, 2)), texture) as Transaction
  const counts = (of) => new Map([...of].map(([key, { faces }]) => [key, faces]))
  const edited = updateUsageCounts(usage, doc, after, new Set(changed))
  expect(counts(edited)).toEqual(counts(countTextureUsage(after)))
  expect(counts(updateUsageCounts(edited, after, doc, new Set(changed)))).toEqual(counts(usage))
})

test('is the same object after an edit that leaves the textures alone', () => {
  const { doc: after } = createTransaction(doc, 'Touch', { brushes: doc.brushes.values() }, selectObjects([]))
  expect(updateUsageCounts(usage, doc, after, new Set(ids))).toBe(usage)
})
