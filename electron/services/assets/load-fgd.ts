import { basename, dirname, resolve } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type { Encoding } from '#shared/base/encodings.ts'
import { readFgd, type FgdFile } from '#shared/formats/fgd/read-fgd.ts'
import type { Fgd } from '#shared/games/entity-class.ts'
import { expandHome } from '../files/expand-home.ts'
import { describeFileError } from '../files/file-errors.ts'
import { resolveRealPath } from '../files/replace-file.ts'
import { createDirectoryScan, findDirectory, findFileIn } from './directory-scan.ts'
import { withGameFile } from './game-file.ts'
import { requireSizeLimit } from '../files/read-file.ts'

const MAX_MEGABYTES = 8

export const FGD_FILE = /\.fgd$/i

/**
 * Reads an FGD and its includes, whatever their case and slashes. Never rejects: a file that cannot be read is a
 * warning. `encoding` is for files without a byte-order mark. `onDirectory` hears of each directory that is looked into.
 */
export async function loadFgd(path: string, encoding: Encoding, onDirectory?: (path: string) => void): Promise<Fgd> {
  const scan = createDirectoryScan(onDirectory)
  /** By real path, the name under which a file was first met. */
  const names = new Map<string, string>()

  async function open(requested: string): Promise<FgdFile> {
    try {
      if (!FGD_FILE.test(requested)) throw new Error('its name must end in .fgd')
      const found = findFileIn(await findDirectory(scan, dirname(resolve(requested))), basename(requested)) ?? requested
      const real = await resolveRealPath(found)
      await findDirectory(scan, dirname(real))
      const firstName = names.getOrInsert(real, names.size ? found : requested)
      const bytes = await withGameFile(real, (file) => file.read(0, requireSizeLimit(file.size, MAX_MEGABYTES)))
      return { file: firstName, text: legacyHookDecode(bytes, encoding) }
    } catch (error) {
      throw new Error(describeFileError(error), { cause: error })
    }
  }

  const unusable = (message: string): Fgd => ({ classes: [], warnings: [{ file: path, line: 0, message }] })
  try {
    const fgd = await readFgd(await open(expandHome(path)), (name, from) =>
      open(resolve(dirname(from), name.replaceAll('\\', '/'))),
    )
    return fgd.classes.length || fgd.warnings.length ? fgd : unusable('It defines no point or solid class.')
  } catch (error) {
    return unusable(`Could not read it: ${describeFileError(error)}.`)
  }
}
