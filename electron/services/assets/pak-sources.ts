import { join } from 'node:path'
import { readPakDirectory } from '#shared/formats/archives/pak.ts'
import { catchUnreadable, type DirectoryScan, type ScannedDirectory } from './directory-scan.ts'
import { readArchiveSource, type AssetCategory } from './nightfire-sources.ts'
import type { AssetSource } from './source.ts'

const byNumber = new Intl.Collator('en', { numeric: true })

/** The paths of the PAK files in `directory`, in the games' order of precedence: the highest number first. */
export const listPaks = (directory: ScannedDirectory): string[] =>
  directory.files
    .filter((name) => /^pak\d+\.pak$/i.test(name))
    .toSorted((a, b) => byNumber.compare(b, a))
    .map((name) => join(directory.path, name))

export async function findPakSources(
  scan: DirectoryScan,
  directory: ScannedDirectory,
  category: AssetCategory,
): Promise<AssetSource[]> {
  const sources = listPaks(directory).map((path) =>
    catchUnreadable(scan, path, readArchiveSource(scan, path, category, readPakDirectory)),
  )
  return (await Promise.all(sources)).filter((source) => source !== null)
}
