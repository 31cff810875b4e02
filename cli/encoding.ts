import { DEFAULT_ENCODING, ENCODINGS, type Encoding } from '#shared/base/encodings.ts'
import { createJsonStore } from '../electron/services/files/versioned-json.ts'
import { getDataDirectory, getSettingsPath } from '../electron/services/host/data-directory.ts'
import { fileOptions } from './file-options.ts'

/** Loading the schema of all settings would add a quarter to the start-up of every subcommand. */
const parse = (settings: unknown): Encoding =>
  ENCODINGS.find((encoding) => encoding === Object(settings).encoding) ?? DEFAULT_ENCODING

/** The value of `--encoding`, or else the editor's saved preference. */
export const resolveEncoding = async (): Promise<Encoding> =>
  fileOptions.encoding ?? createJsonStore(getSettingsPath(getDataDirectory()), { parse }, DEFAULT_ENCODING).read()
