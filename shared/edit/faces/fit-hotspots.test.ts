import { expect, test } from 'vitest'
import { createRectangle } from '../../testing/arch-and-pipe.ts'
import { DIALECT_IDS } from '../../testing/map-text.ts'
import {
  createBlockMap,
  createPrismMap,
  FRONT,
  getTexelGradients,
  getTexelRange,
  getUnknownSize,
  isMirrored,
  roundNumbers,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
} from '../../testing/texels.ts'
import { fitToHotspots } from './fit-hotspots.ts'

const createHotspot = (x, y, width, height, more) => ({ x, y, width, height, mayTurn: false, tiles: false, ...more })
const SHEET = [
  createHotspot(0, 0, 256, 16, { tiles: true, mayTurn: true }),
  createHotspot(0, 32, 32, 32),
  createHotspot(128, 32, 128, 128),
  createHotspot(0, 64, 100, 50, { mayTurn: true }),
]
const getSheetSize = () => ({ width: 256, height: 256 })
const fitFrontFace = (doc, hotspots = SHEET, scale) =>
  roundTripResult(fitToHotspots(doc, selectFaceRefs(FRONT), () => hotspots, getSheetSize, scale))

test.each([
  ['a small square', createRectangle(3, 5, 33, 35), [0, 32, 32, 64]],
  ['a large square', createRectangle(3, 5, 143, 135), [128, 32, 256, 160]],
  ['a panel', createRectangle(3, 5, 99, 53), [0, 64, 100, 114]],
  ['a tall panel', createRectangle(3, 5, 51, 101), [0, 64, 100, 114]],
  [
    'a slanted panel',
    [
      [0, 0],
      [80, 60],
      [50, 100],
      [-30, 40],
    ],
    [0, 64, 100, 114],
  ],
  ['a long beam', createRectangle(0, 0, 1000, 8), [0, 0, 2000, 16]],
  ['a post', createRectangle(0, 0, 16, 400), [0, 0, 400, 16]],
])('%s takes its rectangle, and keeps it', (_, outline, range) => {
  for (const dialect of DIALECT_IDS) {
    const after = fitFrontFace(createPrismMap(dialect, outline))
    expect(getTexelRange(after, FRONT)).toEqual(range)
    expect(isMirrored(after, FRONT)).toBe(false)
    expect(getTexelRange(fitFrontFace(after), FRONT)).toEqual(range)
  }
})

test('a given scale chooses the density', () => {
  expect(getTexelRange(fitFrontFace(createPrismMap('510', createRectangle(0, 0, 32, 32)), SHEET, 0.25), FRONT)).toEqual(
    [128, 32, 256, 160],
  )
})

test('a rectangle that may not turn stays upright', () => {
  const after = fitFrontFace(createPrismMap('510', createRectangle(0, 0, 50, 100)), [createHotspot(0, 0, 100, 50)])
  expect(roundNumbers(getTexelGradients(after, FRONT).flat())).toEqual([2, 0, 0, 0, 0, -0.5])
})

test('faces without hotspots are counted, and a missing size is asked for', () => {
  const doc = createBlockMap()
  expect(fitToHotspots(doc, selectAllObjects(doc), () => undefined, getUnknownSize)).toMatchObject({
    changed: [],
    warning: expect.stringContaining('6 faces'),
  })
  expect(fitToHotspots(doc, selectAllObjects(doc), () => SHEET, getUnknownSize).needsSize).toBe('starter/brick')
})
