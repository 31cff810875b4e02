import { randomUUID } from 'node:crypto'
import type { Stats } from 'node:fs'
import {
  access,
  constants,
  type FileHandle,
  lstat,
  open,
  readdir,
  readlink,
  realpath,
  rm,
  stat,
} from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { catchMissing } from './file-errors.ts'
import { getFileStamp, requireRegularFile, type FileStamp, getByteLength } from './read-file.ts'
import { renameFile } from './rename-file.ts'

const TEMPORARY_NAME = /^\.brushfire-[\da-f-]{36}\.tmp$/
/** No write that is still alive leaves its file alone for this long. */
const STALE_FILE_MS = 60 * 60_000

/**
 * Makes `pieces` the content of `path`. Whatever goes wrong, the file is either wholly old or wholly new.
 * Symbolic links are followed and permissions kept.
 *
 * Given bytes, atomically and write-file-atomic ignore how many were written, so on a nearly full disk they put a
 * truncated file in place and report success.
 */
export async function replaceFile(path: string, pieces: readonly Uint8Array[]): Promise<void> {
  await using staged = await stageFile(path, pieces)
  await staged.commit()
}

/** A file's new content, flushed to the disk beside it. Unless it is committed, disposal deletes it. */
export interface StagedFile extends AsyncDisposable {
  /** The file that will be replaced, at the end of any symbolic links. */
  readonly target: string
  /** The stamp that the file will have. Read afterwards, it could be that of another program's change. */
  readonly stamp: FileStamp
  /** `beforeRetry` is passed to `renameFile`. */
  commit(beforeRetry?: () => Promise<void>): Promise<void>
}

/** The first half of `replaceFile`. `onWriteStart` can use the main thread while the thread pool writes. */
export async function stageFile(
  path: string,
  pieces: readonly Uint8Array[],
  onWriteStart?: () => unknown,
): Promise<StagedFile> {
  const old = await catchMissing(stat(path))
  if (old) await requireWritable(path, old)
  const target = await resolveSymlinks(path)
  const temporary = createTemporaryPath(dirname(target))
  let committed = false
  const discard = async (): Promise<void> => {
    if (!committed) await rm(temporary, { force: true })
  }

  async function commit(beforeRetry?: () => Promise<void>): Promise<void> {
    await renameFile(temporary, target, beforeRetry)
    committed = true
    // The new file is in place, and Windows and some network disks cannot flush a folder.
    await syncDirectory(dirname(target)).catch(() => {})
  }

  const file = await open(temporary, 'wx', old?.mode)
  try {
    try {
      if (old) await copyPermissions(file, old)
      await Promise.all([writeAll(file, pieces), onWriteStart?.()])
      await file.sync()
    } finally {
      await file.close()
    }
    return { target, stamp: getFileStamp(await stat(temporary)), commit, [Symbol.asyncDispose]: discard }
  } catch (error) {
    await discard()
    throw error
  }
}

export const createTemporaryPath = (directory: string): string => join(directory, `.brushfire-${randomUUID()}.tmp`)

/** Deletes the temporary files of writes that were killed. */
export async function removeStaleTemporaryFiles(directory: string): Promise<void> {
  for (const name of await readdir(directory)) {
    const stats = TEMPORARY_NAME.test(name) ? await catchMissing(stat(join(directory, name))) : null
    if (stats && Date.now() - stats.mtimeMs > STALE_FILE_MS) await rm(join(directory, name), { force: true })
  }
}

/** A rename would replace even a read-only file. */
async function requireWritable(path: string, stats: Stats): Promise<void> {
  requireRegularFile(stats)
  if ((stats.mode & 0o222) === 0) throw new Error('the file is read-only')
  await access(path, constants.W_OK)
}

/** `realpath`, which some Windows RAM disk drivers do not support: there, a `path` that is no link is used as given. */
export async function resolveRealPath(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch (error) {
    if ((await lstat(path)).isSymbolicLink()) throw error
    return resolve(path)
  }
}

/** Unlike `realpath`, also resolves a file, or a link's target, that does not exist yet. */
export async function resolveSymlinks(path: string): Promise<string> {
  const real = await catchMissing(resolveRealPath(path))
  if (real) return real
  const directory = await catchMissing(resolveRealPath(dirname(path)))
  if (!directory) return path
  const link = await catchMissing(readlink(path))
  return link ? resolveSymlinks(resolve(directory, link)) : join(directory, basename(path))
}

async function copyPermissions(file: FileHandle, old: Stats): Promise<void> {
  const fresh = await file.stat()
  // Only root may give a file away, but its owner may still keep the group.
  if (fresh.gid !== old.gid) await file.chown(-1, old.gid).catch(() => {})
  if (fresh.uid !== old.uid) await file.chown(old.uid, -1).catch(() => {})
  if (fresh.mode !== old.mode) await file.chmod(old.mode)
}

export async function writeAll(file: FileHandle, pieces: readonly Uint8Array[]): Promise<void> {
  const { bytesWritten } = await file.writev(pieces)

  // A short write carries no error. Writing the rest either completes the file or fails with the cause.
  if (bytesWritten < getByteLength(pieces)) await file.writeFile(Buffer.concat(pieces).subarray(bytesWritten))
}

async function syncDirectory(path: string): Promise<void> {
  await using directory = await open(path)
  await directory.sync()
}
