import type { LogLine } from '../features/compile/log-lines.ts'
import type { GameId } from '../games/game.ts'
import type { ToolRole } from '../games/toolchain.ts'
import type { TextureContext } from './asset-api.ts'
import type { CompileProfile } from './compile-settings.ts'

/** It names no program, option or directory: the host takes those from the stored settings. */
export interface CompileRequest extends TextureContext {
  /** The `MapId`. */
  readonly map: string
  /** Marks the run's events. */
  readonly run: string
  readonly profile: CompileProfile
  /** The map's file name, from which the host makes a safe one. */
  readonly name: string
  /** The text to compile. The host replaces `WAD_KEY_PLACEHOLDER` in it. */
  readonly bytes: Uint8Array
  readonly isCordoned: boolean
  readonly isMultiplayer: boolean
  /** The textures that the text uses. */
  readonly textures: readonly string[]
  /** The paths of the maps that its entities insert, relative to its directory. */
  readonly externalMaps: readonly string[]
  /** The PNG files of the starter textures that it, or a map nested in it, may use. */
  readonly starters: readonly { readonly name: string; readonly bytes: Uint8Array }[]
}

export interface CompileResult {
  readonly outcome: 'done' | 'leaked' | 'failed' | 'not-set-up' | 'cancelled'
  /** A sentence for the mapper. */
  readonly message: string
  /** Handles of the files that this very run wrote, for `readCompilerFile`. */
  readonly pointfile: string | null
  readonly portals: string | null
}

export type CompileEvent = { readonly kind: 'compile'; readonly run: string } & (
  | {
      readonly lines: readonly LogLine[]
      /** The running tool, and the line that it has not finished yet. */
      readonly activity: string
    }
  | { readonly result: CompileResult }
)

export type ToolLookupResult =
  | { readonly kind: 'found'; readonly path: string; readonly wine: string | null }
  | { readonly kind: 'missing'; readonly reason: string }
  | { readonly kind: 'unused' }

export interface ToolReport {
  readonly tools: Readonly<Partial<Record<ToolRole, ToolLookupResult>>>
  /** The directory that compiled maps are copied to; `null` if the game's directory is not known. */
  readonly mapsDirectory: string | null
}

/** The texture light lists of a map. */
export interface RadFiles {
  /** A later text overrides an earlier one. */
  readonly texts: readonly string[]
  readonly problems: readonly string[]
}

/** The part of `HostApi` that runs the compilers. */
export interface CompileApi {
  /** Looks for the tools of the stored settings, and runs none. */
  inspectTools(game: GameId): Promise<ToolReport>
  /** Resolves once the run has begun, and ends the same map's earlier one. Events tell the rest, and last the result. */
  startCompile(request: CompileRequest): Promise<void>
  /** Ends the run of `map`, if it has one. */
  cancelCompile(map: string): Promise<void>
  /** The `.rad` files that the light tool would read for the open map `map`. `lightsOption` is the value of `-lights`. */
  readRadFiles(map: string, game: GameId, lightsOption: string | null): Promise<RadFiles>
  /** The bytes of a pointfile or a portal file. */
  readCompilerFile(handle: string): Promise<{ bytes: Uint8Array }>
}
