import { expect, test } from 'vitest'
import { computeBounds } from '../document/solids.ts'
import { createBoxTransform, transformPoint } from '../geometry/affine.ts'
import { add } from '../geometry/vec3.ts'
import { forAll } from '../testing/for-all.ts'
import { DIALECT_IDS, diffLines, serializeToText } from '../testing/map-text.ts'
import {
  arbitraryDecimal,
  arbitraryRamp,
  arbitraryTriple,
  AXIS_DIALECTS,
  computeTexelDrifts,
  createBlockMap,
  createRampMap,
  expectNightfireAxes,
  FRONT,
  getTexelGradients,
  getTexelRange,
  roundTripResult,
  selectAllObjects,
  TOP,
} from '../testing/texels.ts'
import { alignToFace } from './faces/align.ts'
import { resizeObjects } from './resize.ts'

function resizeTo(doc, max, lock) {
  const from = computeBounds(doc, [1])
  return resizeObjects(doc, selectAllObjects(doc), from, { min: from.min, max }, lock)
}

test.each(DIALECT_IDS)('%s: a longer wall shows more bricks, and only its end is rewritten', (dialect) => {
  const doc = createBlockMap(dialect)
  const after = roundTripResult(resizeTo(doc, [202, 32, 60]))
  expect(getTexelRange(after, FRONT)).toEqual([10, -60, 202, -20])
  expect(diffLines(serializeToText(doc), serializeToText(after)).added).toHaveLength(1)
})

test('with lock, the texture stretches too', () =>
  forAll([arbitraryRamp(AXIS_DIALECTS), arbitraryTriple(arbitraryDecimal(1, 500))], (doc, size) => {
    const from = computeBounds(doc, [1])
    const max = add(from.min, size)
    const after = roundTripResult(resizeTo(doc, max, true))
    const affine = createBoxTransform(from, { min: from.min, max })
    expect(Math.max(...computeTexelDrifts(doc, after, (point) => transformPoint(affine, point)))).toBeLessThan(1e-3)
    expectNightfireAxes(after)
  }))

test('without lock, a texture that lies on a slope keeps its size as the slope changes', () => {
  const doc = roundTripResult(alignToFace(createRampMap(), selectAllObjects(createRampMap())))
  for (const rate of getTexelGradients(roundTripResult(resizeTo(doc, [130, 32, 400])), TOP))
    expect(Math.hypot(...rate)).toBeCloseTo(1, 9)
})

test('a box without thickness is refused', () => {
  expect(resizeTo(createBlockMap(), [10, 32, 60]).error).toContain('no thickness')
  expect(resizeTo(createBlockMap(), [10 + 1e-10, 32, 60]).error).toBeDefined()
})
