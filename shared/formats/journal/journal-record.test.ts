import { readFileSync } from 'node:fs'
import { decode, decodeMulti, encode } from '@msgpack/msgpack'
import { expect, test } from 'vitest'
import { createSnapshot } from '../../document/patch.ts'
import { getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  decodeLatin1,
  formatCube,
  formatEntityBlock,
  parseMapText,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { readMap } from '../map/read-map.ts'
import { encodeRecord, replayRecords, splitPatch } from './journal-record.ts'

const readFixture = (name) => readFileSync(new URL(`testing/journal-1/${name}`, import.meta.url))

test('records replayed on the reopened base save the bytes that the edits would have saved', async () => {
  await forAll(
    [arbitraryMap(), arbitraryEdits],
    ({ text }, edits) => {
      const transactions = replayEdits(parseMapText(text), edits).map(({ transaction }) => transaction)
      const records = transactions.map(({ doc, changed }) => encodeRecord(createSnapshot(doc, changed), doc.base))
      expect(serializeToText(replayRecords(parseMapText(text), records).doc)).toBe(
        transactions.length ? serializeToText(transactions.at(-1).doc) : text,
      )
    },
    60,
  )
})

test('a large edit is cut into small parts, which replay as one record', () => {
  const base = parseMapText(
    formatEntityBlock('worldspawn') + formatEntityBlock('func_wall', formatCube(), formatCube(99)).repeat(3000),
  )
  const { doc, changed } = duplicateObjects(base, selectObjects(getAllObjectIds(base)), [16, 0, 0], true)
  const parts = splitPatch(createSnapshot(doc, changed)).map((part) => encodeRecord(part, doc.base))
  expect(Math.max(...parts.map(({ length }) => length))).toBeLessThan(4 * 2 ** 20)
  expect(serializeToText(replayRecords(base, [Buffer.concat(parts)]).doc) === serializeToText(doc)).toBe(true)
})

// Mappers' disks hold records like these. If this fails, add a version and a migration; never renew the fixture.
test('version 1 records still replay', () => {
  const records = [...decodeMulti(readFixture('records.bin'))]
  expect(serializeToText(replayRecords(readMap(readFixture('base.map')), records).doc)).toBe(
    decodeLatin1(readFixture('restored.map')),
  )
})

test('a record of a newer version is refused', () => {
  const doc = parseMapText(SMALL_MAP)
  const record = encode({ ...decode(encodeRecord(createSnapshot(doc, [1]), doc.base)), version: 2 })
  expect(() => replayRecords(doc, [record])).toThrow('newer Brushfire')
})
