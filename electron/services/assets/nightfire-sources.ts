import { basename, dirname, join, relative, sep } from 'node:path'
import { readArchiveDirectory } from '#shared/formats/archives/archive-007.ts'
import {
  catchUnreadable,
  findDirectoryIn,
  findFileIn,
  walkDirectories,
  type DirectoryScan,
  type ScannedDirectory,
} from './directory-scan.ts'
import { withGameFile } from './game-file.ts'
import { filterTruncatedEntries, type AssetSource, type StoredTexture } from './source.ts'

const MAX_DEPTH = 12

/** The files of one kind, which lie at the same paths in a game's directory and in its archive. */
export interface AssetCategory {
  /** For messages, in the plural. */
  readonly noun: string
  readonly directories: readonly string[]
  /** What the file at a path is called, if it belongs here. */
  readonly getName: (path: string) => string | undefined
}

const TEXTURES: AssetCategory = {
  noun: 'textures',
  directories: ['textures'],
  getName: (path) => /^textures\/(.+)\.png$/i.exec(path)?.[1],
}

function createSource(kind: 'loose' | 'archive', path: string, textures: StoredTexture[]): AssetSource {
  const name = `${basename(dirname(path))}/${basename(path)}`
  return { info: { kind, path, name, count: textures.length }, textures }
}

async function readLooseSource(
  scan: DirectoryScan,
  root: ScannedDirectory,
  { getName }: AssetCategory,
): Promise<AssetSource> {
  const textures = (await walkDirectories(scan, root, MAX_DEPTH)).flatMap((directory) => {
    const prefix = relative(dirname(root.path), directory.path).replaceAll(sep, '/')
    return directory.files.flatMap((file): StoredTexture[] => {
      const name = getName(`${prefix}/${file}`)?.normalize()
      return name ? [{ kind: 'loose', name, path: join(directory.path, file) }] : []
    })
  })
  return createSource('loose', root.path, textures)
}

export function readArchiveSource(
  scan: DirectoryScan,
  path: string,
  { noun, getName }: AssetCategory,
  readDirectory = readArchiveDirectory,
): Promise<AssetSource> {
  return withGameFile(path, async (file) => {
    const entries = (await readDirectory(file)).filter((entry) => getName(entry.path))
    const textures = filterTruncatedEntries(scan, path, file, entries, noun).map((entry): StoredTexture => ({
      kind: 'archive',
      name: getName(entry.path)!,
      path,
      stamp: file.stamp,
      entry,
    }))
    return createSource('archive', path, textures)
  })
}

/** The loose files, then the archive, of each directory. */
export async function findNightfireSources(
  scan: DirectoryScan,
  directories: readonly ScannedDirectory[],
  category = TEXTURES,
): Promise<AssetSource[]> {
  const sources: (AssetSource | null)[] = []
  for (const directory of directories) {
    for (const name of category.directories) {
      const loose = await findDirectoryIn(scan, directory, name)
      if (loose) sources.push(await readLooseSource(scan, loose, category))
    }
    const archive = findFileIn(directory, 'assets.007')
    if (archive) sources.push(await catchUnreadable(scan, archive, readArchiveSource(scan, archive, category)))
  }
  return sources.filter((source) => source !== null)
}
