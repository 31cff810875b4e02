import { crc32 } from 'node:zlib'
import { getByteLength } from '../files/read-file.ts'

/** The record's length, then a CRC-32 of that length and the record: both 32 bits, little-endian. */
const HEADER_SIZE = 8

/** A record in the pieces that it arrived in. Joining those of a large edit would double its room. */
export type RecordChunks = readonly Uint8Array[]

/** Covers the length too, or the zeros that a power cut can leave would pass for empty records. */
const computeChecksum = (header: Uint8Array, record: RecordChunks): number =>
  record.reduce((sum, piece) => crc32(piece, sum), crc32(header.subarray(0, 4)))

export const getFrameSize = (record: Uint8Array): number => HEADER_SIZE + record.length

export function frameRecord(record: RecordChunks): Uint8Array[] {
  const header = Buffer.alloc(HEADER_SIZE)
  header.writeUInt32LE(getByteLength(record), 0)
  header.writeUInt32LE(computeChecksum(header, record), 4)
  return [header, ...record]
}

/** The records up to the first one that is cut short or damaged. */
export function readFrames(bytes: Buffer): Uint8Array[] {
  const records: Uint8Array[] = []
  let offset = 0
  while (offset + HEADER_SIZE <= bytes.length) {
    const header = bytes.subarray(offset, offset + HEADER_SIZE)
    const end = offset + HEADER_SIZE + header.readUInt32LE(0)
    const record = bytes.subarray(offset + HEADER_SIZE, end)
    if (end > bytes.length || computeChecksum(header, [record]) !== header.readUInt32LE(4)) break
    // A copy, because Electron's IPC would send the whole file along with each view into it.
    records.push(new Uint8Array(record))
    offset = end
  }
  return records
}
