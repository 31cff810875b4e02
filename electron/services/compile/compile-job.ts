import type { CompileRequest } from '#shared/protocol/compile-api.ts'
import type { Settings } from '#shared/protocol/settings.ts'
import type { InstallManifest } from './install.ts'
import type { RunLog } from './run-log.ts'

/** In the work directory, the WAD of the textures that no other WAD has. */
export const GENERATED_WAD_NAME = 'brushfire.wad'

export interface CompileJob {
  readonly request: CompileRequest
  readonly settings: Settings
  /** The map's own file, which only determines where other files are looked for. */
  readonly mapPath: string | null
  /** The work directory. */
  readonly directory: string
  /** Of the compiled files, without an extension. */
  readonly name: string
  readonly manifest: InstallManifest
  readonly log: RunLog
  readonly signal: AbortSignal
}
