import { basename, dirname } from 'node:path'
import { IMPORT_WAD_NAME } from '#shared/formats/images/import-rules.ts'
import type { GameReport } from '#shared/games/asset-catalogue.ts'
import { DIALECTS } from '#shared/games/dialects.ts'
import { GAME_IDS, type GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { TextureContext } from '#shared/protocol/asset-api.ts'
import { listTools } from '#shared/protocol/compile-settings.ts'
import type { GameDirectories, Settings } from '#shared/protocol/settings.ts'
import { findDirectory, findFileIn, normalizeName, type DirectoryScan } from './directory-scan.ts'
import { findPalette, type Palette } from './find-palette.ts'
import { createKeyEntry, findKeyWads, findWadsRecursively, listWads } from './find-wads.ts'
import { findConfiguredDirectory, findGameDirectories, findToolDirectories } from './game-directories.ts'
import { findNightfireSources } from './nightfire-sources.ts'
import type { AssetSource } from './source.ts'
import { readWadSources } from './wad-sources.ts'

export interface TextureRequest extends TextureContext {
  readonly mapPath: string | null
  readonly settings: Pick<Settings, 'games' | 'wadDirectories' | 'compile'>
}

export interface FoundSources {
  /** In order of precedence. */
  readonly sources: readonly AssetSource[]
  readonly palette: Palette | null
  /** See `TextureCatalogue`. */
  readonly blockedDirectories?: readonly string[]
}

const getTextureFormat = (game: GameId): string => getGameProfile(game).assets.textureFormat

export function createGameReport(scan: DirectoryScan, { sources, palette }: FoundSources): GameReport {
  return { sources: sources.map(({ info }) => info), palette: palette?.path ?? null, problems: [...scan.problems] }
}

/** Everything in one game's directories. */
export async function findGameSources(
  scan: DirectoryScan,
  game: GameId,
  configured: GameDirectories,
): Promise<FoundSources> {
  const { textureFormat, noTexturesAdvice } = getGameProfile(game).assets
  const directories = await findGameDirectories(scan, game, configured)
  const sources =
    textureFormat === 'png'
      ? await findNightfireSources(scan, directories)
      : await readWadSources(scan, await findWadsRecursively(scan, directories), false)

  const last = directories.at(-1)
  if (last && sources.length === 0 && scan.problems.size === 0) {
    scan.problems.add(`No textures were found in ${last.path}. ${noTexturesAdvice}`)
  }
  return { sources, palette: await findPalette(scan, directories, sources) }
}

/** The WADs that come with the compilers of the request's game. */
async function findToolWads(scan: DirectoryScan, { game, settings }: TextureRequest): Promise<string[]> {
  const { toolWadNames } = getGameProfile(game).toolchain
  if (toolWadNames.length === 0) return []
  const chain = settings.compile[game]
  const directories = [
    ...(await findToolDirectories(scan, chain.toolFolder)),
    ...(await Promise.all(listTools(chain).map(([, { program }]) => findConfiguredDirectory(scan, dirname(program))))),
  ]
  return directories.flatMap((directory) => toolWadNames.flatMap((name) => findFileIn(directory, name) ?? []))
}

/** A map's game may have been detected wrongly, so its key is resolved in every game that has WADs, its own first. */
async function findWadSources(scan: DirectoryScan, request: TextureRequest): Promise<FoundSources> {
  const { mapPath, game, wadKey, settings } = request
  const libraries = []
  for (const id of new Set([game, ...GAME_IDS])) {
    if (getTextureFormat(id) === 'png') continue
    const directories = await findGameDirectories(scan, id, settings.games[id])
    libraries.push({ format: getTextureFormat(id), directories, wads: await findWadsRecursively(scan, directories) })
  }
  const mapDirectory = mapPath === null ? null : await findDirectory(scan, dirname(mapPath))
  const mapDirectories = mapDirectory ? [mapDirectory] : []
  const mapWads = mapDirectories.flatMap(listWads)
  const toolWads = await findToolWads(scan, request)
  const allowedDirectories = (
    await Promise.all(settings.wadDirectories.map((path) => findConfiguredDirectory(scan, path)))
  ).filter((directory) => directory !== null)
  const gameWads = libraries.flatMap(({ wads }) => wads)

  const { paths: keyPaths, blockedDirectories } = await findKeyWads(scan, wadKey, {
    bases: [...mapDirectories, ...libraries.flatMap(({ directories }) => directories)],
    allowedDirectories,
    candidates: [...mapWads, ...gameWads, ...toolWads, ...allowedDirectories.flatMap(listWads)],
    equivalentNames: getGameProfile(game).toolchain.toolWadNames,
  })
  const keySources = await readWadSources(scan, keyPaths, true)

  const keyFormat = keySources[0]?.info.kind
  const library = libraries.find(({ format, wads }) => (keyFormat ? format === keyFormat : wads.length > 0))
  const importedWads = libraries[0]!.wads.filter((path) => normalizeName(basename(path)) === IMPORT_WAD_NAME)
  const otherPaths = new Set([...mapWads, ...(library?.wads ?? []), ...importedWads, ...toolWads]).difference(
    new Set(keyPaths),
  )
  const otherSources = (await readWadSources(scan, [...otherPaths], false)).map((source) => ({
    ...source,
    info: { ...source.info, keyEntry: createKeyEntry(source.info.path, mapDirectory?.path) },
  }))
  const sources = [...keySources, ...otherSources]
  const paletteDirectories = libraries.flatMap(({ format, directories }) => (format === 'wad2' ? directories : []))
  const palette = await findPalette(scan, [...paletteDirectories, ...mapDirectories], sources)
  return { sources, palette, blockedDirectories }
}

/** The sources of one map's textures. Quake 2's are not read. */
export async function findMapSources(scan: DirectoryScan, request: TextureRequest): Promise<FoundSources> {
  const { game, dialect, settings } = request
  if (DIALECTS[dialect].extras === 'quake2') return { sources: [], palette: null }
  return getTextureFormat(game) === 'png'
    ? findGameSources(scan, game, settings.games[game])
    : findWadSources(scan, request)
}
