import { dirname, join, sep } from 'node:path'
import { findIncludeDirectives, type IncludedFile } from '#shared/formats/map/includes.ts'
import { MAP_LIMITS, validateMapSize } from '#shared/formats/map/limits.ts'
import { catchMissing, describeFileError } from './file-errors.ts'
import { readWholeFile } from './read-file.ts'
import { resolveRealPath } from './replace-file.ts'

/** `null` unless the file lies in or below the map's folder, wherever links lead. */
export async function readBesideMap(mapPath: string | null, name: string): Promise<Uint8Array | null> {
  if (mapPath === null || /^\/|:|(?:^|\/)\.\.(?:\/|$)/.test(name)) return null
  const directory = await catchMissing(resolveRealPath(dirname(mapPath)))
  let path = directory
  // One component at a time, since without `realpath` support only the last one is checked for being a link.
  for (const component of name.split('/')) path &&= await catchMissing(resolveRealPath(join(path, component)))
  return path?.startsWith(join(directory!, sep)) ? (await readWholeFile(path)).bytes : null
}

export const toRelativePath = (includeName: string): string => includeName.replaceAll('\\', '/')

async function readIncludedFile(mapPath: string | null, name: string): Promise<IncludedFile> {
  try {
    const bytes = /\.map$/i.test(name) ? await readBesideMap(mapPath, toRelativePath(name)) : null
    return bytes ? { name, bytes } : { name, error: 'is no .map file in or below the map’s directory' }
  } catch (error) {
    return { name, error: `cannot be read: ${describeFileError(error)}` }
  }
}

/** Reads the files `names` and those that they include, each once. All are relative to the directory of `mapPath`. */
export async function readIncludedFiles(mapPath: string | null, names: readonly string[]): Promise<IncludedFile[]> {
  const pendingNames = new Set(names)
  const files: IncludedFile[] = []
  let totalByteCount = 0
  for (const name of pendingNames) {
    const file = validateMapSize(totalByteCount)
      ? { name, error: `exceeds the limit of ${MAP_LIMITS.megabytes} MB for all included files` }
      : await readIncludedFile(mapPath, name)
    files.push(file)
    if ('error' in file) continue
    totalByteCount += file.bytes.length
    for (const directive of findIncludeDirectives(file.bytes)) pendingNames.add(directive.name)
  }
  return files
}
