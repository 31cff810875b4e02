import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import { createDirectoryScan, findDirectoryIn, matchName } from './directory-scan.ts'
import { limitGameIo } from './game-file.ts'
import { findConfiguredDirectory } from './game-directories.ts'

/** Linux (native, Flatpak, Snap) and macOS. */
const STEAM_IN_HOME = [
  '.local/share/Steam',
  '.steam/steam',
  '.var/app/com.valvesoftware.Steam/.local/share/Steam',
  'snap/steam/common/.local/share/Steam',
  'Library/Application Support/Steam',
]
const LIBRARIES_IN_HOME = ['GOG Games', 'Games', 'Games/Heroic']
const STEAM_ON_DRIVE = ['Program Files (x86)/Steam', 'Program Files/Steam']
const LIBRARIES_ON_DRIVE = [
  'GOG Games',
  'Program Files (x86)/GOG Galaxy/Games',
  'Program Files (x86)/EA Games',
  'Program Files/EA Games',
]

/** The directories of games in the Steam installation at `root`, and in its libraries on other disks. */
async function listSteamLibraries(root: string): Promise<string[]> {
  const text = await limitGameIo(() => readFile(join(root, 'steamapps/libraryfolders.vdf'), 'utf8')).catch(() => '')
  const paths = text.matchAll(/"path"\s+"(.+)"/g).map(([, path]) => path!.replaceAll('\\\\', '\\'))
  return [root, ...paths].map((path) => join(path, 'steamapps/common'))
}

/** The directories that usually have one subdirectory for each installed game. */
async function listLibraries(): Promise<string[]> {
  const home = homedir()
  const drive = process.platform === 'win32' ? `${process.env.SystemDrive}\\` : join(home, '.wine/drive_c')
  const joinAll = (inHome: string[], onDrive: string[]): string[] => [
    ...inHome.map((path) => join(home, path)),
    ...onDrive.map((path) => join(drive, path)),
  ]
  const steamLibraries = await Promise.all(joinAll(STEAM_IN_HOME, STEAM_ON_DRIVE).map(listSteamLibraries))
  return [...steamLibraries.flat(), ...joinAll(LIBRARIES_IN_HOME, LIBRARIES_ON_DRIVE)]
}

/** See `AssetApi`. */
export async function findInstallations(game: GameId): Promise<string[]> {
  const { installationName, dataDirectoryName } = getGameProfile(game).assets
  const scan = createDirectoryScan()
  const pathsByRealPath = new Map<string, string>()
  for (const path of await listLibraries()) {
    const library = await findConfiguredDirectory(scan, path)
    for (const name of library?.directories.filter((candidate) => installationName.test(candidate)) ?? []) {
      const directory = await findDirectoryIn(scan, library!, name)
      if (directory && matchName(directory.directories, dataDirectoryName)) {
        pathsByRealPath.getOrInsert(directory.realPath, directory.path)
      }
    }
  }
  return [...pathsByRealPath.values()]
}
