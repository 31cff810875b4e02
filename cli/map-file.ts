import { stat } from 'node:fs/promises'
import type { MapDocument } from '#shared/document/document.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { describeFileError } from '../electron/services/files/file-errors.ts'
import { readWholeFile } from '../electron/services/files/read-file.ts'
import { resolveEncoding } from './encoding.ts'

/** Rejects with the line to print: `file:line: cause`, or `file: cause` where there is no line. */
export async function loadMap(file: string, name = file): Promise<MapDocument> {
  try {
    return readMap((await readWholeFile(file)).bytes, await resolveEncoding())
  } catch (error) {
    throw new Error(error instanceof MapSyntaxError ? error.describe(name) : `${name}: ${describeFileError(error)}`, {
      cause: error,
    })
  }
}

/** Rejects with `file: cause` if the work fails. */
export async function withFileErrors<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    throw new Error(`${file}: ${describeFileError(error)}`, { cause: error })
  }
}

/** For output from which the map could not be had back. It sees through links and other spellings. */
export async function assertDifferentFiles(input: string, output: string): Promise<void> {
  const [read, written] = await Promise.all(
    [input, output].map((file) => stat(file, { bigint: true }).catch(() => null)),
  )
  if (read && read.dev === written?.dev && read.ino === written.ino) {
    throw new Error(`${output}: this is the map that is being read. Choose another name`)
  }
}
