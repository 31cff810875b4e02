import { expect, test } from 'vitest'
import { selectObjects } from '../../document/selection.ts'
import { VisibleAreaQuery } from '../../queries/visible-area.ts'
import { createRectangle, formatPrism, formatWorld } from '../../testing/arch-and-pipe.ts'
import { parseMapText } from '../../testing/map-text.ts'
import {
  BOTTOM,
  buildSpatialIndex,
  FRONT,
  getFaceTexel,
  getFixedSize,
  getTexelRange,
  RIGHT,
  roundNumbers,
  roundTripResult,
  selectFaceRefs,
} from '../../testing/texels.ts'
import { fitToHotspots } from './fit-hotspots.ts'
import { fitTexture, flipTexture, justifyTexture } from './justify.ts'

const ONCE = { across: 1, down: 1 }
const AS_ONE = { getSize: getFixedSize }

/** A kerb from z = -24 to 8 and y = 0 to 32, in ground up to z = `groundTop` that begins at y = `groundFront`. */
function createKerb({ dialect = '510', groundTop = 0, groundFront = -64 } = {}) {
  const kerb = formatPrism(dialect, createRectangle(0, -24, 96, 8), 0, 32)
  const ground = formatPrism(dialect, createRectangle(-64, -64, 160, groundTop), groundFront, 96)
  const doc = parseMapText(formatWorld(dialect, kerb, ground))
  return { doc, visibleArea: new VisibleAreaQuery(doc, buildSpatialIndex(doc)) }
}

/** The texels at the top left and the bottom right of the front's visible part. */
function getVisibleCorners(result) {
  const doc = roundTripResult(result)
  return roundNumbers([...getFaceTexel(doc, FRONT, [0, 0, 8]), ...getFaceTexel(doc, FRONT, [96, 0, 0])])
}

test.for(['510', '220', 'quake'])('fit, justify and hotspots measure the part above the ground, in %s', (dialect) => {
  const { doc, visibleArea } = createKerb({ dialect })
  const selection = selectFaceRefs(FRONT)
  expect(getVisibleCorners(fitTexture(doc, selection, ONCE, getFixedSize, null, visibleArea))).toEqual([0, 0, 128, 64])
  expect(getVisibleCorners(justifyTexture(doc, selection, 'bottom', getFixedSize, null, visibleArea))[3]).toBe(64)
  const hotspots = [
    { x: 0, y: 0, width: 96, height: 32, tiles: false },
    { x: 0, y: 32, width: 96, height: 8, tiles: false },
  ]
  expect(getVisibleCorners(fitToHotspots(doc, selection, () => hotspots, getFixedSize, 1, visibleArea))).toEqual([
    0, 32, 96, 40,
  ])
})

test.for([null, AS_ONE])('a flip keeps the same part of the image above the ground', (asOne) => {
  const { doc, visibleArea } = createKerb()
  const selection = selectFaceRefs(FRONT)
  const fitted = roundTripResult(fitTexture(doc, selection, ONCE, getFixedSize, null, visibleArea))
  const fittedArea = new VisibleAreaQuery(fitted, buildSpatialIndex(fitted))
  expect(getVisibleCorners(flipTexture(fitted, selection, 'vertically', asOne, fittedArea))).toEqual([0, 64, 128, 0])
})

test('a covered face is measured whole by itself, and not at all among visible ones', () => {
  const { doc, visibleArea } = createKerb()
  const alone = roundTripResult(fitTexture(doc, selectFaceRefs(BOTTOM), ONCE, getFixedSize, null, visibleArea))
  expect(getTexelRange(alone, BOTTOM)).toEqual([0, 0, 128, 64])
  const together = fitTexture(doc, selectFaceRefs(FRONT, RIGHT, BOTTOM), { down: 1 }, getFixedSize, AS_ONE, visibleArea)
  expect(getVisibleCorners(together).filter((_, index) => index % 2)).toEqual([0, 64])
})

test('a brush of which one face is visible can be fitted as one', () => {
  const { doc, visibleArea } = createKerb({ groundTop: 64, groundFront: 0 })
  const result = fitTexture(doc, selectObjects([1]), ONCE, getFixedSize, AS_ONE, visibleArea)
  expect(getTexelRange(roundTripResult(result), FRONT)).toEqual([0, 0, 128, 64])
})

test('a crack between two ground brushes is not measured', () => {
  const outlines = [createRectangle(-64, -64, 48, 0), createRectangle(48.05, -64, 160, 0)]
  const ground = outlines.map((outline) => formatPrism('510', outline, -64, 96))
  const doc = parseMapText(formatWorld('510', formatPrism('510', createRectangle(0, -24, 96, 8), 0, 32), ...ground))
  const visibleArea = new VisibleAreaQuery(doc, buildSpatialIndex(doc))
  const result = fitTexture(doc, selectFaceRefs(FRONT), ONCE, getFixedSize, null, visibleArea)
  expect(getVisibleCorners(result)).toEqual([0, 0, 128, 64])
})
