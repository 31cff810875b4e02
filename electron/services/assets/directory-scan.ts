import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import { describeFileError } from '../files/file-errors.ts'
import { resolveRealPath } from '../files/replace-file.ts'
import { limitGameIo } from './game-file.ts'

/** A walk stops after this many directories, in case the mapper chose a whole disk. */
const MAX_DIRECTORIES = 2000

export interface ScannedDirectory {
  readonly path: string
  /** With symbolic links resolved. */
  readonly realPath: string
  /** Names, in order and without hidden ones. */
  readonly files: readonly string[]
  readonly directories: readonly string[]
}

/** One look at the games' directories, which lists each only once and collects what is wrong. */
export interface DirectoryScan {
  readonly problems: Set<string>
  /** Rejects if the directory cannot be listed. */
  list(path: string): Promise<ScannedDirectory>
}

async function readDirectory(path: string): Promise<ScannedDirectory> {
  const files: string[] = []
  const directories: string[] = []
  for (const entry of await readdir(path, { withFileTypes: true })) {
    // macOS leaves a "._name.png" beside each file on a foreign disk.
    if (entry.name.startsWith('.')) continue
    const target = entry.isSymbolicLink() ? await stat(join(path, entry.name)).catch(() => entry) : entry
    if (target.isDirectory()) directories.push(entry.name)
    else if (target.isFile()) files.push(entry.name)
  }
  return { path, realPath: await resolveRealPath(path), files: files.toSorted(), directories: directories.toSorted() }
}

/** `beforeListing` is called with every directory that the result depends on. */
export function createDirectoryScan(beforeListing?: (path: string) => void): DirectoryScan {
  const listings = new Map<string, Promise<ScannedDirectory>>()
  return {
    problems: new Set(),
    list: (path) =>
      listings.getOrInsertComputed(path, () =>
        limitGameIo(() => {
          beforeListing?.(path)
          return readDirectory(path)
        }),
      ),
  }
}

/** Resolves to `null`, and notes a problem, if `work` on the file or directory at `path` fails. */
export async function catchUnreadable<T>(scan: DirectoryScan, path: string, work: Promise<T>): Promise<T | null> {
  try {
    return await work
  } catch (error) {
    scan.problems.add(`Could not read ${path}: ${describeFileError(error)}.`)
    return null
  }
}

/** macOS stores accents apart from their letters. */
export const normalizeName = (name: string): string => name.normalize().toLowerCase()

export function matchName(names: readonly string[], requested: string): string | undefined {
  const folded = normalizeName(requested)
  return names.includes(requested) ? requested : names.find((name) => normalizeName(name) === folded)
}

/** The path of a file in `directory`, whatever its case. */
export function findFileIn(directory: ScannedDirectory | null, name: string): string | null {
  const found = directory && matchName(directory.files, name)
  return found ? join(directory.path, found) : null
}

/** A directory in `directory`, whatever its case. */
export async function findDirectoryIn(
  scan: DirectoryScan,
  directory: ScannedDirectory,
  name: string,
): Promise<ScannedDirectory | null> {
  const found = matchName(directory.directories, name)
  if (found === undefined) return null
  const path = join(directory.path, found)
  return catchUnreadable(scan, path, scan.list(path))
}

/** The directory at an absolute path, whatever the case of its parts. */
export async function findDirectory(scan: DirectoryScan, path: string): Promise<ScannedDirectory | null> {
  const exact = await scan.list(path).catch(() => null)
  if (exact || dirname(path) === path) return exact
  const parent = await findDirectory(scan, dirname(path))
  return parent && findDirectoryIn(scan, parent, basename(path))
}

/** `root` and the directories down to `depth` below it, shallowest first. A link that leads back up is not followed. */
export async function walkDirectories(
  scan: DirectoryScan,
  root: ScannedDirectory,
  depth: number,
): Promise<ScannedDirectory[]> {
  /** Each chain is a directory, then those that lead to it. */
  let chains: (readonly [ScannedDirectory, ...ScannedDirectory[]])[] = [[root]]
  const found = [root]
  let remainingCount = MAX_DIRECTORIES

  for (let level = 0; level < depth; level++) {
    const steps = chains.flatMap((chain) =>
      chain[0].directories.map((name) => ({ chain, path: join(chain[0].path, name) })),
    )
    if (steps.length > remainingCount) {
      scan.problems.add(`${root.path} holds more than ${MAX_DIRECTORIES} folders, and the rest were not searched.`)
      steps.length = remainingCount
    }
    remainingCount -= steps.length
    const listings = await Promise.all(steps.map(({ path }) => catchUnreadable(scan, path, scan.list(path))))
    chains = steps.flatMap(({ chain }, index) => {
      const directory = listings[index]
      if (!directory || chain.some(({ realPath }) => (realPath + sep).startsWith(join(directory.realPath, sep))))
        return []
      return [[directory, ...chain] as const]
    })
    found.push(...chains.map(([directory]) => directory))
  }
  return found
}
