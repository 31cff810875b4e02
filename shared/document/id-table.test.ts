import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { forAll } from '../testing/for-all.ts'
import { IdTable } from './id-table.ts'

const arbitraryId = fc.constantFrom(0, 1, 2, 254, 255, 256, 257, 511, 512, 70_000)
const arbitraryChange = fc.array(fc.tuple(arbitraryId, fc.option(fc.nat(3), { nil: undefined })))

test('every version of a table keeps agreeing with its own copy of a Map', async () => {
  await forAll([fc.array(arbitraryChange)], (changes) => {
    const versions = [[new IdTable(), new Map()]]
    for (const change of changes) {
      const [table, model] = versions.at(-1)
      versions.push([
        table.with(
          change.map(([id]) => id),
          change.map(([, value]) => value),
        ),
        new Map([...model, ...change]),
      ])
    }
    for (const [table, model] of versions) {
      const held = [...model].filter(([, value]) => value !== undefined).toSorted(([a], [b]) => a - b)
      expect([table.size, table.values()]).toEqual([held.length, held.map(([, value]) => value)])
      expect([...model.keys(), 9999].map((id) => table.get(id))).toEqual([...model.values(), undefined])
    }
  })
})
