import { stat } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import {
  findDirectory,
  findFileIn,
  normalizeName,
  walkDirectories,
  type DirectoryScan,
  type ScannedDirectory,
} from './directory-scan.ts'
import { limitGameIo } from './game-file.ts'

/** Reaches `id1/gfx` and the directories of other mods from the game's own. */
const SEARCH_DEPTH = 2
const MAX_KEY_ENTRIES = 256
const MAX_PATH = 1024

const WAD = /\.wad$/i
/** A lookup of a share, or below an automount point, contacts the computer that the path names. */
const NETWORK_PATH = /^\/(?:\/|net\/|afs\/)/i
/** Printable ASCII without `"` and `;`, which every encoding and compiler reads alike. */
const PORTABLE_ENTRY = /^[ !#-:<-~]+$/

const splitPath = (path: string): string[] => normalizeName(path).split(/[\\/]+/)

export const listWads = (directory: ScannedDirectory): string[] =>
  directory.files.filter((name) => WAD.test(name)).map((name) => join(directory.path, name))

/** The paths of the WADs in and just below `roots`. */
export async function findWadsRecursively(scan: DirectoryScan, roots: readonly ScannedDirectory[]): Promise<string[]> {
  const directories = new Map<string, ScannedDirectory>()
  for (const root of roots) {
    for (const directory of await walkDirectories(scan, root, SEARCH_DEPTH)) {
      directories.getOrInsert(directory.realPath, directory)
    }
  }
  return [...directories.values()].flatMap(listWads)
}

/** The paths in a `wad` key, with forward slashes. */
function parseWadKey(wadKey: string): string[] {
  const entries = wadKey.split(';').map((entry) => entry.trim().replaceAll('\\', '/'))
  const paths = entries.filter((entry) => entry !== '').map((entry) => (WAD.test(entry) ? entry : `${entry}.wad`))
  return [...new Set(paths)].slice(0, MAX_KEY_ENTRIES)
}

function isWithin(directory: string, path: string): boolean {
  const relativePath = relative(directory, path)
  return !isAbsolute(relativePath) && relativePath.split(sep)[0] !== '..'
}

/** The entry of a `wad` key for the WAD at `path`. Its file name alone is found too, but not by other programs. */
export function createKeyEntry(path: string, mapDirectory: string | undefined): string | undefined {
  const preferred = mapDirectory && isWithin(mapDirectory, path) ? relative(mapDirectory, path) : path
  return [preferred.replaceAll(sep, '/'), basename(path)].find((entry) => PORTABLE_ENTRY.test(entry))
}

export interface WadSearch {
  /** Relative entries start from these, and may lead anywhere below them. */
  readonly bases: readonly ScannedDirectory[]
  /** Entries may also name the files directly in these. */
  readonly allowedDirectories: readonly ScannedDirectory[]
  /** The paths among which an entry's file name is looked for. */
  readonly candidates: readonly string[]
  /** File names, in lower case, of which each can replace the others. */
  readonly equivalentNames: readonly string[]
}

/** The absolute paths that `entry` can mean. */
function resolveEntry(entry: string, { bases }: WadSearch): string[] {
  if (entry.length > MAX_PATH) return []
  return isAbsolute(entry) && bases.length === 0
    ? [resolve(entry)]
    : [...new Set(bases.map((base) => resolve(base.path, entry)))]
}

/** Maps are untrusted input, so their paths are followed only into directories that the user chose. */
const isAllowed = (path: string, { bases, allowedDirectories }: WadSearch): boolean =>
  bases.some((base) => isWithin(base.path, path)) ||
  allowedDirectories.some((directory) => relative(directory.path, dirname(path)) === '')

async function findByPath(scan: DirectoryScan, entry: string, search: WadSearch): Promise<string | null> {
  for (const path of resolveEntry(entry, search).filter((resolved) => isAllowed(resolved, search))) {
    const found = findFileIn(await findDirectory(scan, dirname(path)), basename(path))
    if (found) return found
  }
  return null
}

/** Of the candidates with the entry's file name, the first whose directory has the right name too, else the first. */
function findByName(entry: string, { candidates, equivalentNames }: WadSearch): string | undefined {
  const [name, directoryName] = splitPath(entry).toReversed()
  const getName = (path: string): string => normalizeName(basename(path))
  const matches = candidates.filter((path) => getName(path) === name)
  return (
    matches.find((path) => getName(dirname(path)) === directoryName) ??
    matches[0] ??
    (equivalentNames.includes(name!) ? candidates.find((path) => equivalentNames.includes(getName(path))) : undefined)
  )
}

/** The local file outside the allowed directories that `entry` names. It is not opened, nor its directory listed. */
async function findBlockedFile(entry: string, search: WadSearch): Promise<string | null> {
  if (NETWORK_PATH.test(entry)) return null
  for (const path of resolveEntry(entry, search)) {
    if (isAllowed(path, search) || NETWORK_PATH.test(path)) continue
    if ((await limitGameIo(() => stat(path).catch(() => null)))?.isFile()) return path
  }
  return null
}

/**
 * The WADs that a `wad` key names, in its order. An entry is tried as written. It is often a path on another computer,
 * so its file name is then looked for among the candidates.
 */
export async function findKeyWads(
  scan: DirectoryScan,
  wadKey: string,
  search: WadSearch,
): Promise<{ paths: string[]; blockedDirectories: string[] }> {
  const paths = new Set<string>()
  const blockedPaths = new Set<string>()
  for (const entry of parseWadKey(wadKey)) {
    const path = (await findByPath(scan, entry, search)) ?? findByName(entry, search)
    const blockedPath = path ? null : await findBlockedFile(entry, search)
    if (path) paths.add(path)
    else if (blockedPath) blockedPaths.add(blockedPath)
    else {
      scan.problems.add(
        `${basename(entry)}, which the map's "wad" key names, was not found. ` +
          'Put it beside the map, or choose the game folder that holds it.',
      )
    }
  }
  const blockedByDirectory = Map.groupBy(blockedPaths, (path) => dirname(path))
  for (const [directory, blocked] of blockedByDirectory) {
    scan.problems.add(
      `The map's "wad" key names ${blocked.map((path) => basename(path)).join(', ')} in ${directory}, which is not ` +
        "read because it is outside the map's and the games' folders. Allow it in the Textures tab.",
    )
  }
  return { paths: [...paths], blockedDirectories: [...blockedByDirectory.keys()] }
}
