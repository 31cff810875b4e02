import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getFace } from '../../document/brush.ts'
import { MAX_FACES } from '../../geometry/build-solid.ts'
import { summarizeMap } from '../../queries/summary.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  DIALECT_IDS,
  encodeLatin1,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  getMapContent,
  parseMapText,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { readMapTask } from './read-map.ts'
import { MapSyntaxError } from './syntax-error.ts'

const formatWorld = (...parts) => formatEntityBlock('worldspawn', ...parts)
const getWorldKeys = (text, encoding) => getMapContent(parseMapText(text, encoding))[0].keys

function getSyntaxError(text) {
  try {
    parseMapText(text)
    return null
  } catch (error) {
    if (error instanceof MapSyntaxError) return error
    throw error
  }
}

test.each(DIALECT_IDS)('%s is read as it was meant and saved byte for byte, in any layout', async (dialect) => {
  await forAll(
    [arbitraryMap({ dialects: [dialect] })],
    ({ content, text }) => {
      const doc = parseMapText(text)
      expect(getMapContent(doc)).toEqual(content)
      expect(serializeToText(doc)).toBe(text)
    },
    40,
  )
})

test.each(DIALECT_IDS)('%s is told from its face lines, whatever mapversion says', (dialect) => {
  expect(parseMapText(formatWorld('"mapversion" "510"\n', formatCube(0, FACE_ENDS[dialect]))).dialect.id).toBe(dialect)
})

test.each([
  [['quake', 'quake2', 'quake'], 'quake2'],
  [['quake2-valve', '220'], 'quake2-valve'],
])('faces of %j make a %s map', (dialects, expected) => {
  expect(parseMapText(formatWorld(...dialects.map((dialect) => formatCube(0, FACE_ENDS[dialect])))).dialect.id).toBe(
    expected,
  )
})

test.each([
  ['"mapversion" "510"\n', '510'],
  ['"MapVersion" "220"\n', '220'],
  ['', 'quake'],
])('without faces, %j makes a %s map', (key, dialect) => {
  expect(parseMapText(formatWorld(key)).dialect.id).toBe(dialect)
})

test("Quake's axes follow from the normal and the rotation", () => {
  const top = getFace(parseMapText(formatWorld(formatCube(0, 'wall 3 4 90 2 -1'))).brushes.get(1), 5)
  expect(top.projection).toEqual({
    s: { axis: [0, 1, 0], shift: 3, scale: 2 },
    t: { axis: [1, 0, 0], shift: 4, scale: -1 },
    rotation: 90,
  })
})

test.each([
  ['"a" "C:\\dir\\" // a "quote"', 'C:\\dir\\'],
  ['"a" "say \\"hi\\" now"', 'say \\"hi\\" now'],
  ['"a" "say \\"hi\\""', 'say \\"hi\\"'],
  ['a b', 'b'],
  ['a b;note', 'b'],
])('the line %s has the value %s', (line, value) => {
  expect(getWorldKeys(`{\n${line}\n}`)).toEqual([['a', value]])
})

test("a value may end in a backslash before its entity's brace", () => {
  expect(getWorldKeys('{ "a" "C:\\" } // "b"')).toEqual([['a', 'C:\\']])
})

test.each(['"BRUSHFLAGS" "DETAIL"', 'BRUSHFLAGS other detail', 'BRUSHFLAGS DETAIL;note'])(
  '%s marks a detail brush',
  (line) => {
    expect(parseMapText(formatWorld(formatCube().replace('\n', `\n${line}\n`))).brushes.get(1).detail).toBe(true)
  },
)

test('an $include line is kept, and not followed', () => {
  const text = `${formatWorld()}$include more.map\n`
  expect([parseMapText(text).entities.size, serializeToText(parseMapText(text))]).toEqual([1, text])
})

test('text is decoded as chosen, unless a byte-order mark says UTF-8', () => {
  expect(getWorldKeys('{ "a" "\xc4\x80" }')).toEqual([['a', 'Ä€']])
  expect(getWorldKeys('{ "a" "\xc4\xe0" }', 'windows-1251')).toEqual([['a', 'Да']])
  expect(getWorldKeys('\xef\xbb\xbf{ "a" "\xd0\x94" }', 'windows-1251')).toEqual([['a', 'Д']])
})

test.each([
  ['a patch', formatWorld('{\npatchDef2\n{\n'), 4, 'Quake 3 patches (patchDef2)'],
  ['a brush primitive', formatWorld('{\nbrushDef\n{\n'), 4, 'Quake 3 brush primitives (brushDef)'],
  [
    'mixed dialects',
    formatWorld(formatCube(), formatCube(0, FACE_ENDS[220])),
    12,
    'Valve 220, but the faces before it are Nightfire',
  ],
  ['a name with a space', formatWorld(formatCube(0, 'exit left 0 0 0 1 1')), 4, 'needs quotes'],
  ['a missing field', formatWorld(formatCube(0, 'wall 0 0 0 1')), 4, 'found the end of the line'],
  ['an extra field', formatWorld(formatCube(0, `${FACE_ENDS[510]} 7`)), 4, 'Expected the end of the face'],
  ['an infinite number', formatWorld(formatCube(0, 'wall 0 0 0 1 1e999')), 4, '"1e999"'],
  ['a non-breaking space', formatWorld(formatCube(0, 'wall 0\xa00 0 1 1')), 4, 'non-breaking space'],
  ['a face outside a brush', formatWorld(formatCube().slice(2)), 3, 'outside a brush'],
  ['an unclosed brush', formatWorld(formatCube().slice(0, -2), formatCube()), 10, 'brush opened on line 3'],
  ['an unclosed entity', '{\r"a" "b"\r', 2, 'entity opened on line 1'],
  ['a stray brace', `${formatWorld()}}`, 4, 'closes nothing'],
  ['a key without a value', formatWorld('"a"\n"b" "c"\n'), 3, 'has no value'],
  ['a control character in a key', formatWorld('"a\x1b[2J"\n'), 3, '"a?[2J" has no value'],
  ['a quote in a value', formatWorld('"a" "say "hi" now"\n'), 3, 'the value holds one'],
  ['an escaped quote that nothing closes', formatWorld('"a" "C:\\" { }\n'), 3, 'no closing quote'],
  ['late brush flags', formatWorld(formatCube().replace('}', '"BRUSHFLAGS" "DETAIL"\n}')), 10, 'before the first face'],
  [
    'too many faces',
    formatWorld('{\n', '(0 0 0)(0 0 0)(0 0 0)a 0 0 0 0 0\n'.repeat(MAX_FACES + 1), '}\n'),
    3,
    'at most 4096',
  ],
  ['a compiled map', '\x2a\0\0\0\x94\0\0\0', 1, 'binary'],
  ['UTF-16 without a mark', '{\0\n\0}\0', 1, 'UTF-16'],
  ["a linker's map", 'Archive member included\n', 1, 'Expected "{"'],
])('%s is refused with its line and cause', (_, text, line, cause) => {
  expect(getSyntaxError(text)).toMatchObject({ line, message: expect.stringContaining(cause) })
})

test('a map larger than one slab is read whole, with rising progress', () => {
  const cubes = Array.from({ length: 5600 }, (_, index) => formatCube(index, FACE_ENDS.quake))
  const steps = readMapTask(encodeLatin1(formatWorld(cubes.join(''))), 'windows-1252')
  const shares = []
  let step = steps.next()
  for (; !step.done; step = steps.next()) shares.push(step.value)
  expect(shares.length).toBeGreaterThan(10)
  expect(shares.every((share, index) => share > (shares[index - 1] ?? 0) && share <= 1)).toBe(true)
  expect(summarizeMap(step.value)).toMatchObject({
    faces: 33600,
    volume: 5600 * 64 ** 3,
    bounds: { max: [5663, 64, 64] },
  })
})

test('a file cut short anywhere inside an entity is refused', () => {
  const text = formatWorld(formatCube()).trimEnd()
  const opened = Array.from(text.slice(1), (_, end) => text.slice(0, end + 1)).filter((start) => !getSyntaxError(start))
  expect(opened).toEqual([])
})

test('a damaged file is refused at one of its lines, or else opens and saves unchanged', async () => {
  const junk = fc.oneof(
    fc.constantFrom(
      '',
      '',
      ...'{}()[]"\\/;#$-.e,\r\n\0\xff'.split(''),
      '//',
      '1e308',
      'e-',
      '$include',
      '"BRUSHFLAGS"',
      '1.#INF',
    ),
    fc.string({ maxLength: 4 }),
  )
  const place = fc.noBias(fc.nat(99_999))
  const damage = fc.array(fc.tuple(place, fc.constantFrom(0, 0, 1, 2, 9, 200), junk), { minLength: 1, maxLength: 3 })
  const original = fc.oneof(fc.constant({ text: SMALL_MAP }), arbitraryMap())
  await forAll([original, fc.array(damage, { minLength: 15, maxLength: 15 })], (map, trials) => {
    for (const changes of trials) {
      const text = changes.reduce((before, [at, length, inserted]) => {
        const start = at % (before.length + 1)
        return before.slice(0, start) + inserted + before.slice(start + length)
      }, map.text)
      const validationError = getSyntaxError(text)
      if (validationError) {
        expect(validationError.line).toBeLessThanOrEqual(text.split(/\r\n|\r|\n/).length)
        expect(validationError.message).toMatch(/^\P{C}{10,200}$/u)
      } else {
        const doc = parseMapText(text)
        expect(serializeToText(doc)).toBe(text)
        expect(summarizeMap(doc).volume).toBeLessThan(Infinity)
      }
    }
  })
})

// A quadratic scan of these inputs would take hours, so the test needs no clock.
test.each(['{ }\n', '"a" "b" ', '1', '"', '\\" ', ' ', '\r', '//\n'])(
  'an unclosed block with two megabytes of %j is refused',
  (token) => {
    for (const prefix of ['{ ', '{ "a" "', '{ { ( ']) {
      expect(getSyntaxError(prefix + token.repeat(2_000_000 / token.length)).line).toBeGreaterThan(0)
    }
  },
)
