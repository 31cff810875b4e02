import type { TextureFailure } from '#shared/games/asset-catalogue.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { TexturesChanged } from '#shared/protocol/asset-api.ts'
import { findChangedKeys, readCatalogue, type Catalogue } from './catalogue.ts'
import { createDirectoryScan } from './directory-scan.ts'
import { createDiskWatcher } from './disk-watcher.ts'
import type { TextureRequest } from './find-sources.ts'
import { readGameFileStamp, withGameFile, type GameFile } from './game-file.ts'
import { createTextureFailure } from './read-textures.ts'
import type { StoredTexture } from './source.ts'

const GAME_FILE = /\.(png|wad|007|pak|lmp)$/i

type StoredTextureReader<T> = (file: GameFile, texture: StoredTexture, palette: Uint8Array) => Promise<T>

/** A catalogue that follows the disk. */
export interface LiveCatalogue {
  readonly initial: Promise<Catalogue>
  /** One result for each name. Each file is opened once. */
  read<T>(names: readonly string[], reader: StoredTextureReader<T>): Promise<(T | TextureFailure)[]>
  /** Nothing is watched or sent while this is off. Turning it on reports what was missed. */
  setWatching(watching: boolean): void
}

export function openCatalogue(
  id: number,
  request: TextureRequest | Promise<TextureRequest>,
  watchAtOnce: boolean,
  send: (event: TexturesChanged) => void,
): LiveCatalogue {
  /** The loose files that the page has asked for, as they were then. Stamping all of them would slow the listing. */
  const looseStamps = new Map<string, { path: string; stamp: string }>()
  const disk = createDiskWatcher(GAME_FILE, watchAtOnce, refresh)
  const scanCatalogue = async (): Promise<Catalogue> =>
    readCatalogue(createDirectoryScan(disk.resetWatches()), id, await request)
  let current = scanCatalogue()

  async function refresh(): Promise<void> {
    const before = await current
    if (!disk.isWatching()) return
    const after = await scanCatalogue()
    const names = new Set(findChangedKeys(before, after))
    for (const [key, { path, stamp }] of looseStamps) {
      if ((await readGameFileStamp(path)) !== stamp) names.add(key)
    }
    if (!disk.isWatching()) return

    current = Promise.resolve(after)
    for (const key of names) looseStamps.delete(key)
    const same = JSON.stringify(before.listing) === JSON.stringify(after.listing)
    if (same && names.size === 0) return
    send({ kind: 'textures-changed', id, names: [...names], catalogue: same ? null : after.listing })
  }

  function noteStamp(texture: StoredTexture, stamp: string): void {
    const key = getTextureKey(texture.name)
    if (texture.kind !== 'loose') {
      // Network disks change without telling.
      if (texture.stamp !== stamp) disk.scheduleRefresh()
    } else if (looseStamps.get(key)?.path !== texture.path) looseStamps.set(key, { path: texture.path, stamp })
  }

  return {
    initial: current,
    async read<T>(names: readonly string[], reader: StoredTextureReader<T>) {
      const { stored, palette } = await current
      const results = new Map<string, T | TextureFailure>()

      async function readFile(path: string, textures: readonly StoredTexture[]): Promise<void> {
        try {
          await withGameFile(path, async (file) => {
            for (const texture of textures) {
              noteStamp(texture, file.stamp)
              const result = await reader(file, texture, palette).catch((error: unknown) =>
                createTextureFailure(texture, error),
              )
              results.set(getTextureKey(texture.name), result)
            }
          })
        } catch (error) {
          const stamp = await readGameFileStamp(path)
          for (const texture of textures) {
            noteStamp(texture, stamp)
            results.set(getTextureKey(texture.name), createTextureFailure(texture, error))
          }
        }
      }

      const requested = [...new Set(names.map(getTextureKey))].flatMap((key) => stored.get(key) ?? [])
      const byFile = Map.groupBy(requested, ({ path }) => path)
      await Promise.all(byFile.entries().map(([path, textures]) => readFile(path, textures)))
      return names.map(
        (name) =>
          results.get(getTextureKey(name)) ?? { kind: 'missing', message: `There is no texture named ${name}.` },
      )
    },
    setWatching: disk.setWatching,
  }
}
