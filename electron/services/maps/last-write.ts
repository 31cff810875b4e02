import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { z } from 'zod'
import { BACKUP_AUTHORS, type BackupAuthor } from '#shared/protocol/host-api.ts'
import { getStampSize, type FileStamp } from '../files/read-file.ts'
import { parseVersioned } from '../files/versioned-json.ts'

const FILE_NAME = 'last-write.json'
const schema = z.object({ author: z.enum(BACKUP_AUTHORS), stamp: z.string(), checksum: z.number() })
const FORMAT = { version: 1, schema }

/** One version of a map's file. */
export interface MapVersion {
  readonly stamp: FileStamp
  readonly pieces: readonly Uint8Array[]
}

// `crc32` resets the running value for an empty view without a backing store.
export const computeChecksum = (pieces: readonly Uint8Array[]): number =>
  pieces.reduce((checksum, piece) => (piece.length > 0 ? crc32(piece, checksum) : checksum), 0)

/** Records in a map's backup `directory` who wrote a version. Not flushed: a lost record only extends retention. */
export async function recordLastWrite(directory: string, data: z.infer<typeof schema>): Promise<void> {
  await writeFile(join(directory, FILE_NAME), JSON.stringify({ version: FORMAT.version, data }))
}

/** The author of the version with `stamp`. `readPieces` is called only if the stamp alone does not decide. */
export async function identifyAuthor(
  directory: string,
  stamp: FileStamp,
  readPieces: () => Promise<readonly Uint8Array[]>,
): Promise<BackupAuthor> {
  const lastWrite = parseVersioned(FORMAT, await readFile(join(directory, FILE_NAME), 'utf8').catch(() => ''))
  if (!lastWrite) return 'unknown'
  if (lastWrite.stamp === stamp) return lastWrite.author
  const isSame =
    getStampSize(lastWrite.stamp) === getStampSize(stamp) && lastWrite.checksum === computeChecksum(await readPieces())
  return isSame ? lastWrite.author : 'external'
}
