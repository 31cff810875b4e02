import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { EMPTY_SELECTION, selectFaces } from '../../document/selection.ts'
import { findSeams } from '../../queries/seams.ts'
import { VisibleAreaQuery } from '../../queries/visible-area.ts'
import { createRectangle, formatArchAndPipe, formatPrism, formatWorld, PIPE } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { DIALECT_IDS, parseMapText } from '../../testing/map-text.ts'
import {
  buildSpatialIndex,
  createPrismMap,
  getFaceByRef,
  getFixedSize,
  getTexelGradients,
  getUnknownSize,
  roundNumbers,
  roundTripResult,
  selectAllObjects,
} from '../../testing/texels.ts'
import { findChainSeams, measureSeam } from '../../testing/seam-measure.ts'
import { arbitraryRing } from '../../testing/wraps.ts'
import { closeSeam } from './close-seam.ts'
import { changeFaceField } from './face-fields.ts'
import { fixSeams } from './fix-seams.ts'
import { wrapChain } from './wrap.ts'

const fixSelection = (doc, selection, start?) =>
  fixSeams(doc, selection, new VisibleAreaQuery(doc, buildSpatialIndex(doc)), getFixedSize, start)

const shiftFaces = (doc, refs, texels) =>
  changeFaceField(doc, selectFaces(refs), 'shiftS', (shift) => shift + texels).doc

const getFronts = (count) => Array.from({ length: count }, (_, index) => ({ brush: index + 1, face: 0 }))

/** Five wall brushes in a row, of unequal height. */
const createWallRow = () =>
  createPrismMap(
    '220',
    ...[0, 1, 2, 3, 4].map((index) => createRectangle(index * 40, 0, index * 40 + 40, 50 + index * 7)),
  )

test('a random ring keeps its start, and has one seam at most', () =>
  forAll(
    [arbitraryRing(DIALECT_IDS), fc.nat()],
    ({ doc, refs }, choice) => {
      const start = refs[choice % refs.length]
      const result = fixSelection(shiftFaces(doc, [refs[1]], 9), selectFaces(refs), start)
      const fixed = roundTripResult(result)
      expect(getFaceByRef(fixed, start).projection.s.shift).toBe(start === refs[1] ? 9 : 0)
      const isClosed = measureSeam(doc, refs[0], refs.at(-1)) !== null
      const seams = findChainSeams(fixed, refs).filter(
        (index) => measureSeam(fixed, refs.at(index - 1), refs[index]) > 0.25,
      )
      expect(seams.length).toBeLessThanOrEqual(Number(isClosed))
      expect(result.remainingSeamCount).toBe(seams.length)
    },
    40,
  ))

test('the seam of a pipe falls opposite the start, or on the edge that another brush partly covers', () => {
  const text = formatArchAndPipe()
  const selection = selectFaces(PIPE.outside)
  const fixed = fixSelection(parseMapText(text), selection, PIPE.outside[0]).doc
  expect(findChainSeams(fixed, PIPE.outside).map((index) => index === 6 || index === 7)).toEqual([true])

  expect(fixSelection(fixed, selection, PIPE.outside[0]).changed).toEqual([])

  const bracket = formatPrism('510', createRectangle(316, 140, 324, 160), 0, 100)
  const covered = parseMapText(text.replace(/\}\n$/, `${bracket}}\n`))
  for (const doc of [covered, wrapChain(covered, selection, PIPE.outside).doc])
    expect(findChainSeams(fixSelection(doc, selection, PIPE.outside[0]).doc, PIPE.outside)).toEqual([3])
})

test('without a start, the smaller part moves; other textures and seamless faces keep their numbers', () => {
  const fronts = getFronts(5)
  const doc = shiftFaces(shiftFaces(createWallRow(), [fronts[0]], 20), [fronts[3]], 128)
  const result = fixSelection(doc, selectFaces(fronts))
  expect(result.changed).toEqual([1])
  expect(findChainSeams(result.doc, fronts)).toEqual([])

  const brushes = ['a', 'b'].map((texture, index) =>
    formatPrism('220', createRectangle(index * 40, 0, index * 40 + 40, 50), 0, 32, texture),
  )
  const mixed = shiftFaces(parseMapText(formatWorld('220', ...brushes)), [fronts[1]], 5)
  expect(fixSelection(mixed, selectFaces(getFronts(2)), fronts[0]).changed).toEqual([])
})

test('a start outside the selection leads, and the walls of a whole brush stay upright', () => {
  const fronts = getFronts(5)
  const result = fixSelection(shiftFaces(createWallRow(), [fronts[0]], 20), selectFaces(fronts.slice(1)), fronts[0])
  expect(fronts.map((ref) => getFaceByRef(result.doc, ref).projection.s.shift)).toEqual([20, 20, 20, 20, 20])

  const slab = createPrismMap('510', createRectangle(10, 3, 400, 20))
  for (const face of [0, 4]) {
    const { doc } = fixSelection(slab, selectAllObjects(slab), { brush: 1, face })
    for (const wall of [0, 1, 3, 5])
      expect(roundNumbers(getTexelGradients(doc, { brush: 1, face: wall })[1])).toEqual([0, 0, -1])
  }
})

test('a slope that one projection covers is restored to it', () => {
  const doc = createPrismMap(
    '220',
    createRectangle(0, 0, 40, 40),
    [
      [40, 0],
      [80, 0],
      [80, 60],
      [40, 40],
    ],
    createRectangle(80, 0, 120, 60),
  )
  const tops = [1, 2, 3].map((brush) => ({ brush, face: 4 }))
  const result = fixSelection(shiftFaces(doc, [tops[1]], 9), selectFaces(tops), tops[0])
  expect(result.changed).toEqual([2])
  expect(getFaceByRef(result.doc, tops[1]).projection).toEqual(getFaceByRef(doc, tops[1]).projection)
})

function closeSeamBetween(doc, [first, second], { isEditable = () => true, ...options } = {}) {
  const index = buildSpatialIndex(doc)
  const { segment } = findSeams(doc, index, first.brush, getFixedSize).find(
    ({ faces }) => faces[0].face === first.face && faces[1].brush === second.brush && faces[1].face === second.face,
  )
  const context = {
    index: index.withFilter(isEditable),
    visibleArea: new VisibleAreaQuery(doc, index),
    getSize: getFixedSize,
  }
  return closeSeam(doc, EMPTY_SELECTION, { segment, faces: [first, second] }, { ...context, ...options })
}

test('closing a seam moves the smaller island, unless that is locked or has the fixed face', () => {
  const fronts = getFronts(5)
  const doc = shiftFaces(createWallRow(), fronts.slice(0, 2), 21)
  const pair = [fronts[2], fronts[1]]
  const getShifts = (options?) => {
    const closed = roundTripResult(closeSeamBetween(doc, pair, options))
    return fronts.map((ref) => getFaceByRef(closed, ref).projection.s.shift)
  }
  expect(getShifts()).toEqual([0, 0, 0, 0, 0])
  expect(getShifts({ fixedFace: fronts[1] })).toEqual([21, 21, 21, 21, 21])
  expect(getShifts({ isEditable: (id) => id !== 2 })).toEqual([21, 21, 21, 21, 21])
  expect(closeSeamBetween(doc, pair, { isEditable: () => false }).error).toContain('locked')
})

test("closing a pipe's last seam stretches it to whole repeats", () => {
  const { doc } = wrapChain(parseMapText(formatArchAndPipe()), EMPTY_SELECTION, PIPE.outside)
  const pair = [PIPE.outside[0], PIPE.outside[11]]
  const result = closeSeamBetween(doc, pair)
  expect(findChainSeams(roundTripResult(result), PIPE.outside)).toEqual([])
  expect(result.warning).toContain('12 faces')
  expect(closeSeamBetween(doc, pair, { getSize: getUnknownSize }).needsSize).toBe('starter/metal')
})
