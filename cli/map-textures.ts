import { globSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import type { MapDocument } from '#shared/document/document.ts'
import type { ExportImageSource } from '#shared/features/export/images.ts'
import type { TextureCatalogue } from '#shared/games/asset-catalogue.ts'
import type { GameId } from '#shared/games/game.ts'
import { getTextureContext } from '#shared/protocol/asset-api.ts'
import { openCatalogue, type LiveCatalogue } from '../electron/services/assets/live-catalogue.ts'
import { readImage } from '../electron/services/assets/read-textures.ts'
import { catchMissing } from '../electron/services/files/file-errors.ts'
import { getDataDirectory } from '../electron/services/host/data-directory.ts'
import { createHost } from '../electron/services/host/host.ts'
import type { TextureRequest } from '../electron/services/assets/find-sources.ts'

/** Beside the sources, or else among the built page's files, whose names have gained a hash. */
async function readStarterFile(key: string): Promise<Uint8Array | null> {
  const name = /^starter\/(\w+)$/.exec(key)?.[1]
  const cwd = join(import.meta.dirname, '..')
  const patterns = [`assets/textures/${key}.png`, `renderer/assets/${name}-????????.png`]
  const [path] = name ? globSync(patterns, { cwd }) : []
  return path ? readFile(join(cwd, path)) : null
}

/** The textures that the editor would show on the map. `gameFolder` takes the place of the game's mod folder. */
export async function openMapTextures(
  file: string,
  doc: MapDocument,
  game: GameId,
  gameFolder: string | undefined,
): Promise<ExportImageSource & { readonly catalogue: TextureCatalogue }> {
  if (gameFolder && !(await catchMissing(stat(gameFolder)))?.isDirectory()) {
    throw new Error(`${gameFolder}: there is no such folder`)
  }
  const settings = await createHost(getDataDirectory()).settings.read()
  const modOverride = gameFolder && { [game]: { ...settings.games[game], modFolder: resolve(gameFolder) } }
  const opened = openMapCatalogue(file, doc, { ...settings, games: { ...settings.games, ...modOverride } })
  return {
    catalogue: (await opened.initial).listing,
    readTextures: (names) => opened.read(names, readImage),
    readStarter: readStarterFile,
  }
}

/** The catalogue of the map at `file`, without watching the disk. */
export function openMapCatalogue(file: string, doc: MapDocument, settings: TextureRequest['settings']): LiveCatalogue {
  const request = { ...getTextureContext(doc), mapPath: resolve(file), settings }
  return openCatalogue(0, request, false, () => {})
}
