import { z } from 'zod'
import { bookmarksSchema, camerasSchema, type BookmarkAndPrefabApi } from '#shared/protocol/bookmark-and-prefab-api.ts'
import type { MapId } from '#shared/protocol/host-api.ts'
import { withErrorContext } from '../files/file-errors.ts'
import type { ArgumentSchemas } from '../host/argument-schemas.ts'
import type { Host } from '../host/host.ts'
import type { PrefabApi } from '../prefabs/prefab-services.ts'

type BookmarkApi = Omit<BookmarkAndPrefabApi, keyof PrefabApi>

/** The number of most recently used maps whose cameras are stored. */
const MAX_STORED_CAMERAS = 100

export const BOOKMARK_ARGUMENTS: ArgumentSchemas<BookmarkApi> = {
  loadBookmarks: z.tuple([z.uuid()]),
  saveBookmarks: z.tuple([z.uuid(), bookmarksSchema]),
  loadCameras: z.tuple([z.uuid()]),
  saveCameras: z.tuple([z.uuid(), camerasSchema]),
}

export const createBookmarkServices = (host: Host, getPath: (map: MapId) => string | null): BookmarkApi => ({
  async loadBookmarks(map) {
    const path = getPath(map)
    return (path && (await host.bookmarks.read())[path]) || {}
  },
  async saveBookmarks(map, bookmarks) {
    const path = getPath(map)
    if (!path) return
    const saving = host.bookmarks.update((all) => ({ ...all, [path]: bookmarks }))
    await withErrorContext('Could not save the bookmarks', saving)
  },
  async loadCameras(map) {
    const path = getPath(map)
    return (await host.cameras.read()).find((entry) => entry.path === path)?.cameras ?? null
  },
  async saveCameras(map, cameras) {
    const path = getPath(map)
    if (!path) return
    await host.cameras.update((all) =>
      [{ path, cameras }, ...all.filter((entry) => entry.path !== path)].slice(0, MAX_STORED_CAMERAS),
    )
  },
})
