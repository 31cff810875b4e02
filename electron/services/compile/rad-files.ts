import { basename, dirname, isAbsolute, parse, win32 } from 'node:path'
import type { GameId } from '#shared/games/game.ts'
import type { RadFiles } from '#shared/protocol/compile-api.ts'
import type { Settings } from '#shared/protocol/settings.ts'
import {
  catchUnreadable,
  createDirectoryScan,
  findDirectory,
  findFileIn,
  type DirectoryScan,
} from '../assets/directory-scan.ts'
import { findTools } from './find-tools.ts'
import { findGameInstallation } from './game-installation.ts'
import { readBesideMap } from '../files/included-files.ts'

/** The file that the light tool looks for beside the map, given the value of `-lights`. */
export const toRadFileName = (path: string): string => win32.basename(path).replace(/(?<!\.rad)$/i, '.rad')

/** The directories that the light tool searches after the map's: the parent of its own, then its own. */
async function findToolDirectories(scan: DirectoryScan, settings: Settings, game: GameId): Promise<string[]> {
  const installation = await findGameInstallation(scan, game, settings.games[game])
  const { light } = await findTools(scan, settings.compile, game, installation)
  const directory = light?.kind === 'found' ? dirname(light.path) : settings.compile[game].toolFolder
  return directory && isAbsolute(directory) ? [dirname(directory), directory] : []
}

/** The text of the first file called `name` in `directories`; `null` if there is none or it is unreadable. */
async function readFirstFile(
  scan: DirectoryScan,
  directories: readonly string[],
  name: string,
): Promise<string | null> {
  for (const directory of directories) {
    const path = findFileIn(await findDirectory(scan, directory), name)
    if (!path) continue
    const bytes = await catchUnreadable(scan, path, readBesideMap(path, basename(path)))
    return bytes && new TextDecoder().decode(bytes)
  }
  return null
}

/**
 * Reads the texture light lists in the light tool's order: `lights.rad`, `MAP.rad`, then `lightsOption`, the value of
 * `-lights`. A map can supply that value, so its directory is used only if the stored settings contain it too.
 */
export async function readRadFiles(
  settings: Settings,
  game: GameId,
  mapPath: string | null,
  lightsOption: string | null,
): Promise<RadFiles> {
  const scan = createDirectoryScan()
  const mapDirectories = mapPath === null ? [] : [dirname(mapPath)]
  const directories = [...mapDirectories, ...(await findToolDirectories(createDirectoryScan(), settings, game))]
  const texts = [
    await readFirstFile(scan, directories, 'lights.rad'),
    await readFirstFile(scan, mapDirectories, `${parse(mapPath ?? '').name}.rad`),
  ]
  if (lightsOption !== null) {
    const { fast = [], final = [] } = settings.compile[game].light ?? {}
    const isTrusted = isAbsolute(lightsOption) && [...fast, ...final].includes(lightsOption)
    const name = toRadFileName(lightsOption)
    const text = await readFirstFile(scan, isTrusted ? [dirname(lightsOption), ...directories] : directories, name)
    if (text === null) scan.problems.add(`The -lights file ${name} was not read from beside the map or the light tool.`)
    texts.push(text)
  }
  return { texts: texts.filter((text) => text !== null), problems: [...scan.problems] }
}
