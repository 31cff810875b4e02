import { readFile, stat } from 'node:fs/promises'
import { sanitizePath } from '#shared/base/sanitize-path.ts'
import type { WriteStatus } from '#shared/features/convert/porting.ts'
import type { SidecarFile } from '#shared/features/export/model-files.ts'
import { prepareOutputPath } from '../assets/output-path.ts'
import { catchMissing } from '../files/file-errors.ts'
import { replaceFile } from '../files/replace-file.ts'

/** Makes the folders on the way. A name that exists in another case is the same file, as it is to the games. */
export function prepareSidePath(root: string, path: string): Promise<string> {
  if (path === '' || sanitizePath(path) !== path) throw new Error('its name is no plain path')
  return prepareOutputPath(root, path.split('/'))
}

/** Whether to replace an existing file. A function means yes: it is called with the path first, and may reject. */
export type ReplacePolicy = boolean | ((path: string) => Promise<void>)

/** Writes a file that the mapper did not name, and so replaces none unless told to. */
export async function writeSideFile(
  root: string,
  { path, bytes }: SidecarFile,
  replace: ReplacePolicy,
): Promise<WriteStatus> {
  const target = await prepareSidePath(root, path)
  const old = await catchMissing(stat(target))
  if (old?.isFile() && old.size === bytes.length && (await readFile(target)).equals(bytes)) return 'same'
  if (old && !replace) return 'kept'
  if (old && typeof replace === 'function') await replace(target)
  await replaceFile(target, [bytes])
  return 'written'
}
