import { existsSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import type { Encoding } from '#shared/base/encodings.ts'
import type { JournalEntry } from '#shared/protocol/host-api.ts'
import { catchMissing } from '../files/file-errors.ts'
import { readStamp, type FileStamp } from '../files/read-file.ts'
import { renameFile } from '../files/rename-file.ts'
import { replaceFile, writeAll } from '../files/replace-file.ts'
import { frameRecord, type RecordChunks } from './frames.ts'
import {
  createJournalDirectory,
  deleteJournalDirectory,
  discardAndRelease,
  lockJournal,
  undoDiscard,
  writeMetadata,
  type JournalDirectory,
  type JournalMetadata,
  type LockedJournal,
  type MapIdentity,
} from './journal-directory.ts'

/** The unsaved work on one open map. Calls must not overlap. */
export interface Journal {
  append(identity: MapIdentity, entry: JournalEntry): Promise<void>
  /** Notes that the map was saved, perhaps under a new name. */
  rename(identity: MapIdentity): Promise<void>
  /** Takes the records off offer until the next entry, which can still build on them. */
  clear(): Promise<void>
  /** Puts the unsaved work on offer. The journal can still be used, and then takes the offer back. */
  release(): Promise<void>
  /** Takes the offer back, unless it has been accepted. */
  reclaim(): Promise<void>
  /** Ends the journal. Unsaved work is marked as discarded, and a journal without any is deleted. */
  close(): Promise<void>
}

/** What an earlier editor left, for a journal to carry on from. */
export interface ResumedJournal {
  readonly locked: LockedJournal
  readonly encoding: Encoding
  readonly records: readonly Uint8Array[]
}

/** Touches the disk first when the first entry arrives. */
export function createJournal(root: string, base: Uint8Array, inherited?: ResumedJournal): Journal {
  let held = inherited?.locked ?? null
  let offered: { directory: JournalDirectory; stamp: FileStamp | null } | null = null
  let encoding = inherited?.encoding
  // Kept so that the whole journal can be written again: after a failed write, or when another window took it.
  let records = inherited?.records.map((record): RecordChunks => [record]) ?? []
  /** The disk holds exactly `records`. An inherited file may end in a tear, so it is rewritten once. */
  let current = false
  /** The records lie under their other name. */
  let saved = false
  /** The parts of a record that has not yet arrived whole. Half an edit is never stored. */
  let parts: Uint8Array[] = []
  let baseChecksum: number | undefined

  const describe = (identity: MapIdentity, readWith: Encoding): JournalMetadata => ({
    ...identity,
    encoding: readWith,
    baseChecksum: (baseChecksum ??= crc32(base)),
  })

  function releaseLock(): void {
    held?.lock.release()
    held = null
  }

  async function reclaim(): Promise<void> {
    if (!offered) return
    const { directory, stamp } = offered
    offered = null
    try {
      held = lockJournal(directory)
    } catch {
      // Another window has restored it. The next entry starts a folder of its own.
      return
    }
    if ((await readStamp(directory.records)) === stamp) return undoDiscard(directory)
    releaseLock()
  }

  async function rewrite(identity: MapIdentity, entry: JournalEntry): Promise<void> {
    if (held && !existsSync(held.directory.path)) releaseLock()
    const { directory } = (held ??= await createJournalDirectory(root))
    await writeMetadata(directory, describe(identity, entry.encoding))
    if (!existsSync(directory.base)) await replaceFile(directory.base, [base])
    await replaceFile(directory.records, records.flatMap(frameRecord))
  }

  async function remove(): Promise<void> {
    const locked = held
    held = null
    if (locked) await deleteJournalDirectory(locked)
  }

  return {
    reclaim,
    async append(identity, entry) {
      if (entry.part === 0) parts = []
      if (entry.part !== parts.length) throw new Error('part of the last edit did not arrive')
      parts.push(entry.record)
      if (parts.length < entry.parts) return
      const record = parts.splice(0)

      await reclaim()
      if (entry.complete) records = []
      records.push(record)
      const directory = current && !entry.complete ? held?.directory : undefined
      const file = saved ? directory?.savedRecords : directory?.records
      encoding = entry.encoding
      current = false
      if (directory && file && existsSync(file)) {
        await appendFrame(file, record)
        if (saved) await renameFile(file, directory.records)
      } else await rewrite(identity, entry)
      current = true
      saved = false
    },
    async rename(identity) {
      await reclaim()
      if (!held || !encoding) return
      // The map is saved, and must not be reported as anything else. The next entry tries again, and reports.
      await writeMetadata(held.directory, describe(identity, encoding)).catch(() => (current = false))
    },
    async clear() {
      await reclaim()
      // Base and records stay, so that the first edit after a save costs no more than any other.
      if (held) await catchMissing(renameFile(held.directory.records, held.directory.savedRecords))
      saved = true
    },
    async release() {
      if (!held) return
      const stamp = await readStamp(held.directory.records)
      if (stamp === null) return remove()
      offered = { directory: held.directory, stamp }
      releaseLock()
    },
    async close() {
      await reclaim()
      if (!held || (await readStamp(held.directory.records)) === null) return remove()
      const closing = held
      held = null
      await discardAndRelease(closing)
    },
  }
}

async function appendFrame(path: string, record: RecordChunks): Promise<void> {
  await using file = await open(path, 'a')
  await writeAll(file, frameRecord(record))
  await file.sync()
}
