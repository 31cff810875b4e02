import { readdir, stat } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { isFileOfKind, type FileKind } from '#shared/base/file-kinds.ts'
import type { DirectoryListing, PickedPath } from '#shared/protocol/host-api.ts'
import { expandHome } from './expand-home.ts'
import { catchMissing } from './file-errors.ts'
import type { FileHandles } from './file-handles.ts'

const byName = new Intl.Collator('en', { numeric: true })

/** The folders in a folder and its files of this kind, without hidden ones. */
export async function listDirectory(given: string, kind: FileKind): Promise<DirectoryListing> {
  const directory = resolve(expandHome(given))
  const visible = (await readdir(directory, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'))
  const entries = await Promise.all(
    visible.map(async (entry) => {
      const path = join(directory, entry.name)
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry
      return { name: entry.name, path, isDirectory: target.isDirectory() }
    }),
  )
  return {
    path: directory,
    parent: dirname(directory) === directory ? null : dirname(directory),
    entries: entries
      .filter(({ name, isDirectory }) => isDirectory || isFileOfKind(name, kind))
      .toSorted((a, b) => Number(b.isDirectory) - Number(a.isDirectory) || byName.compare(a.name, b.name)),
  }
}

/** Takes `typed` as it is, apart from `~` for the user's folder: no extension is added. */
export async function pickPath(handles: FileHandles, directory: string, typed: string): Promise<PickedPath> {
  const path = resolve(directory, expandHome(typed))
  const stats = await catchMissing(stat(path))
  if (stats?.isDirectory()) return { kind: 'folder', path }
  return { kind: 'file', file: handles.issue(path), exists: stats !== null }
}
