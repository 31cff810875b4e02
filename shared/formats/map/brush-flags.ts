import { CLOSE_BRACE, OPEN_PAREN, type Scanner } from './scanner.ts'

/** The line that makes a Nightfire brush detail. No other flag is known. */
export const DETAIL_LINE = '"BRUSHFLAGS" "DETAIL"'

export const isAtBrushFlags = (scanner: Scanner): boolean =>
  scanner.startsWith('"BRUSHFLAGS"') || scanner.startsWith('BRUSHFLAGS')

/** Reads the words of a `BRUSHFLAGS` line, and tells whether they make the brush detail. */
export function readBrushFlags(scanner: Scanner): boolean {
  let detail = false
  while (!scanner.isAtLineEnd() && scanner.peek() !== OPEN_PAREN && scanner.peek() !== CLOSE_BRACE) {
    if (scanner.readKeyToken('key').toUpperCase() === 'DETAIL') detail = true
  }
  return detail
}
