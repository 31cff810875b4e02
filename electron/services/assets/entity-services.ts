import { getTextureKey } from '#shared/games/texture-names.ts'
import type { EntityAssetApi, FgdChanged } from '#shared/protocol/entity-asset-api.ts'
import type { MapServices } from '../maps/map-services.ts'
import { findEntityFiles, type FoundEntityFiles } from './entity-files.ts'
import { readGameFileStamp } from './game-file.ts'
import { openLiveFgd, type LiveFgd } from './live-fgd.ts'
import { createPerMapTable } from './per-map-table.ts'
import { createTextureFailure, readStoredFile } from './read-textures.ts'

export interface EntityServices {
  readonly api: Omit<EntityAssetApi, 'readIncludes'>
  /** Nothing is watched while the page is away. */
  readonly setConnected: (connected: boolean) => void
}

interface EntityFileScan {
  result: Promise<FoundEntityFiles>
  readonly rescan: () => Promise<FoundEntityFiles>
}

/** An offset in an archive is valid only until the archive changes. */
async function locateFile(scan: EntityFileScan, path: string) {
  const { result } = scan
  const stored = (await result).stored.get(getTextureKey(path))
  if (stored?.kind !== 'archive' || (await readGameFileStamp(stored.path)) === stored.stamp) return stored
  if (scan.result === result) scan.result = scan.rescan()
  return (await scan.result).stored.get(getTextureKey(path))
}

/** The FGDs of one page, and the models, sprites and sounds of each of its maps. */
export function createEntityServices(
  getCloseSignal: MapServices['getCloseSignal'],
  send: (event: FgdChanged) => void,
): EntityServices {
  const scans = createPerMapTable<EntityFileScan>(getCloseSignal, "The game's files have not been opened for that map.")
  let fgds: LiveFgd[] = []
  let connected = true

  return {
    api: {
      openFgds(paths, encoding) {
        for (const fgd of fgds) fgd.setWatching(false)
        fgds = paths.map((path) => openLiveFgd(path, encoding, connected, send))
        return Promise.all(fgds.map(({ initial }) => initial))
      },
      async openEntityFiles(mapId, game, directories) {
        const rescan = (): Promise<FoundEntityFiles> => findEntityFiles(game, directories)
        return (await scans.replace(mapId, () => ({ result: rescan(), rescan })).result).listing
      },
      async readEntityFile(mapId, path) {
        const stored = await locateFile(scans.get(mapId), path)
        if (!stored) return { kind: 'missing', message: `The game has no model, sprite or sound file ${path}.` }
        return readStoredFile(stored).then(
          (bytes) => ({ kind: 'file', bytes }),
          (error: unknown) => createTextureFailure(stored, error),
        )
      },
    },
    setConnected(value) {
      connected = value
      for (const fgd of fgds) fgd.setWatching(value)
    },
  }
}
