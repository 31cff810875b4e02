import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { getFace, getFaces } from '../../document/brush.ts'
import { getWorldspawn } from '../../document/document.ts'
import { getProperty, getVector } from '../../document/entity.ts'
import { getTexel } from '../../document/projection.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { computeBounds, buildBrushSolid } from '../../document/solids.ts'
import { clipBrushes } from '../../edit/brushes/clip.ts'
import { copyAsText, pasteText } from '../../edit/copy/clipboard.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { createBox } from '../../edit/create.ts'
import { setKey } from '../../edit/entities/keys.ts'
import { moveObjects } from '../../edit/move.ts'
import { summarizeMap } from '../../queries/summary.ts'
import { decodeLatin1, getMapContent, roundTripMap, serializeToText } from '../../testing/map-text.ts'
import { readMap } from './read-map.ts'

const CASES = new URL('testing/cases/', import.meta.url)
const readCase = (path) => readFileSync(new URL(path, CASES))
const openCase = (name) => readMap(readCase(`ordinary/${name}.map`))
const getTopFace = (name) => getFace(openCase(name).brushes.get(1), 0)
const moveAll = (doc) => moveObjects(doc, selectObjects(getAllObjectIds(doc)), [16, 0, 0], true).doc
const withKey = (doc, selection, key, value) => setKey(doc, selection, { key, overriddenBy: 0 }, value).doc

test.each(readdirSync(new URL('ordinary', CASES)))('%s opens as a Nightfire map and saves byte for byte', (name) => {
  const bytes = readCase(`ordinary/${name}`)
  const doc = readMap(bytes)
  expect([doc.dialect.id, serializeToText(doc)]).toEqual(['510', decodeLatin1(bytes)])
})

test('plain is one cube', () => {
  const bounds = { min: [0, 0, 0], max: [64, 64, 64] }
  expect(summarizeMap(openCase('plain'))).toEqual({
    dialect: '510',
    entities: 1,
    brushes: 1,
    faces: 6,
    invalidBrushes: 0,
    volume: 262144,
    bounds,
  })
})

test.each(['crlf', 'byte-order-mark', 'tabs-blank-lines-no-final-newline', 'comments', 'face-on-three-lines'])(
  '%s says what plain says',
  (name) => expect(getMapContent(openCase(name))).toEqual(getMapContent(openCase('plain'))),
)

test('crlf: new lines end in CRLF too', () => {
  const { doc } = createBox(openCase('crlf'), { min: [0, 0, 0], max: [8, 8, 8] }, { texture: 'a', scale: 1 })
  expect(new Set(serializeToText(withKey(doc, EMPTY_SELECTION, 'a', 'b')).match(/[\r\n]+/g))).toEqual(new Set(['\r\n']))
})

test('comments survive an edit of their entity', () => {
  const doc = openCase('comments')
  expect(serializeToText(withKey(doc, EMPTY_SELECTION, 'mapversion', '511'))).toBe(
    serializeToText(doc).replace('510', '511'),
  )
})

test('detail-brush stays detail when it is clipped', () => {
  const doc = openCase('detail-brush')
  const plane = [
    [0, 0, 32],
    [0, 64, 32],
    [64, 0, 32],
  ]
  const { brushes } = roundTripMap(clipBrushes(doc, selectObjects(getAllObjectIds(doc)), plane, 'both').doc)
  expect(brushes.values().map(({ detail }) => detail)).toEqual([true, true])
})

test('detail-brush stays detail when it is moved, duplicated or pasted', () => {
  const selection = selectObjects([1])
  const { doc } = duplicateObjects(moveAll(openCase('detail-brush')), selection, [0, 0, 64], true)
  const { brushes } = roundTripMap(pasteText(doc, copyAsText(doc, selection)).doc)
  expect(brushes.values().map(({ detail }) => detail)).toEqual([true, true, true])
})

test('empty-texture-name has six faces without a texture', () => {
  expect(getFaces(openCase('empty-texture-name').brushes.get(1)).map(({ texture }) => texture)).toEqual(
    Array(6).fill(''),
  )
})

test('odd-texture-names keep their spelling and their quotes', () => {
  const doc = openCase('odd-texture-names')
  expect(doc.brushes.values().map((brush) => getFace(brush, 0).texture)).toEqual([
    'garden/{fence',
    '{grate',
    '007',
    'signs/exit left',
  ])
  expect(serializeToText(moveAll(doc)).match(/ "signs\/exit left" /g)).toHaveLength(6)
})

test('odd numbers read as the compiler reads them', () => {
  expect(getTopFace('three-digit-exponent').projection.t.shift).toBe(100)
  expect(getTopFace('non-finite-shift').projection).toMatchObject({ s: { shift: 1 }, t: { shift: -1 } })
  expect(getTexel(getTopFace('long-axis-zero-scale').projection, [64, 64, 64])).toEqual([264, -60])
})

test('unset-lightmap-unknown-flags keeps both through a move', () => {
  expect(getFace(roundTripMap(moveAll(openCase('unset-lightmap-unknown-flags'))).brushes.get(1), 0).extras).toEqual([
    393764, -99999, -99999,
  ])
})

test('key-spelling: keys match without case, the last duplicate counts, and both stay', () => {
  const doc = openCase('key-spelling')
  expect([getProperty(doc.entities.get(2), 'wait'), getVector(doc.entities.get(2), 'origin')]).toEqual(['5', [0, 0, 0]])
  expect(serializeToText(withKey(doc, selectObjects([2]), 'spawnflags', '1'))).toBe(
    serializeToText(doc).replace('"33"', '"1"'),
  )
})

test('awkward-values are read as written', () => {
  expect(getMapContent(openCase('awkward-values'))[0].keys.slice(2)).toEqual([
    ['message', 'Café \\n {a} // b; <b>c</b>'],
    ['wad', 'C:\\games\\bond\\'],
    ['empty', ''],
  ])
})

test('brush-entity-with-origin stands where its planes say', () => {
  expect(computeBounds(openCase('brush-entity-with-origin'), [3])).toEqual({ min: [128, 0, 0], max: [192, 64, 64] })
})

test('collinear-face is the cube, and keeps its seventh face', () => {
  const doc = roundTripMap(moveAll(openCase('collinear-face')))
  expect(summarizeMap(doc)).toMatchObject({ faces: 7, invalidBrushes: 0, volume: 262144 })
  expect(buildBrushSolid(doc.brushes.get(1)).getVertexCount(6)).toBe(0)
})

test('open-brush is counted, not dropped', () => {
  expect(summarizeMap(openCase('open-brush'))).toMatchObject({
    brushes: 2,
    faces: 11,
    invalidBrushes: 1,
    volume: 262144,
  })
})

test('world-not-first has its world found', () => {
  expect(getWorldspawn(openCase('world-not-first')).id).toBe(1)
})

test('empty-file is an empty map', () => {
  expect(summarizeMap(openCase('empty-file'))).toMatchObject({ entities: 0, brushes: 0, volume: 0, bounds: null })
})

test.each([
  ['truncated', 10, /ends inside this face/],
  ['missing-brace', 13, /key stands inside a brush.*entity opened on line 1 was probably not closed/],
  ['unclosed-quote', 3, /value has no closing quote/],
  ['decimal-comma', 5, /"0,5" has a decimal comma/],
  ['utf-16', 1, /UTF-16/],
  ['merge-conflict', 4, /unresolved merge conflict/],
])('%s is refused at line %d', (name, line, cause) => {
  expect(() => readMap(readCase(`broken/${name}.map`))).toThrow(
    expect.objectContaining({ line, message: expect.stringMatching(cause) }),
  )
})
