import { expect, test } from 'vitest'
import { ENCODINGS } from './encodings.ts'
import { findUnencodableCharacter, getTextCodec } from './text-codec.ts'

const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte)

test.each(ENCODINGS)('%s leaves ASCII alone, and can encode whatever it decodes', (encoding) => {
  const { decode, encode } = getTextCodec(encoding)
  expect([...encode(decode(ALL_BYTES)).subarray(0, 128)]).toEqual([...ALL_BYTES.subarray(0, 128)])
  expect(decode(ALL_BYTES).startsWith(String.fromCharCode(...ALL_BYTES.subarray(0, 128)))).toBe(true)
})

test.each([
  ['café €', 'windows-1252', undefined],
  ['café да', 'windows-1252', 'д'],
  ['да café', 'windows-1251', 'é'],
  ['a\ufffd', 'windows-1252', '\ufffd'],
  ['a😀', 'windows-1252', '😀'],
  ['да😀', 'utf-8', undefined],
  ['a\ud800', 'utf-8', '\ud800'],
])('of %j, %s lacks %j', (text, encoding, lacking) => {
  expect(findUnencodableCharacter(text, encoding)).toBe(lacking)
})
