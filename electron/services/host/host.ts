import { join } from 'node:path'
import { z } from 'zod'
import {
  bookmarksSchema,
  camerasSchema,
  type Bookmarks,
  type Cameras,
} from '#shared/protocol/bookmark-and-prefab-api.ts'
import { settingsSchema, type Settings } from '#shared/protocol/settings.ts'
import { hotspotsSchema, type Hotspots } from '#shared/texturing/hotspots.ts'
import { textureSetsSchema, type TextureSets } from '#shared/texturing/texture-sets.ts'
import { FileHandles } from '../files/file-handles.ts'
import { createJsonStore, type JsonStore } from '../files/versioned-json.ts'
import { getSettingsPath } from './data-directory.ts'

/** What all the pages of one host process share. */
export interface Host {
  /** The directory of all that the editor stores. */
  readonly dataDirectory: string
  readonly handles: FileHandles
  readonly settings: JsonStore<Settings>
  /** Paths, newest first. */
  readonly recent: JsonStore<string[]>
  readonly hotspots: JsonStore<Hotspots>
  readonly textureSets: JsonStore<TextureSets>
  /** By the path of their map. */
  readonly bookmarks: JsonStore<Record<string, Bookmarks>>
  /** Newest first. */
  readonly cameras: JsonStore<{ path: string; cameras: Cameras }[]>
  /** The directory of all journals. */
  readonly journals: string
  /** The directory of all backups. */
  readonly backups: string
  /** Settles when the pages that have gone so far have let go of their journals. */
  pendingReleases: Promise<unknown>
}

export function createHost(dataDirectory: string): Host {
  return {
    dataDirectory,
    handles: new FileHandles(),
    settings: createJsonStore(getSettingsPath(dataDirectory), settingsSchema, settingsSchema.parse({})),
    recent: createJsonStore(join(dataDirectory, 'recent.json'), z.array(z.string()), []),
    hotspots: createJsonStore(join(dataDirectory, 'hotspots.json'), hotspotsSchema, {}),
    textureSets: createJsonStore(join(dataDirectory, 'texture-sets.json'), textureSetsSchema, {}),
    bookmarks: createJsonStore(join(dataDirectory, 'bookmarks.json'), z.record(z.string(), bookmarksSchema), {}),
    cameras: createJsonStore(
      join(dataDirectory, 'cameras.json'),
      z.array(z.object({ path: z.string(), cameras: camerasSchema })),
      [],
    ),
    journals: join(dataDirectory, 'recovery'),
    backups: join(dataDirectory, 'backups'),
    pendingReleases: Promise.resolve(),
  }
}
