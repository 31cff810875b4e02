import { basename, dirname } from 'node:path'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { GameDirectories } from '#shared/protocol/settings.ts'
import { findDirectory, normalizeName, type DirectoryScan, type ScannedDirectory } from '../assets/directory-scan.ts'
import { findGameDirectories } from '../assets/game-directories.ts'

/** An installed game. */
export interface GameInstallation {
  /** Holds the game's program. */
  readonly root: ScannedDirectory
  /** The directories that the running game reads. Compiled maps and textures go into the first. */
  readonly directories: readonly [ScannedDirectory, ...ScannedDirectory[]]
  /** The value for `-game`. A mod directory outside the installation cannot be played, and has none. */
  readonly mod: string | null
}

/** `null` unless the configured directory is, or holds, the game's `bond`, `valve` or `id1`. */
export async function findGameInstallation(
  scan: DirectoryScan,
  game: GameId,
  configured: GameDirectories,
): Promise<GameInstallation | null> {
  const [data] = await findGameDirectories(scan, game, { ...configured, modFolder: null })
  const isData = data && normalizeName(basename(data.path)) === getGameProfile(game).assets.dataDirectoryName
  const root = isData ? await findDirectory(scan, dirname(data.path)) : null
  if (!data || !root) return null
  const [mod] = await findGameDirectories(scan, game, { ...configured, gameFolder: null })
  return mod && dirname(mod.path) === root.path && mod.path !== data.path
    ? { root, directories: [mod, data], mod: basename(mod.path) }
    : { root, directories: [data], mod: null }
}
