import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createRectangle } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import {
  arbitraryRamp,
  AS_ONE,
  createBlockMap,
  createPrismMap,
  FRONT,
  getAllFaceRefs,
  getFaceByRef,
  getFixedSize,
  getTexelGradients,
  getTexelRange,
  getUnknownSize,
  isMirrored,
  LEFT,
  RIGHT,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { setTexture } from './face-fields.ts'
import { fitTexture, flipTexture, justifyTexture } from './justify.ts'

const arbitraryFaceRef = fc.constantFrom(FRONT, RIGHT, TOP, LEFT)

test('justifying changes only shifts, and puts the side of the image on the outline', () =>
  forAll(
    [arbitraryRamp(), arbitraryFaceRef],
    (doc, ref) => {
      const range = (side) => {
        const after = roundTripResult(justifyTexture(doc, selectFaceRefs(ref), side, getFixedSize))
        expect(getTexelGradients(after, ref)).toEqual(getTexelGradients(doc, ref))
        return getTexelRange(after, ref)
      }
      expect(['left', 'top', 'right', 'bottom'].map((side, index) => range(side)[index])).toEqual([0, 0, 128, 64])
      const [left, top, right, bottom] = range('centre')
      expect(left + right).toBeCloseTo(128, 4)
      expect(top + bottom).toBeCloseTo(64, 4)
    },
    50,
  ))

test('fitting gives the repeats asked for, and keeps the mirror and the other axis', () =>
  forAll([arbitraryRamp(), arbitraryFaceRef], (doc, ref) => {
    const both = roundTripResult(fitTexture(doc, selectFaceRefs(ref), { across: 2, down: 0.5 }, getFixedSize))
    expect(getTexelRange(both, ref)).toEqual([0, 0, 256, 32])
    expect(isMirrored(both, ref)).toBe(isMirrored(doc, ref))
    const across = roundTripResult(fitTexture(doc, selectFaceRefs(ref), { across: 1 }, getFixedSize))
    expect(getFaceByRef(across, ref).projection.t).toEqual(getFaceByRef(doc, ref).projection.t)
  }))

test('flipping mirrors the same part of the image', () =>
  forAll([arbitraryRamp(), arbitraryFaceRef, fc.constantFrom('horizontally', 'vertically')], (doc, ref, way) => {
    const after = roundTripResult(flipTexture(doc, selectFaceRefs(ref), way))
    getTexelRange(after, ref).forEach((end, index) => expect(end).toBeCloseTo(getTexelRange(doc, ref)[index], 4))
    expect(isMirrored(after, ref)).toBe(!isMirrored(doc, ref))
    expect(getTexelGradients(after, ref)[Number(way === 'horizontally')]).toEqual(
      getTexelGradients(doc, ref)[Number(way === 'horizontally')],
    )
  }))

test('as one, faces share an outline', () => {
  const doc = createPrismMap('510', createRectangle(10, 0, 50, 40), createRectangle(50, 0, 100, 40))
  const fronts = [FRONT, { brush: 2, face: 0 }]
  const lefts = (result) => fronts.map((ref) => getTexelRange(roundTripResult(result), ref)[0])
  expect(lefts(justifyTexture(doc, selectFaceRefs(...fronts), 'left', getFixedSize))).toEqual([0, 0])
  expect(lefts(justifyTexture(doc, selectFaceRefs(...fronts), 'left', getFixedSize, AS_ONE))).toEqual([0, 40])
  expect(lefts(flipTexture(doc, selectFaceRefs(...fronts), 'horizontally', AS_ONE))).toEqual([60, 10])
})

test('a texture that was smeared into stripes fits too', () => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube()))
  const after = roundTripResult(fitTexture(doc, selectAllObjects(doc), { across: 1, down: 1 }, getFixedSize))
  for (const ref of getAllFaceRefs(after)) expect(getTexelRange(after, ref)).toEqual([0, 0, 128, 64])
})

test('a missing size is asked for, where it matters', () => {
  expect(fitTexture(createBlockMap(), selectFaceRefs(TOP), { across: 1 }, getUnknownSize).needsSize).toBe(
    'starter/brick',
  )
  expect(justifyTexture(createBlockMap(), selectFaceRefs(TOP), 'right', getUnknownSize).needsSize).toBe('starter/brick')
  expect(
    getFaceByRef(roundTripResult(justifyTexture(createBlockMap(), selectFaceRefs(TOP), 'left', getUnknownSize)), TOP)
      .projection.s.shift,
  ).toBe(-10)
  expect(fitTexture(createBlockMap(), selectFaceRefs(TOP), { across: 0 }, getFixedSize).error).toContain('above 0')
})

test('fitting skips tool faces, and asks for no size of theirs', () => {
  const { doc } = setTexture(createBlockMap(), selectFaceRefs(TOP), 'special/nodraw')
  const getSize = (texture) => (texture === 'special/nodraw' ? undefined : { width: 40, height: 24 })
  const fit = (selection) => fitTexture(doc, selection, { across: 1, down: 1 }, getSize)
  const fitted = roundTripResult(fit(selectAllObjects(doc)))
  expect(getFaceByRef(fitted, TOP).projection).toEqual(getFaceByRef(doc, TOP).projection)
  expect(getFaceByRef(fitted, FRONT).projection).not.toEqual(getFaceByRef(doc, FRONT).projection)
  expect(fit(selectFaceRefs(TOP)).error).toContain('Tool textures')
})
