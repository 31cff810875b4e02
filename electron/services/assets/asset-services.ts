import type { AssetApi, TexturesChanged } from '#shared/protocol/asset-api.ts'
import type { EntityAssetApi, FgdChanged } from '#shared/protocol/entity-asset-api.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { readIncludedFiles } from '../files/included-files.ts'
import type { Host } from '../host/host.ts'
import type { MapServices } from '../maps/map-services.ts'
import { createDirectoryScan } from './directory-scan.ts'
import { createEntityServices } from './entity-services.ts'
import { findInstallations } from './find-installations.ts'
import { createGameReport, findGameSources } from './find-sources.ts'
import { openCatalogue, type LiveCatalogue } from './live-catalogue.ts'
import { createPerMapTable } from './per-map-table.ts'
import { readImage, readSize } from './read-textures.ts'

export interface AssetServices {
  readonly api: AssetApi & EntityAssetApi
  /** Nothing is watched while the page is away. */
  readonly setConnected: (connected: boolean) => void
}

/** The game assets of one page. */
export function createAssetServices(
  host: Host,
  { getPath, getCloseSignal }: MapServices,
  send: (event: TexturesChanged | FgdChanged) => void,
): AssetServices {
  const entities = createEntityServices(getCloseSignal, send)
  const catalogues = createPerMapTable<LiveCatalogue>(
    getCloseSignal,
    'No textures have been opened for that map.',
    (catalogue) => catalogue.setWatching(false),
  )
  let lastId = 0
  let connected = true

  return {
    api: {
      ...entities.api,
      readIncludes: async (mapId, names) => readIncludedFiles(getPath(mapId), names),
      async inspectGame(game, directories) {
        const scan = createDirectoryScan()
        return createGameReport(scan, await findGameSources(scan, game, directories))
      },
      findInstallations,
      async openTextures(mapId, context, games) {
        const mapPath = getPath(mapId)
        // The page cannot name `wadDirectories`: only stored ones have been confirmed.
        const request = host.settings.read().then((stored) => ({ ...context, mapPath, settings: { ...stored, games } }))
        const catalogue = catalogues.replace(mapId, () => openCatalogue(++lastId, request, connected, send))
        return (await catalogue.initial).listing
      },
      async textureSizes(mapId, names) {
        const results = await catalogues.get(mapId).read(names, readSize)
        return results.map((result) => ('message' in result ? null : result))
      },
      readTextures: async (mapId, names) => catalogues.get(mapId).read(names, readImage),

      loadHotspots: () => withErrorContext('Could not read the hotspots', host.hotspots.readOrReject()),
      async saveHotspots(all) {
        const saving = host.hotspots.update(() => all)
        await withErrorContext('Could not save the hotspots', saving)
      },
      loadTextureSets: () => withErrorContext('Could not read the texture sets', host.textureSets.readOrReject()),
      async saveTextureSets(all) {
        const saving = host.textureSets.update(() => all)
        await withErrorContext('Could not save the texture sets', saving)
      },
      async importTexture(mapId, context, image, overwrite) {
        const request = { ...context, mapPath: getPath(mapId), settings: await host.settings.read() }
        const { importTexture } = await import('./import-texture.ts')
        return withErrorContext(`Could not import ${image.name}`, importTexture(request, image, overwrite))
      },
    },
    setConnected(value) {
      connected = value
      for (const catalogue of catalogues.values()) catalogue.setWatching(value)
      entities.setConnected(value)
    },
  }
}
