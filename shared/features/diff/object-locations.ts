import { getTextCodec } from '../../base/text-codec.ts'
import type { BaseFile, MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import { LF, Scanner } from '../../formats/map/scanner.ts'
import { createNumberLookup, type ObjectNumbers } from '../../queries/numbering.ts'

/** Where an object stands in its file. */
export interface ObjectLocation extends ObjectNumbers {
  readonly line: number
}

/** Gives a function from a byte's place to its line, for when many are wanted. */
export function createLineLookup({ bytes, style }: BaseFile): (offset: number) => number {
  const lineEnd = style.lineEnd === '\r' ? style.lineEnd.charCodeAt(0) : LF
  const ends: number[] = []
  for (let at = bytes.indexOf(lineEnd); at >= 0; at = bytes.indexOf(lineEnd, at + 1)) ends.push(at)
  return (offset) => findLowerBound(ends, offset) + 1
}

/** For a map as it was read. The line is that of the opening brace. */
export function createLocationLookup(doc: MapDocument): (id: Id) => ObjectLocation {
  const lineAt = createLineLookup(doc.base)
  const scanner = new Scanner(doc.base.bytes, getTextCodec(doc.base.encoding))
  const numbersOf = createNumberLookup(doc)
  return (id) => {
    scanner.offset = (doc.brushes.get(id) ?? doc.entities.get(id)!).source!.start
    scanner.peekPastComments()
    return { line: lineAt(scanner.offset), ...numbersOf(id) }
  }
}

/** The index of the first number in `sorted` that is not less than `value`. */
export function findLowerBound(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (sorted[middle]! < value) low = middle + 1
    else high = middle
  }
  return low
}
