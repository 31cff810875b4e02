import { isDecimal } from '../../base/numbers.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { MapSyntaxError } from '../map/syntax-error.ts'

/** For a pointfile or a portal file. The portals of the largest maps take a quarter of it. */
export const COMPILER_FILE_MEGABYTES = 32
const MAX_LINE_LENGTH = 16_384
/** No game's world reaches this far. */
const MAX_COORDINATE = 1e6

export interface TextLine {
  readonly text: string
  /** Counted from 1. */
  readonly line: number
  /** The share of the file that comes before it. */
  readonly progress: number
}

/** The lines that are not empty, trimmed. */
export function* readLines(bytes: Uint8Array): Generator<TextLine> {
  if (bytes.length > COMPILER_FILE_MEGABYTES * 2 ** 20) {
    throw new MapSyntaxError(1, `The file is larger than the limit of ${COMPILER_FILE_MEGABYTES} MB.`)
  }
  if (bytes.subarray(0, 4).includes(0)) throw new MapSyntaxError(1, 'This is UTF-16 or binary, not a compiler’s text.')
  const whole = getTextCodec('utf-8').decode(bytes)
  let line = 0
  for (const { 1: written, index } of whole.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++
    if (written!.length > MAX_LINE_LENGTH) throw new MapSyntaxError(line, 'The line is too long for a compiler’s file.')
    const text = written!.trim()
    if (text) yield { text, line, progress: index / whole.length }
  }
}

export function readPoint(text: string, line: number): Vec3 {
  const parts = text.trim().split(/\s+/)
  if (parts.length !== 3 || !parts.every(isDecimal)) {
    throw new MapSyntaxError(line, `Expected a point such as "64 -8.5 0", but found "${text.slice(0, 60)}".`)
  }
  const point: Vec3 = [+parts[0]!, +parts[1]!, +parts[2]!]
  if (point.some((value) => Math.abs(value) > MAX_COORDINATE))
    throw new MapSyntaxError(line, 'The point is outside any map.')
  return point
}
