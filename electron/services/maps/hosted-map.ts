import pLimit, { type LimitFunction } from 'p-limit'
import { readStamp, readStampIfEqual, type FileStamp } from '../files/read-file.ts'
import type { MapIdentity } from '../journal/journal-directory.ts'
import { createJournal, type Journal, type ResumedJournal } from '../journal/journal.ts'
import { backUpLostVersion, type BackupStore } from './replace-map.ts'

/** The host's side of a map that a page has open. */
export interface HostedMap {
  identity: MapIdentity
  /** What the map's file held when it was opened or last saved; `null` if that is not known. */
  content: readonly Uint8Array[] | null
  /** The page was told that the file changed or is missing, and not yet that it is unchanged again. */
  isChangeReported: boolean
  /** The bytes that were opened. Saves and the journal refer to them, however often the map is saved. */
  readonly base: Uint8Array
  readonly journal: Journal
  /** Aborted when the map is closed or released. */
  readonly closeController: AbortController
  /** Runs the work on this map one piece at a time, in the order of arrival. */
  readonly runSerially: LimitFunction
}

export function createHostedMap(
  journals: string,
  identity: MapIdentity,
  base: Uint8Array,
  inherited?: ResumedJournal,
): HostedMap {
  return {
    identity,
    content: null,
    isChangeReported: false,
    base,
    journal: createJournal(journals, base, inherited),
    closeController: new AbortController(),
    runSerially: pLimit(1),
  }
}

/**
 * The stamp of the map's file if another program has changed it, `null` if it has gone, or else `undefined`.
 * A file that was only touched, as by a checkout or a sync client, counts as unchanged.
 */
export async function detectChangeOnDisk(map: HostedMap): Promise<FileStamp | null | undefined> {
  const { identity, content } = map
  if (!identity.file) return undefined
  const { path } = identity.file
  const stamp = await readStamp(path)
  if (stamp === identity.file.stamp) return undefined
  if (stamp === null || !content || !(await readStampIfEqual(path, content))) return stamp
  map.identity = { ...identity, file: { path, stamp } }
  return undefined
}

/** After a change on disk, the version that was last opened or saved exists only in memory. Never rejects. */
export async function backUpLastVersion({ identity: { file }, content }: HostedMap, store: BackupStore): Promise<void> {
  if (!content || !file?.stamp) return
  await backUpLostVersion(store, file.path, { stamp: file.stamp, pieces: content }).catch(() => {})
}
