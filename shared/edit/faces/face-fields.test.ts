import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { EMPTY_SELECTION } from '../../document/selection.ts'
import { UNSET_LIGHTMAP } from '../../games/materials.ts'
import { forAll } from '../../testing/for-all.ts'
import { diffLines, formatCube, formatEntityBlock, parseMapText, serializeToText } from '../../testing/map-text.ts'
import {
  arbitraryDecimal,
  arbitraryRamp,
  createBlockMap,
  expectNightfireAxes,
  FRONT,
  getFaceByRef,
  getVertexTexels,
  RIGHT,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { changeFaceField, getCommonFaceValues, setMaterial, setTexture } from './face-fields.ts'

const createCubeMap = (faceEnd) => parseMapText(formatEntityBlock('worldspawn', formatCube(0, faceEnd)))

test('a typed value is saved and shown, and the other fields stay', () => {
  const field = fc.constantFrom('shiftS', 'shiftT', 'scaleS', 'scaleT', 'rotation')
  return forAll(
    [arbitraryRamp(), fc.constantFrom(FRONT, RIGHT, TOP), field, arbitraryDecimal(1, 359)],
    (doc, ref, name, value) => {
      const after = roundTripResult(changeFaceField(doc, selectFaceRefs(ref), name, () => value))
      expect(getCommonFaceValues(after, selectFaceRefs(ref))).toEqual({
        ...getCommonFaceValues(doc, selectFaceRefs(ref)),
        [name]: value,
      })
      expectNightfireAxes(after)
    },
    200,
  )
})

test('mixed values show as null, and stepping adds to each', () => {
  let doc = roundTripResult(changeFaceField(createBlockMap(), selectFaceRefs(TOP), 'shiftS', () => 5))
  expect(getCommonFaceValues(doc, selectAllObjects(doc))).toMatchObject({
    shiftS: null,
    shiftT: 0,
    material: 'wld_lightmap',
    keep: false,
  })
  doc = roundTripResult(changeFaceField(doc, selectAllObjects(doc), 'shiftS', (value) => value + 1))
  expect([TOP, FRONT].map((ref) => getCommonFaceValues(doc, selectFaceRefs(ref)).shiftS)).toEqual([6, 1])
  expect(getCommonFaceValues(doc, EMPTY_SELECTION)).toBeNull()
})

test('a shift changes one number of one line, even with six-digit axes', () => {
  const doc = createCubeMap('a [ 0.707107 0.707107 0 0 ] [ 0 0 -1 0 ] 0 0 1 0 m [ 16 0 ]')
  const { removed, added } = diffLines(
    serializeToText(doc),
    serializeToText(changeFaceField(doc, selectFaceRefs(FRONT), 'shiftT', () => 3).doc),
  )
  expect(added).toEqual([removed[0].replace('-1 0 ]', '-1 3 ]')])
})

test("a step moves the texture by just that step, also on another editor's skewed axes", () => {
  const doc = createCubeMap('a [ 1 0.5 0.2 0 ] [ 0.3 -1 1 0 ] 0 1 1 0 m [ 16 0 ]')
  const after = roundTripResult(changeFaceField(doc, selectFaceRefs(RIGHT), 'shiftS', (value) => value + 1))
  getVertexTexels(after, RIGHT).forEach(([u], vertex) =>
    expect(u).toBeCloseTo(getVertexTexels(doc, RIGHT)[vertex][0] + 1, 9),
  )
})

test('an unset lightmap value steps from its default', () => {
  const doc = createCubeMap('a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 32 m [ -99999 -99999 ]')
  expect(getCommonFaceValues(doc, selectFaceRefs(TOP))).toMatchObject({ lightmapScale: UNSET_LIGHTMAP, noDraw: true })
  const scaled = roundTripResult(changeFaceField(doc, selectFaceRefs(TOP), 'lightmapScale', () => 16))
  const turned = roundTripResult(
    changeFaceField(scaled, selectFaceRefs(TOP), 'lightmapRotation', (value) => value + 15),
  )
  expect(getFaceByRef(turned, TOP).extras).toEqual([32, 16, 15])
})

test('only Nightfire has materials and lightmap values', () => {
  expect(
    getFaceByRef(roundTripResult(setMaterial(createBlockMap(), selectFaceRefs(TOP), 'wld_glass')), TOP).material,
  ).toBe('wld_glass')
  expect(setMaterial(createBlockMap(), selectFaceRefs(TOP), '').error).toContain('one word')
  const quake2 = createBlockMap('quake2')
  expect(getCommonFaceValues(quake2, selectFaceRefs(TOP))).toMatchObject({
    material: null,
    lightmapScale: null,
    noDraw: null,
  })
  expect(setMaterial(quake2, selectFaceRefs(TOP), 'wld_glass').error).toContain('Only Nightfire')
  expect(changeFaceField(quake2, selectFaceRefs(TOP), 'lightmapScale', () => 8).error).toContain('Only Nightfire')
})

test.each([
  ['scaleS', 0, 'cannot be 0'],
  ['scaleT', 1e-7, 'nearer to it than 0.0001'],
  ['lightmapScale', 1e-7, 'at least 1'],
  ['shiftS', NaN, 'not a number'],
  ['rotation', Infinity, 'too large'],
  ['lightmapScale', -1, 'at least 1'],
])('%s of %d is refused', (field, value, reason) => {
  expect(changeFaceField(createBlockMap(), selectFaceRefs(TOP), field, () => value).error).toContain(reason)
})

test('whatever name is applied reopens (faults 2 to 4)', () => {
  for (const name of ['signs/exit left', '{grate', '007']) {
    expect(getFaceByRef(roundTripResult(setTexture(createBlockMap(), selectFaceRefs(TOP), name)), TOP).texture).toBe(
      name,
    )
  }
  for (const name of ['exit left', '', 'a"b'])
    expect(setTexture(createBlockMap('220'), selectFaceRefs(TOP), name).error).toBeDefined()
})
