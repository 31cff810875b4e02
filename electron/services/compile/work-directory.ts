import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { catchMissing } from '../files/file-errors.ts'

const RETENTION_MS = 7 * 24 * 60 * 60_000

/** A new, empty directory, so that every file in it is of this run. Expired ones are removed. */
export async function createWorkDirectory(root: string, name: string): Promise<string> {
  await mkdir(root, { recursive: true, mode: 0o700 })
  for (const old of await readdir(root)) {
    const stats = await catchMissing(stat(join(root, old)))
    if (stats && Date.now() - stats.mtimeMs > RETENTION_MS) await removeWorkDirectory(join(root, old))
  }
  return mkdtemp(join(root, `${name}-`))
}

/** Another program may hold a file in it open. It is then removed once it has expired. */
export const removeWorkDirectory = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true }).catch(() => {})

/** The path of a file that a tool wrote something into. */
export async function findNonEmptyFile(directory: string, name: string): Promise<string | null> {
  const stats = await catchMissing(stat(join(directory, name)))
  return stats?.isFile() && stats.size > 0 ? join(directory, name) : null
}
