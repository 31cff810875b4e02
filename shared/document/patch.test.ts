import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { forAll } from '../testing/for-all.ts'
import { getMapContent, parseMapText, roundTripMap, serializeToText, SMALL_MAP } from '../testing/map-text.ts'
import { applyPatch, createSnapshot, getPatchedIds } from './patch.ts'

const START = parseMapText(SMALL_MAP)
const OWNERS = [0, 3, 6]

/** Gives brushes, old and new, to entities, or with `null` removes them. */
const arbitraryOwners = fc.uniqueArray(
  fc.tuple(fc.constantFrom(1, 2, 4, 5, 8, 9, 300), fc.constantFrom(...OWNERS, null)),
  {
    selector: ([id]) => id,
  },
)

const createOwnerPatch = (owners) => ({
  brushes: owners
    .filter(([, entity]) => entity !== null)
    .map(([id, entity]) => ({ ...(START.brushes.get(id) ?? { ...START.brushes.get(1), source: null }), id, entity })),
  entities: [],
  removed: owners.filter(([, entity]) => entity === null).map(([id]) => id),
})

test('each entity lists exactly its brushes, in order of id, and no id is given out twice', async () => {
  await forAll([fc.array(arbitraryOwners, { maxLength: 4 })], (changes) => {
    const patches = changes.map(createOwnerPatch)
    const doc = patches.reduce(applyPatch, START)
    for (const owner of OWNERS) {
      const ids = doc.brushes
        .values()
        .filter(({ entity }) => entity === owner)
        .map(({ id }) => id)
      expect(doc.members.get(owner)).toEqual(ids.length ? ids : undefined)
    }
    expect(doc.nextId).toBe(Math.max(7, ...patches.flatMap(({ brushes }) => brushes.map(({ id }) => id))) + 1)
    expect(getMapContent(roundTripMap(doc))).toEqual(getMapContent(doc))
  })
})

test('a snapshot takes a patch back, and the first document never changes', async () => {
  await forAll([arbitraryOwners], (owners) => {
    const patch = createOwnerPatch(owners)
    expect(serializeToText(applyPatch(applyPatch(START, patch), createSnapshot(START, getPatchedIds(patch))))).toBe(
      SMALL_MAP,
    )
    expect(serializeToText(START)).toBe(SMALL_MAP)
  })
})
