import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { ENCODINGS } from '#shared/base/encodings.ts'
import { catchMissing } from '../files/file-errors.ts'
import { isNewerVersion, parseVersioned, writeVersioned } from '../files/versioned-json.ts'
import { acquireLock, type Lock } from './lock.ts'

const metadataSchema = z.object({
  name: z.string(),
  /** The map's file as it was opened or last saved; `null` while untitled. */
  file: z.object({ path: z.string(), stamp: z.string().nullable() }).nullable(),
  encoding: z.enum(ENCODINGS),
  /** CRC-32. The records hold offsets into the base, and would make nonsense of another. */
  baseChecksum: z.number(),
})

/** The version covers the whole folder, the page's records included. */
const FORMAT = { version: 1, schema: metadataSchema }

export type JournalMetadata = z.infer<typeof metadataSchema>
export type MapIdentity = Pick<JournalMetadata, 'name' | 'file'>

/** The paths of one map's journal. `records` is written last, and exists only while there is unsaved work. */
export interface JournalDirectory {
  readonly path: string
  readonly lock: string
  readonly metadata: string
  readonly base: string
  readonly records: string
  /** The name of `records` while the map is saved. Later entries build on them. */
  readonly savedRecords: string
  /** An empty file, from when the mapper declined the work. */
  readonly discarded: string
}

/** Only the holder of a folder's lock may change it. */
export interface LockedJournal {
  readonly directory: JournalDirectory
  readonly lock: Lock
}

export function getJournalDirectory(root: string, id: string): JournalDirectory {
  const path = join(root, id)
  return {
    path,
    lock: join(path, 'lock'),
    metadata: join(path, 'journal.json'),
    base: join(path, 'base.map'),
    records: join(path, 'records'),
    savedRecords: join(path, 'records.saved'),
    discarded: join(path, 'discarded'),
  }
}

export function lockJournal(directory: JournalDirectory): LockedJournal {
  const lock = acquireLock(directory.lock)
  if (!lock) throw new Error('it is open in another window')
  return { directory, lock }
}

export async function createJournalDirectory(root: string): Promise<LockedJournal> {
  const directory = getJournalDirectory(root, randomUUID())
  await mkdir(directory.path, { recursive: true, mode: 0o700 })
  return lockJournal(directory)
}

export async function deleteJournalDirectory({ directory, lock }: LockedJournal): Promise<void> {
  try {
    // Records go first, so that nothing is on offer once the lock is open; Windows cannot delete a held lock.
    await rm(directory.records, { force: true })
  } finally {
    lock.release()
  }
  await rm(directory.path, { recursive: true, force: true, maxRetries: 3 })
}

/** Marks the journal as discarded, which starts its `DISCARDED_RETENTION_DAYS`, and releases `lock`. */
export async function discardAndRelease({ directory, lock }: LockedJournal): Promise<void> {
  try {
    await writeFile(directory.discarded, '')
  } finally {
    lock.release()
  }
}

export const undoDiscard = (directory: JournalDirectory): Promise<void> => rm(directory.discarded, { force: true })

/** `null` if it is missing or damaged. */
export async function readMetadata(directory: JournalDirectory): Promise<JournalMetadata | null> {
  const text = (await catchMissing(readFile(directory.metadata, 'utf8'))) ?? ''
  if (isNewerVersion(FORMAT, text)) throw new Error('it is from a newer version of Brushfire')
  return parseVersioned(FORMAT, text)
}

export function writeMetadata(directory: JournalDirectory, metadata: JournalMetadata): Promise<void> {
  return writeVersioned(FORMAT, directory.metadata, metadata)
}
