import { expect, test } from 'vitest'
import { getCompileName } from './compile-name.ts'

const LONG_STEM = 'a'.repeat(31)

test.each([
  ['dm_japan.MAP', false, 'dm_japan'],
  ['DM-Japan.map', false, 'DM-Japan'],
  ['Untitled', false, 'Untitled'],
  [`${LONG_STEM}.map`, false, LONG_STEM],
  ['room.map', true, 'room_cordon'],
])('%s needs no reduction', (fileName, isCordoned, expected) => {
  expect(getCompileName(fileName, isCordoned)).toBe(expected)
})

test.each([
  ['-onlyents.map', 'onlyents'],
  ['../../a;quit +b $(c).map', 'a_quit_b_c'],
  ['Café v1.2.map', 'Cafe_v1_2'],
  ['карта.map', 'map'],
  ['NUL.map', 'NUL'],
  ['room_cordon.map', 'room_cordon'],
])('%s compiles as %s with a hash', (fileName, prefix) => {
  expect(getCompileName(fileName, false)).toMatch(new RegExp(`^${prefix}_[0-9a-f]{8}$`))
})

test('names are safe, and distinct on a case-insensitive disk, with and without a cordon', () => {
  const stems = [
    ['', 'map', 'карта', 'замок', 'a b', 'a_b', 'a.b', '_a_b', 'café', 'cafe', 'nul', 'mapnul'],
    ['room', 'room_cordon', 'Room_CORDON', 'room_cordon_cordon', 'room cordon'],
    [23, 24, 25, 30, 31, 40].flatMap((length) => ['x', 'y'].map((last) => 'a'.repeat(length) + last)),
  ].flat()
  const names = stems.flatMap((stem) => [false, true].map((isCordoned) => getCompileName(`${stem}.map`, isCordoned)))
  for (const name of names) expect(name).toMatch(/^[a-z\d][\w-]{0,30}$/i)
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length)
})

test('the Unicode normalization form does not change the name', () => {
  expect(getCompileName('café.map'.normalize('NFD'), false)).toBe(getCompileName('café.map'.normalize('NFC'), false))
})
