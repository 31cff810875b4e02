import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ARCH, createRectangle, formatArchAndPipe, PIPE } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { DIALECT_IDS, parseMapText } from '../../testing/map-text.ts'
import {
  arbitraryRamp,
  AXIS_DIALECTS,
  BACK,
  BOTTOM,
  createBlockMap,
  createPrismMap,
  createRampMap,
  expectNightfireAxes,
  expectSeamless,
  FRONT,
  getFaceByRef,
  getFaceTexel,
  getFixedSize,
  getSeamOffsets,
  getTexelGradients,
  getUnknownSize,
  isMirrored,
  LEFT,
  RIGHT,
  roundNumbers,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { alignToFace } from './align.ts'
import { changeFaceField, getCommonFaceValues, setMaterial, setTexture } from './face-fields.ts'
import { rotateTexture } from './nudge.ts'
import { applyFaceSample, sampleFace } from './sample.ts'
import { wrapChain, wrapSelection } from './wrap.ts'

const applySample = (doc, from, mode, to) =>
  roundTripResult(applyFaceSample(doc, selectFaceRefs(from), sampleFace(doc, from), mode, [to]))

test('wrapping is seamless, and keeps the size of texels and their handedness', () => {
  const pairs = fc.constantFrom([FRONT, TOP], [TOP, RIGHT], [RIGHT, BOTTOM], [RIGHT, BACK], [LEFT, TOP])
  return forAll([arbitraryRamp(AXIS_DIALECTS), pairs], (doc, [from, to]) => {
    const after = applySample(doc, from, 'wrap', to)
    expectSeamless(after, [from, to])
    expectNightfireAxes(after)
    expect(isMirrored(after, to)).toBe(isMirrored(doc, from))
    getTexelGradients(after, to).forEach((rate, axis) =>
      expect(Math.hypot(...rate)).toBeCloseTo(Math.hypot(...getTexelGradients(doc, from)[axis]), 9),
    )
  })
})

test('Quake standard says when a wrap is not exact', () => {
  const doc = roundTripResult(rotateTexture(createRampMap('quake'), selectFaceRefs(FRONT), 30))
  expect(applyFaceSample(doc, selectFaceRefs(TOP), sampleFace(doc, FRONT), 'wrap').warning).toContain(
    'not exact on 1 face,',
  )
})

test('faces need not touch, and parallel ones share the mapping', () => {
  const doc = roundTripResult(
    rotateTexture(
      createPrismMap('510', createRectangle(0, 0, 40, 40), createRectangle(90, -50, 99, 8)),
      selectFaceRefs(TOP),
      30,
    ),
  )
  const [top, side] = [4, 5].map((face) => ({ brush: 2, face }))
  expect(getFaceByRef(applySample(doc, TOP, 'wrap', top), top).projection).toEqual(getFaceByRef(doc, TOP).projection)
  expect(roundNumbers(getFaceTexel(applySample(doc, TOP, 'wrap', side), side, [90, 5, 40]))).toEqual(
    roundNumbers(getFaceTexel(doc, TOP, [90, 5, 40])),
  )
})

test.each(DIALECT_IDS)("%s: applying carries the values, and keeps the target's direction of projection", (dialect) => {
  let doc = roundTripResult(setTexture(createRampMap(dialect), selectFaceRefs(FRONT), 'other'))
  for (const [field, value] of Object.entries({ shiftS: 3, shiftT: 4, scaleS: -2, scaleT: 0.5, rotation: 30 })) {
    doc = roundTripResult(changeFaceField(doc, selectFaceRefs(FRONT), field, () => value))
  }
  const after = applySample(doc, FRONT, 'values', TOP)
  expect(getCommonFaceValues(after, selectFaceRefs(TOP))).toEqual(getCommonFaceValues(doc, selectFaceRefs(FRONT)))
  expect(getFaceByRef(after, TOP).projection.s.axis[2]).toBe(0)
  expect(getFaceByRef(applySample(doc, FRONT, 'texture', TOP), TOP)).toMatchObject({
    texture: 'other',
    projection: getFaceByRef(doc, TOP).projection,
  })
})

test('applying matches a face in the same plane, even one with mirrored axes', () => {
  const doc = roundTripResult(
    alignToFace(
      createPrismMap('510', createRectangle(0, 0, 40, 40), createRectangle(40, 0, 99, 40)),
      selectFaceRefs(BACK),
    ),
  )
  expectSeamless(applySample(doc, BACK, 'values', { brush: 2, face: 1 }), [BACK, { brush: 2, face: 1 }])
})

test('projecting copies the axes, unless that would give stripes; the material goes along', () => {
  const doc = roundTripResult(setMaterial(createRampMap(), selectFaceRefs(TOP), 'wld_glass'))
  expect(getFaceByRef(applySample(doc, TOP, 'project', RIGHT), RIGHT)).toMatchObject({
    material: 'wld_glass',
    projection: getFaceByRef(doc, TOP).projection,
  })
  expect(Math.hypot(...getTexelGradients(applySample(doc, TOP, 'project', LEFT), LEFT)[0])).toBeGreaterThan(0.5)
  expect(getFaceByRef(applySample(doc, TOP, 'texture', LEFT), LEFT).material).toBe('wld_lightmap')
})

test('a chain may double back', () => {
  const after = roundTripResult(
    wrapChain(createBlockMap(), selectFaceRefs(FRONT), [FRONT, RIGHT, BACK, RIGHT, FRONT, TOP]),
  )
  expectSeamless(after, [TOP, FRONT, RIGHT, BACK])
})

test('whole repeats close a loop at any angle, and a tube shorter than the texture gets one', () =>
  forAll(
    [fc.integer({ min: 0, max: 359 }), fc.constantFrom(64, 4096)],
    (degrees, side) => {
      const doc = roundTripResult(rotateTexture(createBlockMap(), selectFaceRefs(FRONT), degrees))
      const chain = [FRONT, RIGHT, BACK, LEFT]
      const after = roundTripResult(wrapChain(doc, selectFaceRefs(FRONT), chain, () => ({ width: side, height: side })))
      expectSeamless(after, chain)
      const [step, farStep] = getSeamOffsets(after, LEFT, FRONT)
      expect([step, step.map((value) => Math.abs(value) % side)]).toEqual([farStep, [0, 0]])
      expect(Math.hypot(...step)).toBeGreaterThanOrEqual(side)
    },
    50,
  ))

test('whole repeats ask for the size, and say when there is no loop', () => {
  const doc = parseMapText(formatArchAndPipe())
  expect(wrapChain(doc, selectFaceRefs(), PIPE.outside, getUnknownSize).needsSize).toBe('starter/metal')
  expect(wrapChain(doc, selectFaceRefs(), ARCH.underside, getFixedSize).warning).toContain('do not close')
})

test('a selection is wrapped outwards from the start, also its loose parts', () => {
  const doc = parseMapText(formatArchAndPipe())
  const run = [ARCH.jambs[0], ...ARCH.underside, ARCH.jambs[1]]
  const after = roundTripResult(
    wrapSelection(doc, selectFaceRefs(...run.toReversed(), ...PIPE.inside.slice(0, 5)), run[3]),
  )
  expectSeamless(after, run)
  expectSeamless(after, PIPE.inside.slice(0, 5))
  expect(getFaceByRef(after, run[0]).texture).toBe('starter/trim')
  const wrapped = roundTripResult(wrapSelection(createRampMap(), selectAllObjects(createRampMap()), FRONT))
  for (const side of [TOP, LEFT, RIGHT, BOTTOM]) expectSeamless(wrapped, [FRONT, side])
})
