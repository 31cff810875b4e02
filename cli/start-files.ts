import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { describeFileError } from '../electron/services/files/file-errors.ts'
import { requireRegularFile } from '../electron/services/files/read-file.ts'

/** The absolute paths of the maps to start with. A wrong one is refused here, before any window opens. */
export const resolveStartFiles = (files: readonly string[]): Promise<string[]> =>
  Promise.all(files.map(resolveStartFile))

async function resolveStartFile(file: string): Promise<string> {
  try {
    requireRegularFile(await stat(file))
    return resolve(file)
  } catch (error) {
    throw new Error(`${file}: ${describeFileError(error)}`, { cause: error })
  }
}
