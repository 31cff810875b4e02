import { concatenateArrays } from '../../base/concatenate-arrays.ts'

/** A file described as ranges of the file that was opened (the base) and of new bytes. */
export interface Splice {
  /** Triples, in output order: `FROM_BASE` or `FROM_FRESH`, start, end. */
  readonly ranges: readonly number[]
  readonly fresh: Uint8Array
}

export const FROM_BASE = 0
export const FROM_FRESH = 1

/** The file's bytes in pieces, as views that copy nothing. */
export function getSpliceChunks(base: Uint8Array, { ranges, fresh }: Splice): Uint8Array[] {
  const pieces: Uint8Array[] = []
  for (let offset = 0; offset < ranges.length; offset += 3) {
    const source = ranges[offset] === FROM_BASE ? base : fresh
    const start = ranges[offset + 1]!
    const end = ranges[offset + 2]!
    if (!(start >= 0 && start <= end && end <= source.length))
      throw new Error('The save refers to bytes that do not exist.')
    pieces.push(source.subarray(start, end))
  }
  return pieces
}

export function applySplice(base: Uint8Array, splice: Splice): Uint8Array<ArrayBuffer> {
  return concatenateArrays(Uint8Array, getSpliceChunks(base, splice))
}
