import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getFaces } from '../../document/brush.ts'
import { arbitraryVector } from '../../geometry/testing/solids.ts'
import { createRotation } from '../../geometry/transforms.ts'
import { forAll } from '../../testing/for-all.ts'
import { diffLines, roundTripMap, serializeToText } from '../../testing/map-text.ts'
import {
  createWorld,
  CUBE,
  expectValidEdit,
  formatBoxBrush,
  getChangedBrushes,
  getCreatedBounds,
  getSideRef,
  getTextureNames,
  getTotalVolume,
  getVertices,
  parsePoint,
  parsePoints,
  selectIds,
  SIDE_NAMES,
} from '../../testing/modelling.ts'
import { getFaceTexel, roundNumbers } from '../../testing/texels.ts'
import { copyAsText, pasteText } from '../copy/clipboard.ts'
import { transformObjects } from '../transform.ts'
import { collectHandles } from './handles.ts'
import { addVertex, moveVertices, removeVertices, snapVertices, weldVertices } from './vertices.ts'

const ONE = createWorld(CUBE)
const PAIR = createWorld(CUBE, formatBoxBrush('64 0 0', '128 64 64'))
const TOP = parsePoints('0 0 64', '64 0 64', '64 64 64', '0 64 64')
const getHandlePositions = (doc) => collectHandles(doc, selectIds(1), 'vertex').map(({ position }) => position)

test('brushes share the handles where they meet', () => {
  expect(['vertex', 'edge', 'face'].map((kind) => collectHandles(PAIR, selectIds(1, 2), kind).length)).toEqual([
    12, 20, 11,
  ])
})

test('a shared corner moves in every selected brush, also when it is found a little off', () => {
  const moved = expectValidEdit(
    PAIR,
    moveVertices(PAIR, selectIds(1, 2), parsePoints('64.01 0 63.99'), [0, 0, 16], false),
  )
  expect(getCreatedBounds(moved)).toEqual(['0 0 0 to 64 64 80', '64 0 0 to 128 64 80'])
  expect(getTextureNames(moved.doc.brushes.get(1))).toEqual([...SIDE_NAMES, 'top'])
  expect(moveVertices(PAIR, selectIds(2), parsePoints('64 0 64'), [0, 0, 16], false).changed).toEqual([2])
})

test('a face that moves whole changes only the numbers of its line that must change', () => {
  const { added } = diffLines(
    serializeToText(ONE),
    serializeToText(moveVertices(ONE, selectIds(1), TOP, [0, 0, 16], false).doc),
  )
  expect(added).toEqual([expect.stringMatching(/^\( 64\.0 0\.0 80 \).* top /)])
})

test.each(['510', '220'])('%s: with lock, corners keep their texels', (dialect) => {
  const doc = createWorld(formatBoxBrush('0 0 0', '64 64 64', { dialect }))
  const moved = expectValidEdit(doc, moveVertices(doc, selectIds(1), TOP, [16, 8, 32], true))
  for (const name of ['top', 'east', 'north']) {
    const texel = (map, at) => roundNumbers(getFaceTexel(map, getSideRef(1, name), parsePoint(at)))
    expect(texel(moved.doc, '80 72 96')).toEqual(texel(doc, '64 64 64'))
  }
})

test.each([
  [parsePoints('64 64 64'), [-40, -40, -40], /dent/],
  [TOP, [0, 0, -64], /no volume/],
  [TOP, [0, 0, -80], /inside out/],
  [TOP, [0, 0, 16384], /outside the world/],
])('moving %j by %j is refused', (positions, offset, reason) => {
  expect(moveVertices(ONE, selectIds(1), positions, offset, false).error).toMatch(reason)
})

test('a bend too slight for the compiler to tell from flat is refused', () => {
  const doc = createWorld(formatBoxBrush('-512 -512 -64', '512 512 0'))
  expect(moveVertices(doc, selectIds(1), parsePoints('-512 -512 0'), [0, 0, 1], false).error).toMatch(/one plane/)
})

test('moving an edge onto another makes a wedge, and welding a face makes a pyramid', () => {
  const wedge = getChangedBrushes(
    expectValidEdit(ONE, moveVertices(ONE, selectIds(1), TOP.slice(0, 2), [0, 64, 0], false)),
  )
  const pyramid = getChangedBrushes(expectValidEdit(ONE, weldVertices(ONE, selectIds(1), TOP, [32, 32, 64])))
  expect([wedge[0].faceCount, getTextureNames(pyramid[0])]).toEqual([5, SIDE_NAMES.slice(0, 5)])
  expect(roundNumbers([getTotalVolume(wedge), getTotalVolume(pyramid)])).toEqual(
    roundNumbers([64 ** 3 / 2, 64 ** 3 / 3]),
  )
})

test('a vertex is pulled out of the brushes that it starts on', () => {
  const added = expectValidEdit(PAIR, addVertex(PAIR, selectIds(1, 2), [32, 32, 64], [32, 32, 96]))
  expect(getChangedBrushes(added).map(getTextureNames)).toEqual([[...SIDE_NAMES, 'top', 'top', 'top']])
  expect(addVertex(PAIR, selectIds(1), [32, 32, 64], [32, 32, 60]).error).toMatch(/stand out/)
})

test('removing a vertex or an edge leaves every face on an unchanged plane as it was (fault 12)', () => {
  const before = getFaces(ONE.brushes.get(1))
  const [chipped] = getChangedBrushes(expectValidEdit(ONE, removeVertices(ONE, selectIds(1), [TOP[0]])))
  expect(getFaces(chipped).filter(({ source }) => source)).toEqual(before)
  const [wedge] = getChangedBrushes(expectValidEdit(ONE, removeVertices(ONE, selectIds(1), TOP.slice(0, 2))))
  expect(getFaces(wedge).filter(({ source }) => source)).toEqual([0, 1, 3, 4].map((face) => before[face]))
  expect(getTextureNames(wedge)).toEqual(['west', 'east', 'south', 'north', 'bottom'])
  expect(removeVertices(ONE, selectIds(1), TOP).error).toMatch(/no volume/)
})

test('edited vertices stay on the grid through any number of saves (fault 14)', () =>
  forAll([fc.array(fc.tuple(fc.nat(), arbitraryVector(40)), { minLength: 3, maxLength: 6 })], (moves) => {
    let doc = createWorld(formatBoxBrush('9000 -7000 3000', '9128 -6872 3128'))
    for (const [pick, offset] of moves) {
      const corners = getHandlePositions(doc)
      doc = roundTripMap(moveVertices(doc, selectIds(1), [corners[pick % corners.length]], offset, true).doc ?? doc)
      expect(getVertices(doc.brushes.get(1)).filter((vertex) => !vertex.every(Number.isInteger))).toEqual([])
    }
    expect(serializeToText(roundTripMap(doc))).toBe(serializeToText(doc))
  }))

test('saving and pasting never snap; only the edit does (fault 15)', () => {
  const { doc } = transformObjects(ONE, selectIds(1), createRotation([0, 0, 0], [1, 2, 3], 20), true, 'Rotate')
  const pasted = roundTripMap(pasteText(doc, copyAsText(doc, selectIds(1))).doc)
  const vertices = getVertices(doc.brushes.get(1))
  expect(pasted.brushes.values().map(getVertices)).toEqual([vertices, vertices])
  const snapped = expectValidEdit(doc, snapVertices(doc, selectIds(1), getHandlePositions(doc), 8))
  expect(getHandlePositions(snapped.doc).filter((corner) => corner.some((value) => value % 8 !== 0))).toEqual([])
  expect(snapVertices(snapped.doc, selectIds(1), getHandlePositions(snapped.doc), 8).changed).toEqual([])
})
