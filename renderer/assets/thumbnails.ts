import { LRUCache } from 'lru-cache'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { loadImage } from './images.ts'
import { getTextureVersion } from './texture-versions.ts'

const MAX_DIMENSION = 256
const CACHE_BYTES = 64 * 2 ** 20

/** Shared by all maps, so that `CACHE_BYTES` limits the whole window. */
const cache = new LRUCache<string, { readonly version: number; readonly image: ImageBitmap }>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ image }) => image.width * image.height * 4,
  dispose: ({ image }) => image.close(),
})

/** The prefix of a map's cache keys. Its entries are evicted when it closes. */
const getKeyPrefix = defineSessionValue((session) => {
  const prefix = `${session.id} `
  session.disposables.defer(() => {
    const ownKeys = [...cache.keys()].filter((key) => key.startsWith(prefix))
    for (const key of ownKeys) cache.delete(key)
  })
  return prefix
})

async function downscaleImage(image: ImageBitmap): Promise<ImageBitmap> {
  const scale = MAX_DIMENSION / Math.max(image.width, image.height)
  if (scale >= 1) return image
  const [resizeWidth, resizeHeight] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)]
  return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: 'medium' }).finally(() => image.close())
}

/**
 * Calls `show` with a small image of the texture, synchronously if it is cached, or with `null` if it has none. The
 * image is valid during that call only. Abort `signal` when the texture's version changes.
 */
export async function withThumbnail(
  session: MapSession,
  key: string,
  signal: AbortSignal,
  show: (image: ImageBitmap | null) => void,
): Promise<void> {
  if (session.disposables.disposed) return
  const cacheKey = getKeyPrefix(session) + key
  const version = getTextureVersion(session, key)
  const entry = cache.get(cacheKey)
  if (entry?.version === version) return show(entry.image)
  const fullImage = await loadImage(session, key, { signal, isUrgent: true })
  const image = fullImage && (await downscaleImage(fullImage))
  if (session.disposables.disposed) return image?.close()
  if (!signal.aborted) show(image)
  if (image) cache.set(cacheKey, { version, image })
}
