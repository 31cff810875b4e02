import { getTextCodec } from './text-codec.ts'

/**
 * A file that is read in pieces. The readers of such files throw errors whose message is a clause in lower case, to
 * follow the file's name and a colon.
 */
export interface RangeReader {
  readonly size: number
  /** The range lies within the file. Gives new bytes, which the caller may keep. */
  read(offset: number, length: number): Promise<Uint8Array>
}

export const TRUNCATED_MESSAGE = 'the file is cut short or damaged'

/** For a range that the file itself names, and that may therefore lie outside it. */
export async function readRange(file: RangeReader, offset: number, length: number): Promise<Uint8Array> {
  if (offset + length > file.size) throw new Error(TRUNCATED_MESSAGE)
  return file.read(offset, length)
}

export const toDataView = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length)

const { decode } = getTextCodec('windows-1252')

/** The text up to the first NUL. Tools leave rubbish after it. */
export function readName(bytes: Uint8Array, offset: number, length: number): string {
  const field = bytes.subarray(offset, offset + length)
  const end = field.indexOf(0)
  return decode(end < 0 ? field : field.subarray(0, end))
}
