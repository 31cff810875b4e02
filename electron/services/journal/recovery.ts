import { cp, readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { DISCARDED_RETENTION_DAYS } from '#shared/protocol/host-api.ts'
import { catchMissing } from '../files/file-errors.ts'
import { getFrameSize, readFrames } from './frames.ts'
import {
  deleteJournalDirectory,
  discardAndRelease,
  getJournalDirectory,
  lockJournal,
  readMetadata,
  undoDiscard,
  type JournalDirectory,
  type LockedJournal,
  type MapIdentity,
} from './journal-directory.ts'
import type { ResumedJournal } from './journal.ts'
import { isLocked } from './lock.ts'

const DAY_MS = 24 * 60 * 60_000

/** The records and their base are enough to bring the work back. */
const DEFAULT_METADATA = { name: 'recovered.map', file: null, encoding: 'windows-1252', baseChecksum: null } as const

export interface AbandonedJournal extends MapIdentity {
  readonly id: string
  readonly time: number
  readonly discarded: boolean
}

export interface RecoveredJournal extends ResumedJournal {
  readonly identity: MapIdentity
  readonly base: Uint8Array
  /** Where the journal was copied to because part of it is damaged. */
  readonly setAside: string | null
}

/** The journals with unsaved work that no page has open, newest first. Those of a newer version are left untouched. */
export async function listAbandonedJournals(root: string): Promise<AbandonedJournal[]> {
  const ids = (await catchMissing(readdir(root))) ?? []
  const journals = await Promise.all(ids.map((id) => inspectJournal(root, id).catch(() => null)))
  return journals.filter((journal) => journal !== null).toSorted((a, b) => b.time - a.time)
}

async function inspectJournal(root: string, id: string): Promise<AbandonedJournal | null> {
  const directory = getJournalDirectory(root, id)
  const metadata = await readMetadata(directory)
  const records = await catchMissing(stat(directory.records))
  // With neither, the folder is somebody else's, or is just being made.
  if ((!metadata && !records) || isLocked(directory.lock)) return null
  const discarded = await catchMissing(stat(directory.discarded))
  const { name, file } = metadata ?? DEFAULT_METADATA
  const hasExpired = discarded !== null && Date.now() - discarded.mtimeMs > DISCARDED_RETENTION_DAYS * DAY_MS
  if (records && !hasExpired) return { id, name, file, time: records.mtimeMs, discarded: discarded !== null }
  const held = lockJournal(directory)
  // Its editor died with everything saved, unless that wrote a last entry since the look above.
  if (hasExpired || !(await catchMissing(stat(directory.records)))) await deleteJournalDirectory(held)
  else held.lock.release()
  return null
}

async function lockAbandonedJournal(root: string, id: string): Promise<LockedJournal> {
  const directory = getJournalDirectory(root, id)
  if (!(await catchMissing(stat(directory.records)))) throw new Error('it has been saved or closed in another window')
  return lockJournal(directory)
}

export async function recoverJournal(root: string, id: string): Promise<RecoveredJournal> {
  const held = await lockAbandonedJournal(root, id)
  const { directory } = held
  try {
    const metadata = await readMetadata(directory)
    const { encoding, baseChecksum, ...identity } = metadata ?? DEFAULT_METADATA
    const [base, frames] = await Promise.all([readFile(directory.base), readFile(directory.records)])
    if (baseChecksum !== null && crc32(base) !== baseChecksum) {
      throw new Error(`its copy of the map is damaged. The files stay in ${directory.path}`)
    }
    const records = readFrames(frames)
    const isWhole =
      metadata !== null && records.reduce((size, record) => size + getFrameSize(record), 0) === frames.length
    const setAside = isWhole ? null : await copyDamagedJournal(directory, join(root, '..', 'set-aside', id))
    await undoDiscard(directory)
    return { locked: held, identity, encoding, base, records, setAside }
  } catch (error) {
    held.lock.release()
    throw error
  }
}

/** The journal is about to be written again without its damaged part. On a full disk, the work matters more. */
async function copyDamagedJournal(directory: JournalDirectory, path: string): Promise<string> {
  // Closing any descriptor of a locked file ends the lock.
  await cp(directory.path, path, { recursive: true, filter: (source) => source !== directory.lock }).catch(() => {})
  return path
}

/** Takes the work off offer. It is deleted only after `DISCARDED_RETENTION_DAYS`. */
export async function discardJournal(root: string, id: string): Promise<void> {
  await discardAndRelease(await lockAbandonedJournal(root, id))
}
