import { expect, test } from 'vitest'
import { changeFaceField, setTexture } from '../edit/faces/face-fields.ts'
import { setSurfaceFlag } from '../edit/faces/flags.ts'
import { createRectangle, formatPrism, formatWorld } from '../testing/arch-and-pipe.ts'
import { parseMapText } from '../testing/map-text.ts'
import {
  buildSpatialIndex,
  createBlockMap,
  createPrismMap,
  FRONT,
  getFixedSize,
  getUnknownSize,
  roundTripResult,
  selectFaceRefs,
} from '../testing/texels.ts'
import { findSeams } from './seams.ts'

const NEXT = { brush: 2, face: 0 }
const WALL = [createRectangle(0, 0, 64, 64), createRectangle(64, 0, 128, 40)]
const withField = (doc, ref, field, value) =>
  roundTripResult(changeFaceField(doc, selectFaceRefs(ref), field, () => value))
const findBrushSeams = (doc, size = getFixedSize, options) => findSeams(doc, buildSpatialIndex(doc), 1, size, options)

test('boxes that are aligned to the world have no seams, unless corners count', () => {
  expect(findBrushSeams(createPrismMap('510', ...WALL))).toEqual([])
  expect(findBrushSeams(createBlockMap(), getFixedSize, { corners: true }).length).toBeGreaterThan(4)
})

test('a step shows along the part of the edge that is shared', () => {
  expect(findBrushSeams(withField(createPrismMap('quake', ...WALL), NEXT, 'shiftS', 5))).toEqual([
    {
      segment: [
        [64, 0, 0],
        [64, 0, 40],
      ],
      faces: [FRONT, NEXT],
    },
  ])
})

test.each([
  ['shiftS', 256, getFixedSize, 0],
  ['shiftS', 64, getFixedSize, 1],
  ['shiftS', 0.1, getFixedSize, 0],
  ['shiftS', 64, getUnknownSize, 0],
  ['shiftS', 0.5, getUnknownSize, 1],
  ['scaleT', 2, getUnknownSize, 1],
])('%s of %d, case %#', (field, value, size, count) => {
  expect(findBrushSeams(withField(createPrismMap('510', ...WALL), NEXT, field, value), size)).toHaveLength(count)
})

test('rows that miss each other at a corner count', () => {
  expect(findBrushSeams(withField(createBlockMap(), FRONT, 'shiftT', 5)).map(({ faces }) => faces[1].face)).toEqual([
    3, 5,
  ])
})

test('other textures, undrawn faces and covered parts do not count', () => {
  const doc = withField(createPrismMap('510', ...WALL), NEXT, 'shiftS', 5)
  expect(findBrushSeams(roundTripResult(setTexture(doc, selectFaceRefs(NEXT), 'other')))).toEqual([])
  expect(findBrushSeams(roundTripResult(setSurfaceFlag(doc, selectFaceRefs(NEXT), 'noDraw', true)))).toEqual([])
  const skirting = formatPrism('510', createRectangle(0, 0, 128, 16), -4, 0, 'other')
  const covered = parseMapText(
    formatWorld('510', ...WALL.map((outline) => formatPrism('510', outline, 0, 32)), skirting),
  )
  expect(findBrushSeams(withField(covered, NEXT, 'shiftS', 5)).map(({ segment }) => segment)).toEqual([
    [
      [64, 0, 16],
      [64, 0, 40],
    ],
  ])
})
