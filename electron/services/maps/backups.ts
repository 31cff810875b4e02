import { createHash } from 'node:crypto'
import { constants, copyFile, link, mkdir, readdir, rm, stat, utimes } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { BACKUP_AUTHORS, PINNED_DAYS, type Backup, type BackupAuthor } from '#shared/protocol/host-api.ts'
import { catchMissing, getErrorCode } from '../files/file-errors.ts'
import { getModifiedTime, getStampSize, readStampIfEqual } from '../files/read-file.ts'
import { renameFile } from '../files/rename-file.ts'
import { createTemporaryPath, replaceFile, resolveSymlinks } from '../files/replace-file.ts'
import type { MapVersion } from './last-write.ts'

/**
 * `TIME[.AUTHOR][.pinned].map`, where TIME is the backup's creation time in UTC and a missing AUTHOR is `unknown`.
 * No other file is ever listed or deleted.
 */
export const BACKUP_NAME = new RegExp(
  String.raw`^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z(?:\.(?:${BACKUP_AUTHORS.join('|')}))?(?:\.pinned)?\.map$`,
)

interface BackupLabel {
  readonly author: BackupAuthor
  /** Exempt from rotation and from `MAX_BYTES` for `PINNED_DAYS`. */
  readonly isPinned: boolean
}

interface StoredBackup extends Backup, BackupLabel {
  /** When the backup was created, in milliseconds since 1970. */
  readonly createdTime: number
}

/** The newest backup stays for each of so many saves, hours and days. Each is told by the start of the name. */
const getRetentionPeriods = (saves: number) => [
  { count: saves, nameLength: Infinity },
  { count: 12, nameLength: '2000-01-01T00'.length },
  { count: 14, nameLength: '2000-01-01'.length },
]
const MAX_BYTES = 2 ** 30
const PINNED_MS = PINNED_DAYS * 24 * 60 * 60_000

/** The folder for the backups of the map at `path`, under whichever name that is reached. It may not exist yet. */
export async function getBackupDirectory(root: string, path: string): Promise<string> {
  const real = await resolveSymlinks(path)
  const hash = createHash('sha256').update(real).digest('hex').slice(0, 16)
  const name = basename(real).replaceAll(/[^\p{L}\p{N}._-]/gu, '_')
  return join(root, `${name.slice(0, 40)}-${hash}`)
}

let lastTime = 0

async function createBackupPath(directory: string, { author, isPinned }: BackupLabel): Promise<string> {
  await mkdir(directory, { recursive: true, mode: 0o700 })
  lastTime = Math.max(Date.now(), lastTime + 1)
  const time = new Date(lastTime).toISOString().replaceAll(':', '-')
  return join(directory, `${time}.${author}${isPinned ? '.pinned' : ''}.map`)
}

function parseBackupName(name: string): BackupLabel & { createdTime: number } {
  const suffixes = name.split('.')
  return {
    author: BACKUP_AUTHORS.find((author) => suffixes.includes(author)) ?? 'unknown',
    isPinned: suffixes.includes('pinned'),
    createdTime: Date.parse(name.replace(/T(\d\d)-(\d\d)-([\d.]+Z).*/, 'T$1:$2:$3')),
  }
}

/** Keeps the file at `path`, which is about to be replaced. Resolves to the backup's path, or `null` if there is no file. */
export async function backUpFile(directory: string, path: string, label: BackupLabel): Promise<string | null> {
  const stats = await catchMissing(stat(path))
  if (!stats) return null
  const backup = await createBackupPath(directory, label)
  // A second name for the old file costs nothing. If it has others, it could still be changed through them.
  if (stats.nlink === 1 && (await tryToLink(path, backup))) return backup
  const temporary = createTemporaryPath(directory)
  try {
    await copyFile(path, temporary, constants.COPYFILE_FICLONE)
    await utimes(temporary, stats.atime, stats.mtime)
    await renameFile(temporary, backup)
  } catch (error) {
    await rm(temporary, { force: true })
    throw error
  }
  return backup
}

/** Fails between disks, and on those without hard links. */
const tryToLink = (path: string, name: string): Promise<boolean> =>
  link(path, name).then(
    () => true,
    () => false,
  )

/** Keeps what a file held before another program changed it. */
export async function backUpContent(
  directory: string,
  { stamp, pieces }: MapVersion,
  label: BackupLabel,
): Promise<void> {
  const backup = await createBackupPath(directory, label)
  await replaceFile(backup, pieces)
  await utimes(backup, new Date(), getModifiedTime(stamp) / 1000)
}

/** Whether `directory` has a backup of `version`, and not merely of an older version with the same content. */
export async function hasBackup(directory: string, { stamp, pieces }: MapVersion): Promise<boolean> {
  const modifiedTime = getModifiedTime(stamp)
  for (const { id, size, time, createdTime } of await readBackups(directory)) {
    // `time` decides if the clock of the map's disk is ahead of ours.
    const isCandidate = size === getStampSize(stamp) && Math.max(time, createdTime) > modifiedTime - 1
    if (isCandidate && (await catchMissing(readStampIfEqual(join(directory, id), pieces)))) return true
  }
  return false
}

/** In descending order of `createdTime`. */
async function readBackups(directory: string): Promise<StoredBackup[]> {
  const names = await readdir(directory).catch((error: unknown) => {
    if (getErrorCode(error) === 'ENOENT' || getErrorCode(error) === 'ENOTDIR') return []
    throw error
  })
  const ours = names.filter((name) => BACKUP_NAME.test(name)).toSorted()
  const backups = await Promise.all(
    ours.toReversed().map(async (id) => {
      const stats = await catchMissing(stat(join(directory, id)))
      return stats?.isFile() ? [{ id, time: stats.mtimeMs, size: stats.size, ...parseBackupName(id) }] : []
    }),
  )
  return backups.flat()
}

/** In descending order of `time`. */
export async function listBackups(directory: string): Promise<Backup[]> {
  const backups = await readBackups(directory)
  return backups.map(({ id, time, size, author }) => ({ id, time, size, author })).toSorted((a, b) => b.time - a.time)
}

/**
 * Deletes the backups that no rule retains. For `PINNED_DAYS`, two kinds use none of the `saves` slots: pinned backups,
 * and versions that another program both wrote and replaced, which are retained as far as `MAX_BYTES` allows.
 */
export async function rotateBackups(directory: string, saves: number): Promise<void> {
  const { rotating = [], external = [] } = Object.groupBy(
    await readBackups(directory),
    ({ createdTime, isPinned, author }) => {
      if (Date.now() - createdTime > PINNED_MS) return 'rotating'
      if (isPinned) return 'pinned'
      return author === 'external' ? 'external' : 'rotating'
    },
  )
  const kept = new Set(
    getRetentionPeriods(saves).flatMap(({ count, nameLength }) => {
      const periods = Map.groupBy(rotating, ({ id }) => id.slice(0, nameLength))
      return Array.from(periods.values().take(count), ([newest]) => newest)
    }),
  ).union(new Set(external))
  let bytes = 0
  for (const backup of [...rotating, ...external]) {
    if (kept.has(backup) && bytes + backup.size <= MAX_BYTES) bytes += backup.size
    else await rm(join(directory, backup.id), { force: true })
  }
}
