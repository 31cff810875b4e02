import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Scanner } from '../formats/map/scanner.ts'
import { forAll } from '../testing/for-all.ts'
import { encodeLatin1 } from '../testing/map-text.ts'
import { formatNumber, parseNumber } from './numbers.ts'
import { getTextCodec } from './text-codec.ts'

function scanNumber(text) {
  const out = Float64Array.of(NaN)
  new Scanner(encodeLatin1(text), getTextCodec('utf-8')).readNumbers(out, 0, 1)
  return out[0]
}

test('every double is written as a plain decimal that reads back exactly', async () => {
  const doubles = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer().map((whole) => whole / 1000),
  )
  await forAll(
    [doubles],
    (value) => {
      const text = formatNumber(value)
      expect(text).toMatch(/^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/)
      expect(scanNumber(`${text} `)).toBe(value + 0)
    },
    1000,
  )
})

test("the scanner's fast path rounds as the language does", async () => {
  const token = fc.stringMatching(/^-?\d{1,18}(?:\.\d{0,18})?(?:e-0?\d{1,2})?$/)
  await forAll(
    [token, fc.constantFrom(' ', '\r', ')', '')],
    (text, end) => expect(scanNumber(text + end)).toBe(Number(text)),
    1000,
  )
})

test.each([
  ['-6.10352e-005', -0.0000610352],
  ['1E+002', 100],
  ['+.5', 0.5],
  ['"5."', 5],
  ['1.#INF00', 1],
  ['-1.#IND', -1],
  ['1.#QNAN', 1],
])('%s reads as %d', (text, value) => {
  expect(scanNumber(`${text} `)).toBe(value)
})

test.each(['', '-', '.', '0,5', '1.2.3', '1e', '1e-', '0x10', 'Infinity', 'nan', '1e999', '"1', '--1'])(
  '%j is no number',
  (text) => {
    expect([parseNumber(encodeLatin1(text)), scanNumber(`${text} `)]).toEqual([NaN, NaN])
  },
)

test.each([NaN, Infinity])('%d is never written', (value) => {
  expect(() => formatNumber(value)).toThrow(RangeError)
})
