import { createHash } from 'node:crypto'
import { readdir } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { isDeviceName } from '#shared/base/device-names.ts'

/** Quake's `maps/NAME.bsp` must fit 64 bytes, and Half-Life's name 32. */
const MAX_NAME_LENGTH = 31
const CORDON_SUFFIX = '_cordon'
const HASH_LENGTH = 8

/** Whether the directory of `mapPath` has a file whose name differs from the map's only in case. */
export async function hasCaseVariant(mapPath: string): Promise<boolean> {
  const fileNames = await readdir(dirname(mapPath)).catch(() => [])
  return fileNames.filter((fileName) => fileName.toLowerCase() === basename(mapPath).toLowerCase()).length > 1
}

/**
 * The name of a map's compiled files. It cannot pass for an option, a path or a console command. If it had to be
 * reduced, or could collide with another map's, it ends in a hash of `fileName`. The games ignore case, so with
 * `isCaseAmbiguous` only the lower-case spelling keeps its name.
 */
export function getCompileName(fileName: string, isCordoned: boolean, isCaseAmbiguous = false): string {
  const stem = fileName.replace(/\.map$/i, '')
  const plain = stem
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/[^\w-]+/g, '_')
    .replace(/^[-_]+/, '')
  const suffix = isCordoned ? CORDON_SUFFIX : ''
  const maxLength = MAX_NAME_LENGTH - suffix.length
  const isReduced = plain !== stem || plain === '' || plain.length > maxLength || isDeviceName(plain)
  const canCollide =
    plain.toLowerCase().endsWith(CORDON_SUFFIX) || (isCaseAmbiguous && fileName !== fileName.toLowerCase())
  if (!isReduced && !canCollide) return plain + suffix

  // macOS may report the same name in decomposed form.
  const hash = createHash('sha256').update(fileName.normalize()).digest('hex').slice(0, HASH_LENGTH)
  const prefix = plain.slice(0, maxLength - HASH_LENGTH - 1).replace(/_+$/, '') || 'map'
  return `${prefix}_${hash}${suffix}`
}
