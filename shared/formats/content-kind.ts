import { isFileOfKind } from '../base/file-kinds.ts'
import { getTextCodec } from '../base/text-codec.ts'
import { readMap } from './map/read-map.ts'
import { MapSyntaxError } from './map/syntax-error.ts'

export type ContentKind = 'map' | 'glb' | 'obj' | 'png'

const HEADER_BYTE_COUNT = 1 << 16

/** Matched against the start of the file. The one for maps also matches a map that has a syntax error. */
const SIGNATURES: Readonly<Record<ContentKind, RegExp>> = {
  map: /^(?:\xef\xbb\xbf)?(?:\s|(?:\/\/|[;#]|\$include|<{7}).*[\r\n])*\{[^\0]*"classname"[ \t]+"/i,
  glb: /^glTF/,
  obj: /^(?:#.*[\r\n]|\s)*(?:mtllib|[ogv])[ \t]/,
  png: /^\u2030PNG\r\n/,
}

/** Whether `bytes`, the content of the file named `fileName`, is of `kind`. Git's temporary files have no extension. */
export function matchesKind(fileName: string, bytes: Uint8Array, kind: ContentKind): boolean {
  if (SIGNATURES[kind].test(getTextCodec('windows-1252').decode(bytes.subarray(0, HEADER_BYTE_COUNT)))) return true
  if (kind !== 'map') return false
  try {
    const { entities } = readMap(bytes)
    // Any file of comment lines parses as an empty map, and so does the JSON text `{}`.
    return isFileOfKind(fileName, 'map') || entities.values().some(({ keys }) => keys.length > 0)
  } catch (error) {
    if (error instanceof MapSyntaxError) return false
    throw error
  }
}
