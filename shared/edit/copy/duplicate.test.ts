import { expect, test } from 'vitest'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { computeBounds } from '../../document/solids.ts'
import {
  diffLines,
  formatCube,
  formatEntityBlock,
  getMapContent,
  parseMapText,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { duplicateObjects } from './duplicate.ts'

const doc = parseMapText(SMALL_MAP)
const duplicateIds = (...ids) => duplicateObjects(doc, selectObjects(ids), [0, 0, 64], true)
const getBrushCounts = ({ doc: edited }) => getMapContent(edited).map(({ brushes }) => brushes.length)

test('the copy is moved and selected, and the original is untouched', () => {
  const { doc: edited, selection, changed } = duplicateIds(1)
  expect([changed, [...selection.objects]]).toEqual([[8], [8]])
  expect(computeBounds(edited, [8])).toEqual({ min: [0, 0, 64], max: [64, 64, 128] })
  expect(diffLines(SMALL_MAP, serializeToText(edited))).toMatchObject({ removed: [], added: { length: 8 } })
})

test('part of a brush entity stays in it, and a whole one becomes another', () => {
  expect(getBrushCounts(duplicateIds(4))).toEqual([2, 3, 0, 0])
  expect(getBrushCounts(duplicateIds(4, 5))).toEqual([2, 2, 0, 0, 2])
})

test('a point entity keeps its keys, at a new origin', () => {
  expect(serializeToText(duplicateIds(6).doc)).toBe(
    SMALL_MAP + formatEntityBlock('light', '"origin" "0 0 192"\n"style" "1"\n'),
  )
})

test('copies keep the order of the file, whatever the order of the clicks', () => {
  expect(serializeToText(duplicateIds(7, 6, 5, 4, 2, 1).doc)).toBe(serializeToText(duplicateIds(1, 2, 4, 5, 6, 7).doc))
})

test('comments are not copied', () => {
  const commented = parseMapText(formatEntityBlock('worldspawn', formatCube().replace('{', '{ // Brush 0')))
  expect(
    serializeToText(duplicateObjects(commented, selectObjects([1]), [8, 0, 0], true).doc).match(/Brush 0/g),
  ).toHaveLength(1)
})

test('duplicating nothing changes nothing', () => {
  expect(duplicateObjects(doc, EMPTY_SELECTION, [8, 0, 0], true).doc).toBe(doc)
})
