import { basename, dirname, isAbsolute, resolve } from 'node:path'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { GameDirectories } from '#shared/protocol/settings.ts'
import { expandHome } from '../files/expand-home.ts'
import {
  findDirectory,
  findDirectoryIn,
  normalizeName,
  type DirectoryScan,
  type ScannedDirectory,
} from './directory-scan.ts'

/** Releases of the compilers have their programs at the top, or in one of these. */
const TOOL_SUBDIRECTORIES = ['bin', 'tools']

/** The directory that a setting names; `null` unless `path` is absolute, or starts with `~`, and can be listed. */
export async function findConfiguredDirectory(scan: DirectoryScan, path: string): Promise<ScannedDirectory | null> {
  const expanded = expandHome(path)
  return isAbsolute(expanded) ? findDirectory(scan, resolve(expanded)) : null
}

/** The directory `toolDirectory`, and its subdirectories that may hold the compilers. */
export async function findToolDirectories(
  scan: DirectoryScan,
  toolDirectory: string | null,
): Promise<ScannedDirectory[]> {
  const root = toolDirectory && (await findConfiguredDirectory(scan, toolDirectory))
  if (!root) return []
  const subdirectories = await Promise.all(TOOL_SUBDIRECTORIES.map((name) => findDirectoryIn(scan, root, name)))
  return [root, ...subdirectories.filter((directory) => directory !== null)]
}

/** The directories that may hold a game's files, in order of precedence: the mod, the game's data, its installation. */
export async function findGameDirectories(
  scan: DirectoryScan,
  game: GameId,
  configured: GameDirectories,
): Promise<ScannedDirectory[]> {
  const { title, assets } = getGameProfile(game)

  async function findRoot(label: string, path: string | null): Promise<ScannedDirectory | null> {
    if (!path) return null
    const directory = await findConfiguredDirectory(scan, path)
    if (!directory) scan.problems.add(`The ${label} ${path} cannot be found or opened. Choose it again.`)
    const isTextureDirectory =
      assets.textureFormat === 'png' && directory && normalizeName(basename(directory.path)) === 'textures'
    return isTextureDirectory ? findDirectory(scan, dirname(directory.path)) : directory
  }

  const mod = await findRoot(`${title} mod folder`, configured.modFolder)
  const installation = await findRoot(`${title} folder`, configured.gameFolder)
  const data = installation && (await findDirectoryIn(scan, installation, assets.dataDirectoryName))
  return [...new Set([mod, data, installation])].filter((directory) => directory !== null)
}
