import { mkdir, rm } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { once } from 'es-toolkit'
import { describeFileError } from '../files/file-errors.ts'
import { readStamp, readStampIfEqual, readWholeFile, type FileStamp } from '../files/read-file.ts'
import { removeStaleTemporaryFiles, resolveSymlinks, stageFile } from '../files/replace-file.ts'
import { getDataDirectory } from '../host/data-directory.ts'
import { createHost, type Host } from '../host/host.ts'
import { acquireLock, type Lock } from '../journal/lock.ts'
import { backUpContent, backUpFile, getBackupDirectory, hasBackup, rotateBackups } from './backups.ts'
import { computeChecksum, identifyAuthor, recordLastWrite, type MapVersion } from './last-write.ts'

const LOCK_ATTEMPTS = 50
const LOCK_PAUSE_MS = 50

export type BackupStore = Pick<Host, 'backups' | 'settings'>

/**
 * How the new content relates to the existing file: it is the file's `successor`, it is `unrelated` to it, or it
 * `conflicts` with it and must not be written.
 */
export type ContentRelation = 'successor' | 'unrelated' | 'conflicts'

/** The stamps of a file before and after it was replaced. */
export interface ReplacedStamps {
  readonly oldStamp: FileStamp | null
  readonly newStamp: FileStamp
}

interface ReplaceOptions {
  readonly writer: 'editor' | 'command-line'
  /** Called with the lock held, immediately before the file is replaced. */
  readonly getRelation: () => Promise<ContentRelation>
  readonly warn: (message: string) => void
}

/**
 * For the command line: atomically replaces or creates the map at `path`, and keeps the old file under Earlier Saves.
 * If the backup fails, `warn` receives the reason and the map is still written.
 */
export async function replaceMapWithBackup(
  path: string,
  pieces: readonly Uint8Array[],
  warn: (message: string) => void = console.warn,
): Promise<void> {
  const store = createHost(getDataDirectory())
  const options: ReplaceOptions = { writer: 'command-line', getRelation: () => Promise.resolve('successor'), warn }
  await replaceMapFile(store, resolve(path), pieces, options)
  await cleanUpAfterSave(store, resolve(path))
}

/** Backs up and replaces the file at `path`. Resolves to `null` if `getRelation` found a conflict. */
export async function replaceMapFile(
  store: BackupStore,
  path: string,
  pieces: readonly Uint8Array[],
  { writer, getRelation, warn }: ReplaceOptions,
): Promise<ReplacedStamps | null> {
  // Comparing and summing overlap with the write.
  const comparing = readStampIfEqual(path, pieces).catch(() => null)
  const getChecksum = once(() => computeChecksum(pieces))
  await using staged = await stageFile(path, pieces, getChecksum)
  const equalStamp = await comparing

  // The slow part is over, so the file is looked at just before it is replaced.
  const directory = await getBackupDirectory(store.backups, path)
  const lock = await acquireSaveLock(directory)
  try {
    const relation = await getRelation()
    if (relation === 'conflicts') return null
    const oldStamp = await readStamp(path)
    const isUnchanged = oldStamp !== null && oldStamp === equalStamp

    const backUpOldFile = async (stamp: FileStamp): Promise<string | null> => {
      const author = await identifyAuthor(directory, stamp, async () => [(await readWholeFile(path)).bytes])
      return backUpFile(directory, staged.target, { author, isPinned: relation === 'unrelated' || author !== writer })
    }
    const backup =
      oldStamp === null || isUnchanged
        ? null
        : await backUpOldFile(oldStamp).catch((error: unknown) => {
            const cause = describeFileError(error)
            warn(`The earlier ${basename(path)} could not be kept as a backup in ${directory}: ${cause}.`)
            return null
          })
    // The program that blocks the rename may be writing a version that has no backup.
    const requireOldStamp = async (): Promise<void> => {
      if ((await readStamp(path)) !== oldStamp) throw new Error('another program is changing the file')
    }
    await staged.commit(requireOldStamp).catch(async (error: unknown) => {
      // The backup may be a second name of the file, and would follow its changes.
      if (backup) await rm(backup, { force: true })
      throw error
    })
    // Rewriting identical bytes does not change their author.
    if (!isUnchanged)
      await recordLastWrite(directory, { author: writer, stamp: staged.stamp, checksum: getChecksum() }).catch(() => {})
    return { oldStamp, newStamp: staged.stamp }
  } finally {
    lock?.release()
  }
}

/** Backs up `version` from memory after another program replaced or deleted it at `path`, unless it has a backup. */
export async function backUpLostVersion(store: BackupStore, path: string, version: MapVersion): Promise<void> {
  const directory = await getBackupDirectory(store.backups, path)
  if (await hasBackup(directory, version)) return
  const author = await identifyAuthor(directory, version.stamp, () => Promise.resolve(version.pieces))
  await backUpContent(directory, version, { author, isPinned: author !== 'external' })
  // With this record, the version that replaced it is identified as external.
  if (author === 'unknown')
    await recordLastWrite(directory, { author, stamp: version.stamp, checksum: computeChecksum(version.pieces) })
}

/** Two windows must not both find the file unchanged and then both replace it. `null` if the home cannot be written. */
async function acquireSaveLock(directory: string): Promise<Lock | null> {
  for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
    try {
      await mkdir(directory, { recursive: true, mode: 0o700 })
      const lock = acquireLock(join(directory, 'lock'))
      if (lock) return lock
    } catch {
      return null
    }
    await sleep(LOCK_PAUSE_MS)
  }
  throw new Error('another window is saving it')
}

/** What can wait until a save has been reported. Whatever it fails to delete is tried again after the next. */
export async function cleanUpAfterSave(store: BackupStore, path: string): Promise<void> {
  const directory = await getBackupDirectory(store.backups, path)
  const target = await resolveSymlinks(path)
  const { keptSaves } = await store.settings.read()
  await Promise.allSettled([
    rotateBackups(directory, keptSaves),
    removeStaleTemporaryFiles(directory),
    removeStaleTemporaryFiles(dirname(target)),
  ])
}
