import { expect, test } from 'vitest'
import { getFace } from '../document/brush.ts'
import { selectObjects } from '../document/selection.ts'
import { add, scale } from '../geometry/vec3.ts'
import { formatArchAndPipe } from '../testing/arch-and-pipe.ts'
import { forAll } from '../testing/for-all.ts'
import { formatCube, formatEntityBlock, parseMapText, serializeToText, SMALL_MAP } from '../testing/map-text.ts'
import {
  arbitraryDecimal,
  arbitraryRamp,
  arbitraryTriple,
  computeTexelDrifts,
  expectNightfireAxes,
  getAllFaceRefs,
  getFaceByRef,
  roundTripResult,
  selectAllObjects,
} from '../testing/texels.ts'
import { moveObjects } from './move.ts'

const arbitraryOffset = arbitraryTriple(arbitraryDecimal(-4000, 4000))

test('with lock, every vertex keeps its texel', () =>
  forAll([arbitraryRamp(), arbitraryOffset], (doc, offset) => {
    const after = roundTripResult(moveObjects(doc, selectAllObjects(doc), offset, true))
    expect(Math.max(...computeTexelDrifts(doc, after, (point) => add(point, offset)))).toBeLessThan(1e-6)
  }))

test('without lock, textures that are aligned to the world stay there', () =>
  forAll([arbitraryRamp(), arbitraryOffset], (doc, offset) => {
    const after = roundTripResult(moveObjects(doc, selectAllObjects(doc), offset, false))
    expect(Math.max(...computeTexelDrifts(doc, after, (point) => point))).toBe(0)
  }))

test('decimals that are moved there and back are written as they were', () =>
  forAll([arbitraryOffset], (offset) => {
    const doc = parseMapText(formatEntityBlock('worldspawn', formatCube(177.043, 'wall 3.3 0 0 0.5 1')))
    const there = moveObjects(doc, selectAllObjects(doc), offset, true)
    expect(serializeToText(moveObjects(there.doc, there.selection, scale(offset, -1), true).doc)).toBe(
      serializeToText(doc),
    )
  }))

test('only the selection changes, and no move changes nothing', () => {
  const doc = parseMapText(SMALL_MAP)
  expect(moveObjects(doc, selectObjects([2, 6]), [0, 0, 8], true).changed).toEqual([6, 2])
  expect(moveObjects(doc, selectAllObjects(doc), [0, 0, 0], true).doc).toBe(doc)
})

test("another editor's skewed axes are squared, and keep their texels", () => {
  const doc = parseMapText(
    formatEntityBlock('worldspawn', formatCube(0, 'a [ 1 0.5 0.2 0 ] [ 0.3 -1 1 0 ] 45 1 1 0 m [ 16 0 ]')),
  )
  const after = roundTripResult(moveObjects(doc, selectAllObjects(doc), [8, 0, 0], true))
  expectNightfireAxes(after)
  expect(Math.max(...computeTexelDrifts(doc, after, (point) => add(point, [8, 0, 0])))).toBeLessThan(1e-6)
  expect(getAllFaceRefs(after).map((ref) => getFaceByRef(after, ref).material)).toEqual(Array(6).fill('m'))
})

test('dust in an axis stays out of the shift', () => {
  const text = formatArchAndPipe('220').replaceAll('[ 0 0 -1 0 ]', '[ -4.37114e-8 0 -1 0 ]')
  const doc = parseMapText(text)
  const moved = moveObjects(doc, selectObjects([17]), [480, 0, 0], true).doc
  expect(getFace(moved.brushes.get(17), 0).projection).toMatchObject({ s: { shift: -480 }, t: { shift: 0 } })
})
