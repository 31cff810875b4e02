import type { Stats } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import { validateMapSize } from '#shared/formats/map/limits.ts'
import { catchMissing } from './file-errors.ts'

/** Differs once a file has been written to. */
export type FileStamp = string

export const getFileStamp = ({ size, mtimeMs }: Stats): FileStamp => `${size}@${mtimeMs}`

export const getStampSize = (stamp: FileStamp): number => Number.parseInt(stamp, 10)

/** In milliseconds since 1970. */
export const getModifiedTime = (stamp: FileStamp): number => Number(stamp.slice(stamp.indexOf('@') + 1))

/** `null` if there is no such file. */
export async function readStamp(path: string): Promise<FileStamp | null> {
  const stats = await catchMissing(stat(path))
  return stats && getFileStamp(stats)
}

/** Refuses folders, and pipes and devices, which could block for ever. */
export function requireRegularFile(stats: Stats): void {
  if (stats.isDirectory()) throw new Error('this is a folder, not a file')
  if (!stats.isFile()) throw new Error('this is not an ordinary file')
}

/** Reads a whole file of sensible size. The stamp is taken first, so a change during the read counts as a change. */
export async function readWholeFile(path: string): Promise<{ bytes: Uint8Array; stamp: FileStamp }> {
  const stats = await stat(path)
  requireRegularFile(stats)
  const problem = validateMapSize(stats.size)
  if (problem) throw new Error(problem)

  // `readFile` would return to the event loop after every 512 KB.
  await using file = await open(path)
  const bytes = new Uint8Array(stats.size)
  for (let at = 0; at < bytes.length;) {
    const { bytesRead } = await file.read(bytes, at)
    if (bytesRead === 0) throw new Error('another program is changing the file')
    at += bytesRead
  }
  return { bytes, stamp: getFileStamp(stats) }
}

const COMPARE_BLOCK_BYTES = 2 ** 20

/** The stamp of the file at `path` if it consists of exactly `pieces`, or else `null`. Stops at the first difference. */
export async function readStampIfEqual(path: string, pieces: readonly Uint8Array[]): Promise<FileStamp | null> {
  const stats = await stat(path)
  if (!stats.isFile() || stats.size !== getByteLength(pieces)) return null
  await using file = await open(path)
  const buffer = Buffer.allocUnsafe(COMPARE_BLOCK_BYTES)
  let unread = buffer.subarray(0, 0)
  for (let piece of pieces) {
    while (piece.length > 0) {
      if (unread.length === 0) unread = buffer.subarray(0, (await file.read(buffer)).bytesRead)
      const length = Math.min(piece.length, unread.length)
      if (length === 0 || unread.compare(piece, 0, length, 0, length) !== 0) return null
      piece = piece.subarray(length)
      unread = unread.subarray(length)
    }
  }
  return getFileStamp(stats)
}

export const getByteLength = (pieces: readonly Uint8Array[]): number =>
  pieces.reduce((sum, { length }) => sum + length, 0)

/** Returns `size`, or throws if it exceeds `megabytes`. */
export function requireSizeLimit(size: number, megabytes: number): number {
  if (size > megabytes * 2 ** 20) throw new Error(`it is larger than the limit of ${megabytes} MB`)
  return size
}
