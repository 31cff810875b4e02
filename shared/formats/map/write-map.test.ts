import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { changeFaces, copyBrushes } from '../../document/brush.ts'
import { isWorldspawn, withProperty } from '../../document/entity.ts'
import { applyPatch } from '../../document/patch.ts'
import { createBox } from '../../edit/create.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  DIALECT_IDS,
  diffLines,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  getMapContent,
  parseMapText,
  roundTripMap,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { writeMap } from './write-map.ts'

const applyPartialPatch = (doc, patch) => applyPatch(doc, patch)
const withFace = (doc, brush, face, change) =>
  applyPartialPatch(doc, {
    brushes: changeFaces([brush], (old, _, index) => (index === face ? { ...old, ...change(old) } : old)),
  })
const withBox = (doc) => createBox(doc, { min: [0, 0, 0], max: [8, 8, 0.5] }, { texture: 'new', scale: 0.5 }).doc
/** A new key goes ahead of those that follow a brush. Only the order of a key's repeats has a meaning. */
const withSortedKeys = (doc) =>
  getMapContent(doc).map(({ keys, brushes }) => ({
    keys: keys.toSorted(([a], [b]) => a.toLowerCase().localeCompare(b.toLowerCase())),
    brushes,
  }))
const arbitraryMultilineMap = arbitraryMap({ sharesLines: fc.constant(false) })

test.each(DIALECT_IDS)('an edited %s map reopens as the document that was saved', async (dialect) => {
  await forAll(
    [arbitraryMap({ dialects: [dialect] }), arbitraryEdits],
    ({ text }, edits) => {
      const doc = replayEdits(parseMapText(text), edits).at(-1)?.transaction.doc ?? parseMapText(text)
      expect(withSortedKeys(roundTripMap(doc))).toEqual(withSortedKeys(doc))
    },
    40,
  )
})

test('objects that were rebuilt with the same values keep their bytes', async () => {
  await forAll(
    [arbitraryMap()],
    ({ text }) => {
      const doc = parseMapText(text)
      expect(serializeToText(applyPartialPatch(doc, { brushes: copyBrushes(doc.brushes.values()).copies }))).toBe(text)
    },
    60,
  )
})

test('a changed number replaces its own token and nothing else', async () => {
  await forAll(
    [arbitraryMultilineMap, fc.nat(4)],
    ({ text }, face) => {
      const doc = parseMapText(text)
      const edited = withFace(doc, doc.brushes.get(1), face, ({ projection }) => ({
        projection: { ...projection, rotation: 7.75e-9 },
      }))
      const [before, after] = serializeToText(edited).split('0.00000000775')
      expect([text.slice(0, before.length), text.slice(-after.length)]).toEqual([before, after])
      expect(text.slice(before.length, -after.length)).toMatch(/^"?[-+.e\d]+"?$/)
    },
    60,
  )
})

test('a changed value touches one line, and new objects only add lines', async () => {
  await forAll(
    [arbitraryMultilineMap],
    ({ text }) => {
      const doc = parseMapText(text)
      const withKey = (key) => applyPartialPatch(doc, { entities: [withProperty(doc.entities.get(0), key, 'x')] })
      expect(diffLines(text, serializeToText(withKey('classname')))).toEqual({
        removed: [expect.stringContaining('classname')],
        added: [expect.stringContaining('"x"')],
      })
      const trimmed = (saved) => saved.replaceAll(/^[ \t]+|[ \t]+$/gm, '')
      const addition = (edited) =>
        diffLines(...[text, serializeToText(edited)].map((saved) => trimmed(saved).replaceAll(/[\r\n]+/g, '\n')))
      expect(addition(withKey('fresh'))).toEqual({ removed: [], added: ['"fresh" "x"\n'] })
      if (isWorldspawn(doc.entities.get(0)))
        expect(addition(withBox(doc))).toMatchObject({ removed: [], added: { length: 8 } })
    },
    60,
  )
})

test.each([
  ['510', 'new [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 0.5 0.5 0 wld_lightmap [ 16 0 ]'],
  ['220', 'new [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 0.5 0.5'],
  ['quake2-valve', 'new [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 0.5 0.5'],
  ['quake', 'new 0 0 0 0.5 0.5'],
  ['quake2', 'new 0 0 0 0.5 0.5'],
])('a new face in %s ends "%s"', (dialect, end) => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[dialect])))
  expect(serializeToText(withBox(doc))).toContain(`\n( 0 0 0.5 ) ( 0 0 0 ) ( 0 8 0 ) ${end}\n`)
})

test("new lines take the file's indents, line ends and decimals", () => {
  const brush = formatCube()
    .replaceAll(/\( (\d+) (\d+) (\d+)/g, '( $1.000000 $2.000000 $3.000000')
    .replaceAll(/^\(/gm, '\t\t(')
    .replaceAll(/^[{}]/gm, '\t$&')
  const doc = withBox(parseMapText(`{\n  "classname" "worldspawn"\n${brush}}\n`.replaceAll('\n', '\r\n')))
  const saved = serializeToText(applyPartialPatch(doc, { entities: [withProperty(doc.entities.get(0), 'a', 'b')] }))
  expect(saved).toContain('"worldspawn"\r\n  "a" "b"\r\n\t{\r\n')
  expect(saved).toContain('\t}\r\n\t{\r\n\t\t( 0.000000 0.000000 0.500000 ) (')
})

test.each([
  ['two words', '"two words"'],
  ['', '""'],
  ['[', '"["'],
  ['//a', '"//a"'],
  ['a;b', '"a;b"'],
  ['{fence', '{fence'],
])('the texture name %j is written as %s', (texture, written) => {
  const doc = parseMapText(SMALL_MAP)
  expect(serializeToText(withFace(doc, doc.brushes.get(1), 0, () => ({ texture })))).toContain(`) ${written} [ 1`)
})

test("Quake 2's three numbers can be given to a face, and taken from it", async () => {
  await forAll(
    [arbitraryMap({ dialects: ['quake2', 'quake2-valve'] }), fc.nat(4)],
    ({ text }, face) => {
      const doc = parseMapText(text)
      const edited = withFace(doc, doc.brushes.get(1), face, ({ extras }) => ({ extras: extras ? null : [4, 5, 6] }))
      expect(getMapContent(roundTripMap(edited))).toEqual(getMapContent(edited))
    },
    30,
  )
})

test('a brush from the file can become detail, or cease to be, and keeps its comments', async () => {
  const toggled = (doc) =>
    applyPartialPatch(doc, { brushes: doc.brushes.values().map((brush) => ({ ...brush, detail: !brush.detail })) })
  const map = (head) => formatEntityBlock('worldspawn', formatCube().replace('{\n', head))
  expect(serializeToText(toggled(parseMapText(map('{ // a\n'))))).toBe(map('{ // a\n"BRUSHFLAGS" "DETAIL"\n'))
  expect(serializeToText(toggled(parseMapText(map('{ // a\n// b\n\t"BRUSHFLAGS" "DETAIL"\n'))))).toBe(
    map('{ // a\n// b\n'),
  )
  await forAll(
    [arbitraryMap({ dialects: ['510'] })],
    ({ text }) => {
      const edited = toggled(parseMapText(text))
      expect(getMapContent(roundTripMap(edited))).toEqual(getMapContent(edited))
    },
    30,
  )
})

test('bytes that the encoding lacks survive an edit of their line', () => {
  const doc = parseMapText('{\n"a\xff" "b" // \xfe\n}\n', 'utf-8')
  expect(
    serializeToText(applyPartialPatch(doc, { entities: [withProperty(doc.entities.get(0), 'a\ufffd', 'é')] })),
  ).toBe('{\n"a\xff" "\xc3\xa9" // \xfe\n}\n')
})

test('a save sends little more than what changed', () => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube().repeat(200)))
  expect(writeMap(doc)).toEqual({ ranges: [0, 0, doc.base.bytes.length], fresh: new Uint8Array() })
  expect(writeMap(withFace(doc, doc.brushes.get(100), 2, () => ({ texture: 'brick' }))).fresh).toHaveLength(5)
})
