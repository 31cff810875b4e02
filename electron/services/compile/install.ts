import { createHash } from 'node:crypto'
import { constants, copyFile, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { catchMissing, getErrorCode, withErrorContext } from '../files/file-errors.ts'
import { replaceFile } from '../files/replace-file.ts'
import { createJsonStore, type JsonStore } from '../files/versioned-json.ts'
import type { RunLog } from './run-log.ts'

/** The records of the files that compiles wrote into the games, by their paths. */
export interface InstallManifest {
  /** The hash of what was written. */
  readonly hashes: JsonStore<Record<string, string>>
  /** For a BSP, the path of its map, or the `MapId` of an untitled one. */
  readonly origins: JsonStore<Record<string, string>>
}

export function openInstallManifest(dataDirectory: string): InstallManifest {
  const openStore = (name: string): JsonStore<Record<string, string>> =>
    createJsonStore(join(dataDirectory, name), z.record(z.string(), z.string()), {})
  return { hashes: openStore('compiled.json'), origins: openStore('compiled-origins.json') }
}

const hashBytes = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex')

/** Never replaces an earlier backup, which may be the only copy of a retail map. */
async function backUpInstalledFile(path: string): Promise<string> {
  for (let count = 1; ; count++) {
    const backup = count === 1 ? `${path}.bak` : `${path}.${count}.bak`
    try {
      await copyFile(path, backup, constants.COPYFILE_EXCL)
      return backup
    } catch (error) {
      if (getErrorCode(error) !== 'EEXIST') throw error
    }
  }
}

/**
 * Makes `target` a copy of `source`, or with `null` removes it. A file there that no compile wrote is backed up.
 * Returns whether it replaced the output of an earlier compile.
 */
export async function installFile(
  source: string | null,
  target: string,
  manifest: InstallManifest,
  log: RunLog,
): Promise<boolean> {
  const old = await withErrorContext(`Could not read ${target}`, catchMissing(readFile(target)))
  const isOwnOutput = old !== null && (await manifest.hashes.read())[target] === hashBytes(old)
  if (old && !isOwnOutput) {
    const backup = await withErrorContext(
      `Could not back up ${target}, so it stays as it is`,
      backUpInstalledFile(target),
    )
    log.add('note', `Kept the file that was there as ${backup}`)
  }
  if (source === null) {
    await rm(target, { force: true })
    return isOwnOutput
  }
  const bytes = await readFile(source)
  await withErrorContext(`Could not write ${target}`, replaceFile(target, [bytes]))
  await manifest.hashes.update((hashes) => ({ ...hashes, [target]: hashBytes(bytes) }))
  log.add('note', `Wrote ${target}`)
  return isOwnOutput
}
