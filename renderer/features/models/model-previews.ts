import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { DEFAULT_VARIANT, type ModelMesh, type SkinImage } from '#shared/formats/models/model.ts'
import type { EntityFiles } from '#shared/games/asset-catalogue.ts'
import type { Box } from '#shared/geometry/box.ts'
import { computeModelBox } from '#shared/queries/model-geometry.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getEntityFileStore } from '../../assets/entity-files.ts'
import { loadModel, loadSkinBitmap } from '../../assets/entity-models.ts'
import { getErrorMessage } from '../../platform/notices.ts'
import { renderThumbnail } from './render-thumbnail.ts'

/** In pixels. The page scales it down, which smooths its edges. */
export const THUMBNAIL_SIZE = 144
const MAX_CACHED_PREVIEWS = 300

export type ModelPreview = { readonly image: ImageData; readonly box: Box } | { readonly error: string }

const previewsByListing = new WeakMap<EntityFiles, LRUCache<string, ModelPreview>>()
const limitLoads = pLimit(3)

const getPreviewCache = (session: MapSession): LRUCache<string, ModelPreview> =>
  previewsByListing.getOrInsertComputed(
    getEntityFileStore(session).getState(),
    () => new LRUCache({ max: MAX_CACHED_PREVIEWS }),
  )

async function loadSkinImage(session: MapSession, { skin }: ModelMesh): Promise<SkinImage | null> {
  if (typeof skin !== 'string') return skin
  const bitmap = await loadSkinBitmap(session, skin)
  if (!bitmap) return null
  const [width, height] = [THUMBNAIL_SIZE, THUMBNAIL_SIZE]
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.drawImage(bitmap, 0, 0, width, height)
  bitmap.close()
  return { width, height, bytes: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) }
}

async function createPreview(session: MapSession, path: string): Promise<ModelPreview> {
  const model = await loadModel(session, path, DEFAULT_VARIANT)
  if (!model) return { error: 'the file is missing' }
  const skins = await Promise.all(model.meshes.map((mesh) => loadSkinImage(session, mesh)))
  const image = new ImageData(renderThumbnail(model, skins, THUMBNAIL_SIZE), THUMBNAIL_SIZE)
  return { image, box: computeModelBox(model.positions) }
}

export const getCachedPreview = (session: MapSession, path: string): ModelPreview | undefined =>
  getPreviewCache(session).get(path)

/** Resolves to `undefined` if `signal` is aborted before the load starts. */
export const loadPreview = (
  session: MapSession,
  path: string,
  signal: AbortSignal,
): Promise<ModelPreview | undefined> =>
  limitLoads(async () => {
    if (signal.aborted) return undefined
    const cache = getPreviewCache(session)
    const preview =
      cache.get(path) ??
      (await createPreview(session, path).catch((error: unknown) => ({ error: getErrorMessage(error) })))
    cache.set(path, preview)
    return preview
  })
