import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { selectObjects } from '../document/selection.ts'
import { buildBrushSolid } from '../document/solids.ts'
import { createScaling, createTranslation, determinant, transformPoint } from '../geometry/affine.ts'
import { composeTransforms, createReflection, createRotation } from '../geometry/transforms.ts'
import { forAll } from '../testing/for-all.ts'
import {
  DIALECT_IDS,
  formatCube,
  formatEntityBlock,
  getMapContent,
  parseMapText,
  serializeToText,
} from '../testing/map-text.ts'
import {
  arbitraryDecimal,
  arbitraryRamp,
  arbitraryTriple,
  AXIS_DIALECTS,
  computeTexelDrifts,
  createBlockMap,
  createRampMap,
  expectNightfireAxes,
  getAllFaceRefs,
  getFaceByRef,
  getTexelGradients,
  isMirrored,
  RIGHT,
  roundTripResult,
  selectAllObjects,
  TOP,
} from '../testing/texels.ts'
import { alignToFace } from './faces/align.ts'
import { transformObjects } from './transform.ts'

const O = [0, 0, 0]
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
]

const transformAll = (doc, affine, lock = true) =>
  transformObjects(doc, selectAllObjects(doc), affine, lock, 'Transform')
const computeTransformDrifts = (doc, affine, after) =>
  computeTexelDrifts(doc, after, (point) => transformPoint(affine, point))

const arbitraryPivot = arbitraryTriple(arbitraryDecimal(-2000, 2000))
const arbitraryDirection = arbitraryTriple(fc.integer({ min: -3, max: 3 })).filter((v) => v.some(Boolean))
const arbitraryAffine = fc.oneof(
  fc.tuple(arbitraryPivot, arbitraryDirection, arbitraryDecimal(-360, 360)).map((values) => createRotation(...values)),
  fc.tuple(arbitraryPivot, arbitraryDirection).map((values) => createReflection(...values)),
  fc
    .record({ rows: arbitraryTriple(arbitraryTriple(arbitraryDecimal(-2, 2))), offset: arbitraryPivot })
    .filter((affine) => Math.abs(determinant(affine)) > 0.2),
  arbitraryPivot.map(createTranslation),
)

describe('with lock', () => {
  test('no vertex loses its texel, where the file stores axes (faults 9 and 11)', () =>
    forAll(
      [arbitraryRamp(AXIS_DIALECTS), arbitraryAffine, arbitraryAffine],
      (doc, first, second) => {
        const result = transformAll(roundTripResult(transformAll(doc, first)), second)
        const after = roundTripResult(result)
        expect(Math.max(...computeTransformDrifts(doc, composeTransforms(first, second), after))).toBeLessThan(1e-3)
        expect(result.warning).toBeUndefined()
        expectNightfireAxes(after)
        const growth = buildBrushSolid(after.brushes.get(1)).volume / buildBrushSolid(doc.brushes.get(1)).volume
        expect(growth).toBeCloseTo(Math.abs(determinant(composeTransforms(first, second))), 5)
      },
      200,
    ))

  test('in Quake standard, every face that drifts is counted, and the view shows what is saved (fault 9)', () =>
    forAll(
      [arbitraryRamp(['quake', 'quake2']), arbitraryAffine],
      (doc, affine) => {
        const result = transformAll(doc, affine)
        const after = roundTripResult(result)
        const counted = Number(/\d+/.exec(result.warning ?? '0')[0])
        const moved = computeTransformDrifts(doc, affine, after)
        expect(counted).toBeGreaterThanOrEqual(moved.filter((drift) => drift > 1e-3).length)
        expect(counted).toBeLessThanOrEqual(moved.filter((drift) => drift > 1e-9).length)
        expect(Math.max(...computeTexelDrifts(result.doc, after, (point) => point))).toBeLessThan(1e-9)
      },
      200,
    ))

  test('a shear in Quake standard suggests Valve 220', () => {
    const { warning } = transformAll(createBlockMap('quake'), { rows: [[1, 0, 1], Y, Z], offset: O })
    expect(warning).toMatch(/not exact on 2 faces.*Valve 220/)
  })

  test('a mirror in Quake standard negates a scale, and leaves the rotation', () => {
    const { s, t, rotation } = getFaceByRef(
      roundTripResult(transformAll(createBlockMap('quake'), createReflection(O, X))),
      TOP,
    ).projection
    expect([s.scale, t.scale, rotation]).toEqual([-1, 1, 0])
  })

  test('unusable axes in Nightfire are reset and reported', () => {
    const doc = parseMapText(
      formatEntityBlock('worldspawn', formatCube(0, 'a [ 0 0 0 0 ] [ 0 0 0 0 ] 0 1 1 0 m [ 16 0 ]')),
    )
    const result = transformAll(doc, createRotation(O, Z, 30))
    expect(result.warning).toContain('6 faces had unusable')
    expectNightfireAxes(roundTripResult(result))
  })
})

describe('quarter turns and mirrors about the origin', () => {
  const numbersOf = (doc, count) => getMapContent(doc)[0].brushes[0].faces.map(({ numbers }) => numbers.slice(0, count))

  test('restore every number (fault 13)', () =>
    forAll(
      [arbitraryRamp(), arbitraryAffine, fc.constantFrom(X, Y, Z), fc.boolean()],
      (start, scramble, axis, mirrors) => {
        const doc = roundTripResult(transformAll(start, scramble))
        let after = doc
        for (let step = 0; step < (mirrors ? 2 : 4); step++) {
          after = roundTripResult(
            transformAll(after, mirrors ? createReflection(O, axis) : createRotation(O, axis, 90)),
          )
          expect(serializeToText(after)).not.toMatch(/ -0 /)
        }
        const count = doc.dialect.storesAxes ? Infinity : 9
        expect(numbersOf(after, count)).toEqual(numbersOf(doc, count))
      },
    ))

  test('swap two plane points in a mirror', () => {
    const doc = createBlockMap()
    const mirrored = getFaceByRef(doc, TOP).points.map(([x, y, z]) => [-x, y, z])
    expect(getFaceByRef(transformAll(doc, createReflection(O, X)).doc, TOP).points).toEqual(mirrored.toReversed())
  })
})

describe('without lock', () => {
  test.each(DIALECT_IDS)('%s: a mirror leaves the texture fixed to the world (fault 10)', (dialect) => {
    const doc = createRampMap(dialect)
    const after = roundTripResult(transformAll(doc, createReflection([5, 0, 0], X), false))
    for (const ref of getAllFaceRefs(doc))
      expect(getFaceByRef(after, ref).projection).toEqual(getFaceByRef(doc, ref).projection)
  })

  test.each(AXIS_DIALECTS)('%s: a mirror leaves a texture on a slope readable and unstretched', (dialect) => {
    const doc = roundTripResult(alignToFace(createRampMap(dialect), selectObjects([1])))
    const after = roundTripResult(transformAll(doc, createReflection(O, X), false))
    for (const ref of [TOP, RIGHT]) {
      expect(isMirrored(after, ref)).toBe(false)
      for (const rate of getTexelGradients(after, ref)) expect(Math.hypot(...rate)).toBeCloseTo(1, 9)
    }
    expect(getTexelGradients(after, RIGHT)[1][2]).toBeLessThan(0)
  })

  test('no texture becomes stripes, and the view shows what is saved', () =>
    forAll([arbitraryRamp(), arbitraryAffine], (doc, affine) => {
      const result = transformAll(doc, affine, false)
      const after = roundTripResult(result)
      expectNightfireAxes(after)
      expect(Math.max(...computeTexelDrifts(result.doc, after, (point) => point))).toBeLessThan(1e-9)
      for (const ref of getAllFaceRefs(after))
        for (const rate of getTexelGradients(after, ref)) expect(Math.hypot(...rate)).toBeGreaterThan(1e-5)
    }))
})

test.each([
  [createScaling([1, 0, 1], O), 'flatten'],
  [{ rows: [X, Y, [1, 1, 0]], offset: O }, 'flatten'],
  [createScaling([1, 1, 1e-11], O), 'no volume'],
  [createTranslation([1e7, 0, 0]), 'no volume'],
  [createTranslation([Infinity, 0, 0]), 'too large'],
  [createScaling([NaN, 1, 1], O), 'too large'],
])('%j is refused', (affine, reason) => expect(transformAll(createBlockMap(), affine).error).toContain(reason))

test('a brush without volume passes through', () => {
  const open = formatCube(100).replace(/\(.*\n/, '')
  const result = transformAll(
    parseMapText(formatEntityBlock('worldspawn', formatCube(0), open)),
    createRotation(O, Z, 30),
  )
  expect([result.label, result.changed]).toEqual(['Transform', [1, 2]])
})
