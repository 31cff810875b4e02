import { join } from 'node:path'
import { z } from 'zod'
import type { BookmarkAndPrefabApi } from '#shared/protocol/bookmark-and-prefab-api.ts'
import { withErrorContext } from '../files/file-errors.ts'
import type { ArgumentSchemas } from '../host/argument-schemas.ts'
import type { Host } from '../host/host.ts'
import { listPrefabs, readPrefab, savePrefab } from './prefabs.ts'

export type PrefabApi = Pick<BookmarkAndPrefabApi, 'listPrefabs' | 'readPrefab' | 'savePrefab'>

export const PREFAB_ARGUMENTS: ArgumentSchemas<PrefabApi> = {
  listPrefabs: z.tuple([]),
  readPrefab: z.tuple([z.string()]),
  savePrefab: z.tuple([z.string(), z.instanceof(Uint8Array), z.boolean()]),
}

export function createPrefabServices(host: Host): PrefabApi {
  const getDirectory = async (): Promise<string> =>
    (await host.settings.read()).prefabFolder ?? join(host.dataDirectory, 'prefabs')
  return {
    async listPrefabs() {
      const directory = await getDirectory()
      return { directory, prefabs: await withErrorContext(`Could not list ${directory}`, listPrefabs(directory)) }
    },
    readPrefab: async (path) => withErrorContext(`Could not read ${path}`, readPrefab(await getDirectory(), path)),
    savePrefab: async (path, bytes, overwrite) =>
      withErrorContext(`Could not save ${path}`, savePrefab(await getDirectory(), path, bytes, overwrite)),
  }
}
