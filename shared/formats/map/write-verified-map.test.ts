import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { changeFaces } from '../../document/brush.ts'
import { withProperty } from '../../document/entity.ts'
import { applyPatch } from '../../document/patch.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText, SMALL_MAP } from '../../testing/map-text.ts'
import { writeMap, writeMapTask } from './write-map.ts'
import { writeVerifiedMapTask } from './write-verified-map.ts'

// These go past the edits' own refusals, as a faulty operation would.
const withFaces = (doc, ids, change) =>
  applyPatch(doc, {
    brushes: changeFaces(
      ids.map((id) => doc.brushes.get(id)),
      change,
    ),
  })
const withKey = (doc, id, key, value) => applyPatch(doc, { entities: [withProperty(doc.entities.get(id), key, value)] })

test('whatever the edits make passes, in any dialect and layout', async () => {
  await forAll(
    [arbitraryMap(), arbitraryEdits],
    ({ text }, edits) => {
      for (const { transaction } of replayEdits(parseMapText(text), edits)) {
        expect(runToCompletion(writeVerifiedMapTask(transaction.doc))).toEqual(writeMap(transaction.doc))
      }
    },
    200,
  )
})

const doc = parseMapText(SMALL_MAP)
const halfLife = parseMapText(formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[220])))

test.each([
  ['a quote in a value', withKey(doc, 6, 'style', 'a"b'), 'would not open again'],
  ['a value that reads as two keys', withKey(doc, 7, 'a', 'b" "c" "d'), 'The text of entity 3 (light)'],
  [
    'a value that reads as another entity',
    withKey(doc, 6, 'style', '1"\n}\n{\n"a" "b'),
    'The text of entity 2 (light)',
  ],
  ['a name that loses its quotes', withFaces(doc, [5], (face) => ({ ...face, texture: '"a"' })), 'Brush 1 of entity 1'],
  ['a material that the dialect lacks', withFaces(halfLife, [1], (face) => ({ ...face, material: 'm' })), 'Brush 0'],
  [
    'a number that is none',
    withFaces(doc, [1], (face) => ({ ...face, extras: [0, Infinity, 0] })),
    'cannot be written',
  ],
])('%s stops the save', (_, faulty, message) => {
  expect(() => runToCompletion(writeVerifiedMapTask(faulty))).toThrow(message)
})

test('only what was formatted is read back', () => {
  const large = parseMapText(
    formatEntityBlock('worldspawn', formatCube().repeat(500)) + formatEntityBlock('light').repeat(500),
  )
  const edited = withFaces(large, [250], (face) => ({ ...face, texture: 'other' }))
  const spans = runToCompletion(writeMapTask(edited)).formatted.flatMap((entity) => entity.spans)
  expect(spans.reduce((size, [start, end]) => size + end - start, 0)).toBeLessThan(2 * formatCube().length)
})

test('a large save pauses often', () => {
  const large = parseMapText(formatEntityBlock('worldspawn', formatCube().repeat(1000)))
  const ids = large.brushes.values().map(({ id }) => id)
  const progress = [...writeVerifiedMapTask(withFaces(large, ids, (face) => ({ ...face, texture: 'other' })))]
  expect(progress.length).toBeGreaterThan(8)
  expect(progress).toEqual(progress.toSorted((a, b) => a - b))
})
