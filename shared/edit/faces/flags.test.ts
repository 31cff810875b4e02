import { expect, test } from 'vitest'
import { getFace } from '../../document/brush.ts'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { getMaterialPreview } from '../../games/materials.ts'
import { isHiddenByFlags } from '../../queries/surface-flags.ts'
import { countTextureUsage, findFacesWithTexture } from '../../queries/texture-usage.ts'
import { formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import {
  createBlockMap,
  createRampMap,
  FRONT,
  getAllFaceRefs,
  getFaceByRef,
  RIGHT,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { transformTexels } from '../../texturing/texel-transform.ts'
import { alignToFace } from './align.ts'
import { commitFaces, createProjectionChange } from './commit.ts'
import { getCommonFaceValues, setTexture } from './face-fields.ts'
import { makeVisible, setSurfaceFlag } from './flags.ts'
import { createInheritedFace } from './inherit.ts'
import { findReplacedFaces, replaceTexture } from './replace.ts'
import { applyFaceSample, sampleFace, withSampleTexture } from './sample.ts'
import { wrapChain } from './wrap.ts'

const formatFlaggedCube = (texture, flags, material = 'wld_lightmap') =>
  formatCube(0, `${texture} [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 ${flags} ${material} [ 32 5 ]`)
const createWorld = (...brushes) => parseMapText(formatEntityBlock('worldspawn', ...brushes))
const getHiddenStates = (doc) =>
  getAllFaceRefs(doc).map(({ brush, face }) => isHiddenByFlags(doc.dialect, doc.brushes.get(brush), face))

const OTHER = { brush: 2, face: 0 }
const WAYS = {
  set: (doc, texture) => setTexture(doc, selectFaceRefs(TOP), texture),
  chain: (doc) => wrapChain(doc, EMPTY_SELECTION, [OTHER, TOP]),
  ...Object.fromEntries(
    ['texture', 'values', 'project', 'wrap'].map((mode) => [
      mode,
      (doc) => applyFaceSample(doc, selectFaceRefs(TOP), sampleFace(doc, OTHER), mode),
    ]),
  ),
}

test.each([
  ['special/NODRAW', 32 + 8, 'b', 8, 'wld_lightmap'],
  ['special/sky', 393764, 'b', 0, 'wld_lightmap'],
  ['special/hint', 33 + 262144, 'b', 262144, 'wld_lightmap'],
  ['a', 544 + 131072 + 2048, 'b', 131072 + 2048, 'wld_lightmap'],
  ['a', 32, 'b', 32, 'wld_lightmap'],
  ['liquids/a', 262144, 'liquids/b', 262144, 'wld_lightmap'],
  ['liquids/a', 0x50000, 'b', 0, 'wld_lightmap'],
  ['a', 0, 'japanese/{lattice', 0, 'wld_masked'],
])('%s with flags %d, given %s in any way, has %d and %s', (old, flags, texture, expected, material) => {
  const doc = createWorld(formatFlaggedCube(old, flags), formatFlaggedCube(texture, 131072))
  for (const way of Object.values(WAYS)) {
    expect(getFaceByRef(roundTripResult(way(doc, texture)), TOP)).toMatchObject({
      texture,
      extras: [expected, 32, 5],
      material,
    })
  }
})

test.each([
  ['liquids/a', 262144, 'liquids/b', 262144],
  ['liquids/a', 0x50000, 'b', 0x50000],
  ['a', 544 + 131072, 'b', 544 + 131072],
  ['special/nodraw', 32 + 8, 'b', 8],
  ['special/nodraw', 544, 'b', 0],
  ['special/nodraw', 32, 'SPECIAL/NODRAW', 32],
  ['special/sky', 393764, 'b', 544],
])('replacing %s with flags %d by %s leaves %d', (from, flags, to, expected) => {
  const result = replaceTexture(createWorld(formatFlaggedCube(from, flags)), EMPTY_SELECTION, 'map', from, to)
  expect(getFaceByRef(roundTripResult(result), TOP)).toMatchObject({ texture: to, extras: [expected, 32, 5] })
})

test('a sample loses its mask with its { texture', () => {
  const doc = createWorld(formatFlaggedCube('a', 0), formatFlaggedCube('{fence', 0, 'wld_masked'))
  for (const mode of ['values', 'project', 'wrap']) {
    const result = applyFaceSample(doc, selectFaceRefs(TOP), withSampleTexture(sampleFace(doc, OTHER), 'brick'), mode)
    expect(getFaceByRef(roundTripResult(result), TOP)).toMatchObject({ texture: 'brick', material: 'wld_lightmap' })
  }
})

test('a { texture leaves a chosen material', () => {
  expect(
    getFaceByRef(
      roundTripResult(setTexture(createWorld(formatFlaggedCube('a', 0, 'wld_glass')), selectFaceRefs(TOP), '{a')),
      TOP,
    ).material,
  ).toBe('wld_glass')
  expect(['WLD_Masked', 'wld_glassadditive', 'odd'].map(getMaterialPreview)).toEqual(['cut-out', 'additive', 'opaque'])
})

test('aligning and wrapping leave flags and lightmap values alone', () => {
  const doc = createWorld(formatFlaggedCube('a', 544), formatFlaggedCube('A', 8))
  for (const result of [alignToFace(doc, selectFaceRefs(TOP)), WAYS.wrap(doc), WAYS.chain(doc)]) {
    expect(getFaceByRef(roundTripResult(result), TOP).extras).toEqual([544, 32, 5])
  }
})

test('flags change one by one, and unknown bits stay', () => {
  const doc = createWorld(formatFlaggedCube('a', 393764))
  const cleared = roundTripResult(setSurfaceFlag(doc, selectFaceRefs(TOP), 'noDraw', false))
  expect(getFaceByRef(cleared, TOP).extras[0]).toBe(393732)
  expect(getCommonFaceValues(cleared, selectAllObjects(doc))).toMatchObject({
    noDraw: null,
    noDecals: true,
    keep: false,
  })
  expect(getFaceByRef(roundTripResult(makeVisible(doc, selectFaceRefs(TOP))), TOP).extras[0]).toBe(393220)
  expect(
    getFaceByRef(
      roundTripResult(setSurfaceFlag(createWorld(formatFlaggedCube('a', 2 ** 31)), selectFaceRefs(TOP), 'keep', true)),
      TOP,
    ).extras[0],
  ).toBe(2 ** 31 + 8)
  expect(makeVisible(createBlockMap('quake2'), selectFaceRefs(TOP)).error).toContain('Only Nightfire')
  expect(makeVisible(createWorld(formatFlaggedCube('special/nodraw', 32)), selectFaceRefs(TOP)).warning).toContain(
    'tool texture on 1 face',
  )
})

test("KEEP hides the brush's other faces, until they are made visible", () => {
  const kept = roundTripResult(setSurfaceFlag(createBlockMap(), selectFaceRefs(FRONT), 'keep', true))
  expect(getHiddenStates(kept)).toEqual([false, true, true, true, true, true])
  expect(getHiddenStates(roundTripResult(makeVisible(kept, selectFaceRefs(TOP))))).toEqual([
    false,
    true,
    true,
    true,
    false,
    true,
  ])
  expect(getHiddenStates(createWorld(formatFlaggedCube('a', 32)))).not.toContain(false)
  expect(getHiddenStates(createWorld(formatCube(0, 'a 0 0 0 1 1 32 32 0')))).not.toContain(true)
})

test.each([
  ['a', 544 + 262144, 262144],
  ['special/nodraw', 32, 0],
  ['a', 32, 32],
])('a face cut from %s with flags %d has %d', (texture, flags, expected) => {
  const doc = createWorld(formatFlaggedCube(texture, flags, 'wld_glass'))
  const face = createInheritedFace(
    doc.dialect,
    getFaceByRef(doc, { brush: 1, face: 5 }),
    getFaceByRef(doc, FRONT).points,
  )
  expect(face).toMatchObject({ texture, material: 'wld_glass', extras: [expected, 32, 5], source: null })
  expect(face.projection.t.axis).toEqual([0, 0, -1])
})

test('textures are found, counted and replaced without case', () => {
  const doc = createWorld(formatFlaggedCube('Brick', 0), formatFlaggedCube('BRICK', 0), formatFlaggedCube('other', 0))
  expect([...countTextureUsage(doc)]).toEqual([
    ['brick', { name: 'Brick', faces: 12 }],
    ['other', { name: 'other', faces: 6 }],
  ])
  const selection = selectObjects([2, 3])
  expect(['map', 'selection'].map((scope) => findReplacedFaces(doc, selection, scope, 'brick').length)).toEqual([12, 6])
  expect(replaceTexture(doc, selection, 'selection', 'brick', 'new').changed).toEqual([2])
  expect(
    findFacesWithTexture(roundTripResult(replaceTexture(doc, EMPTY_SELECTION, 'map', 'brick', 'new')), 'NEW'),
  ).toHaveLength(12)
  expect(replaceTexture(doc, EMPTY_SELECTION, 'map', 'brick', '').error).toContain('needs a texture name')
})

test('projections are committed together, counted if inexact, and refused if unwritable', () => {
  const commit = (doc, map) =>
    commitFaces(
      doc,
      EMPTY_SELECTION,
      'Edit',
      [TOP, RIGHT].map((ref) => createProjectionChange(ref, transformTexels(getFaceByRef(doc, ref).projection, map))),
    )
  const shear = { u: [1, 0.5, 0], v: [0, 1, 0] }
  expect(commit(createRampMap(), shear).warning).toBeUndefined()
  expect(commit(createRampMap('quake'), shear).warning).toContain('on 2 faces')
  expect(commit(createRampMap(), { u: [1, 0, 0], v: [0, 1, 0] }).changed).toEqual([])
  expect(commit(createRampMap(), { u: [0, 0, 0], v: [0, 1, 0] }).error).toContain('too large or too small')
})

test('the mask goes again with the texture that brought it', () => {
  const doc = createWorld(formatFlaggedCube('a', 0))
  const selection = selectObjects([1])
  const masked = setTexture(doc, selection, 'japanese/{lattice').doc
  expect(getFace(setTexture(masked, selection, 'b').doc.brushes.get(1), 0).material).toBe('wld_lightmap')
})
