import { resolve } from 'node:path'
import { matchesKind, type ContentKind } from '#shared/formats/content-kind.ts'
import { catchMissing } from '../electron/services/files/file-errors.ts'
import { readWholeFile } from '../electron/services/files/read-file.ts'
import { resolveSymlinks } from '../electron/services/files/replace-file.ts'
import { getDataDirectory } from '../electron/services/host/data-directory.ts'
import { createHost } from '../electron/services/host/host.ts'
import { backUpFile, getBackupDirectory } from '../electron/services/maps/backups.ts'
import { fileOptions } from './file-options.ts'

const KIND_NAMES: Readonly<Record<ContentKind, string>> = {
  map: 'a map',
  glb: 'a binary glTF model',
  obj: 'an OBJ model',
  png: 'a PNG image',
}

/**
 * Call before writing a file of `kind` to `path`. Rejects if that would replace a non-empty file of another kind,
 * unless `--force` was given. A map that is about to be replaced by another kind is backed up.
 */
export async function prepareOutput(path: string, kind: ContentKind): Promise<void> {
  const bytes = (await catchMissing(readWholeFile(path)))?.bytes
  if (!bytes?.length || matchesKind(path, bytes, kind)) return
  if (!fileOptions.force) throw new Error(`the existing file is not ${KIND_NAMES[kind]}. Give --force to replace it`)
  if (kind === 'map' || !matchesKind(path, bytes, 'map')) return
  const backupDirectory = await getBackupDirectory(createHost(getDataDirectory()).backups, resolve(path))
  await backUpFile(backupDirectory, await resolveSymlinks(path), { author: 'unknown', isPinned: true })
}
