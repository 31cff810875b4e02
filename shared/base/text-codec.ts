import { createSinglebyteDecoder, createSinglebyteEncoder } from '@exodus/bytes/single-byte.js'
import { utf8fromString, utf8toStringLoose } from '@exodus/bytes/utf8.js'
import type { Encoding } from './encodings.ts'

export interface TextCodec {
  /** A byte that the encoding lacks becomes U+FFFD. */
  readonly decode: (bytes: Uint8Array) => string
  /** Takes whatever `decode` gives. Throws on any other character that the encoding lacks. */
  readonly encode: (text: string) => Uint8Array
}

export function getTextCodec(encoding: Encoding): TextCodec {
  if (encoding === 'utf-8') return { decode: utf8toStringLoose, encode: (text) => utf8fromString(text) }
  const encode = createSinglebyteEncoder(encoding)
  return { decode: createSinglebyteDecoder(encoding, true), encode: (text) => encode(text.replaceAll('\uFFFD', '?')) }
}

/** The first character of `text` that the encoding lacks. */
export function findUnencodableCharacter(text: string, encoding: Encoding): string | undefined {
  const codec = getTextCodec(encoding)
  return Array.from(text).find((character) => {
    try {
      return codec.decode(codec.encode(character)) !== character
    } catch {
      return true
    }
  })
}
