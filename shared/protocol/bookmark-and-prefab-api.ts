import { z } from 'zod'
import type { MapId } from './host-api.ts'

const pointSchema = z.tuple([z.number(), z.number(), z.number()]).readonly()
const orthographicCameraSchema = z.object({ centre: pointSchema, zoom: z.number().positive() })

/** Where each view's camera stands. */
export const camerasSchema = z.object({
  '3d': z.object({ eye: pointSchema, yaw: z.number(), pitch: z.number() }),
  top: orthographicCameraSchema,
  front: orthographicCameraSchema,
  side: orthographicCameraSchema,
})

/** One map's bookmarks by their digit. */
export const bookmarksSchema = z.record(z.string().regex(/^[1-9]$/), camerasSchema)

export type Cameras = z.infer<typeof camerasSchema>
export type Bookmarks = z.infer<typeof bookmarksSchema>

export interface Prefab {
  /** Its path in the prefab folder, with forward slashes and its `.map`. */
  readonly path: string
  /** Differs once the file has been written to. */
  readonly revision: string
}

export const MAX_PREFAB_BYTES = 8 * 2 ** 20

/** The part of `HostApi` that keeps prefabs, bookmarks and cameras. */
export interface BookmarkAndPrefabApi {
  /** An untitled map has none. */
  loadBookmarks(map: MapId): Promise<Bookmarks>
  /** Does nothing for an untitled map. */
  saveBookmarks(map: MapId, bookmarks: Bookmarks): Promise<void>
  /** Where the cameras were left in the map's file; `null` if that is not known. */
  loadCameras(map: MapId): Promise<Cameras | null>
  /** Does nothing for an untitled map. */
  saveCameras(map: MapId, cameras: Cameras): Promise<void>
  /** By path. */
  listPrefabs(): Promise<{ readonly directory: string; readonly prefabs: readonly Prefab[] }>
  readPrefab(path: string): Promise<Uint8Array>
  savePrefab(path: string, bytes: Uint8Array, overwrite: boolean): Promise<'saved' | 'exists'>
}
