import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getGroupAncestors, getGroupId, getGroupTree } from '../../document/group-tree.ts'
import { createGroup } from '../../document/group.ts'
import { EMPTY_SELECTION, selectFaces, selectObjects } from '../../document/selection.ts'
import { createTransaction } from '../../document/transaction.ts'
import { createBrushEntity, moveToWorld } from '../../edit/entities/brush-entities.ts'
import { setTexture } from '../../edit/faces/face-fields.ts'
import { createGroupPatch } from '../../edit/groups/group-patch.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { forAll } from '../../testing/for-all.ts'
import { FACE_ENDS, parseMapText, roundTripMap, serializeToText, SMALL_MAP } from '../../testing/map-text.ts'
import { applyEditSequence, canonicalizeMap, simulateResave } from '../merge/testing/sides.ts'
import { compareMapsTask } from './comparison.ts'
import { revertChanges } from './revert.ts'

/** Reverts the first change until there is none, as a mapper would in the panel. */
function revertOneByOne(before, after) {
  const comparison = runToCompletion(compareMapsTask(before, after))
  for (let left = comparison.changes.size * 2 + 4; comparison.changes.size > 0; left--) {
    expect(left).toBeGreaterThan(0)
    const { doc, restored } = revertChanges(comparison, comparison.list().slice(0, 1))
    for (const [earlier, later] of restored) comparison.matches.pair(earlier, later)
    runToCompletion(comparison.update(doc))
  }
  return comparison.after
}

const revertAll = (before, after) => {
  const comparison = runToCompletion(compareMapsTask(before, after))
  return revertChanges(comparison, comparison.list())
}

test("reverting every change gives the open map's bytes again, and another file's meaning", () =>
  forAll(
    [arbitraryEdits],
    (edits) => {
      const start = parseMapText(SMALL_MAP)
      // These set a scale that differs from the old one by less than rounding does.
      const visible = edits.filter(({ kind, choice }) => kind !== 'scale' || choice !== 1)
      const doc = replayEdits(start, visible).at(-1)?.transaction.doc ?? start
      // An object that was pasted where it had been deleted is no change, and stays at the end of the file.
      if (edits.every(({ kind }) => kind !== 'paste'))
        expect(serializeToText(revertAll(start, doc).doc)).toBe(SMALL_MAP)
      for (const reverted of [
        revertOneByOne(start, doc),
        revertOneByOne(start, roundTripMap(doc)),
        revertAll(start, roundTripMap(doc)).doc,
      ]) {
        expect(canonicalizeMap(roundTripMap(reverted))).toEqual(canonicalizeMap(start))
      }
    },
    200,
  ))

test.each([
  (doc) => createBrushEntity(doc, selectObjects([1, 4, 5]), 'func_wall'),
  (doc) => moveToWorld(doc, selectObjects([4, 5])),
])('brushes go back to their entities (%#)', (edit) => {
  const start = parseMapText(SMALL_MAP)
  expect(serializeToText(revertOneByOne(start, applyEditSequence(start, edit)))).toBe(SMALL_MAP)
  expect(canonicalizeMap(revertOneByOne(start, roundTripMap(applyEditSequence(start, edit))))).toEqual(
    canonicalizeMap(start),
  )
})

test("a face from another editor's file changes only the field that differs", () => {
  const start = parseMapText(SMALL_MAP)
  const painted = roundTripMap(
    applyEditSequence(start, (doc) => setTexture(doc, selectFaces([{ brush: 1, face: 2 }]), 'roof')),
  )
  expect(serializeToText(revertAll(parseMapText(simulateResave(start)), painted).doc)).toBe(SMALL_MAP)
})

test('a brush brings back the group that it was in', () => {
  const start = parseMapText(SMALL_MAP)
  const change = { put: [createGroup(1, 'group', 'Tower')], moves: new Map([[1, 1]]) }
  const comparison = runToCompletion(
    compareMapsTask(
      roundTripMap(createTransaction(start, '', createGroupPatch(start, change), EMPTY_SELECTION).doc),
      start,
    ),
  )
  const doc = roundTripMap(
    revertChanges(
      comparison,
      comparison.list().filter(({ object }) => object === 'brush'),
    ).doc,
  )
  expect(getGroupAncestors(getGroupTree(doc), getGroupId(doc, 1))[0].name).toBe('Tower')
})

test('brushes of another dialect, and text that the encoding lacks, are refused', () => {
  const doc = parseMapText(SMALL_MAP)
  const valve = SMALL_MAP.replaceAll(FACE_ENDS[510], FACE_ENDS[220].replace('wall', 'other'))
  expect(revertAll(parseMapText(valve), doc).error).toContain('Valve 220')
  expect(revertAll(parseMapText(`\xef\xbb\xbf${SMALL_MAP.replace('"100"', '"\xd0\xb6"')}`), doc).error).toContain(
    'has no "ж"',
  )
})
