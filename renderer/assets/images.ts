import { useEffect, useState } from 'react'
import type { TextureImage } from '#shared/base/texture-image.ts'
import { IMAGE_BATCH_LIMIT, type TextureFailure } from '#shared/games/asset-catalogue.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getPlaceholderKind } from '#shared/games/tool-textures.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { useSession } from '../editor/sessions.ts'
import { host } from '../platform/host.ts'
import { reportRejection } from '../platform/notices.ts'
import { createBatchQueue, type RequestOptions } from './batch-queue.ts'
import { getCatalogueStore, recordTextureFailure, waitForCatalogue } from './catalogue.ts'
import { recordTextureSize } from './sizes.ts'
import { readStarterTexture } from './starter.ts'
import { notifyTextureListeners, useTextureVersion } from './texture-versions.ts'
import { drawToolImage } from './tool-images.ts'

/** The texels as they are stored: no colour profile, and no colour lost where alpha is 0. */
export const RAW_BITMAP_OPTIONS: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }

/** A pending frame may still draw the image that the hook last returned. */
const CLOSE_DELAY_MS = 1000

type DecodeResult = ImageBitmap | TextureFailure

const decodePng = (bytes: Uint8Array): Promise<ImageBitmap> =>
  createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), RAW_BITMAP_OPTIONS)

async function decodeImage(key: string, result: TextureImage | TextureFailure): Promise<DecodeResult> {
  if ('message' in result) return result
  try {
    if (result.kind === 'png') return await decodePng(result.bytes)
    const texels = new ImageData(new Uint8ClampedArray(result.bytes), result.width, result.height)
    // An alpha of 254 tells the lit view that a texel is fullbright, and looks opaque everywhere else.
    result.fullbrightMask?.forEach((isFullbright, texel) => (texels.data[texel * 4 + 3]! -= isFullbright))
    return await createImageBitmap(texels, RAW_BITMAP_OPTIONS)
  } catch {
    return { kind: 'failed', message: `Could not read ${key}: its image is damaged.` }
  }
}

const getImageQueue = defineSessionValue((session) =>
  createBatchQueue<DecodeResult | null>(session, {
    batchSize: IMAGE_BATCH_LIMIT,
    waitUntilReady: () => waitForCatalogue(session),
    async read(keys) {
      const listed = keys.filter((key) => getCatalogueStore(session).getState().byKey.has(key))
      const results = listed.length ? await host.readTextures(session.id, listed) : []
      return Promise.all(
        keys.map(async (key) => {
          if (listed.includes(key)) return decodeImage(key, results[listed.indexOf(key)]!)
          const bytes = await readStarterTexture(key)
          return bytes && decodePng(bytes)
        }),
      )
    },
    discard: (image) => image instanceof ImageBitmap && image.close(),
    record(results) {
      for (const [key, image] of results) {
        if (image instanceof ImageBitmap) recordTextureSize(session, key, { width: image.width, height: image.height })
        else if (image?.kind === 'failed') recordTextureFailure(session, key, image.message)
      }
      notifyTextureListeners(session)
    },
  }),
)

/** The image of the texture with this `getTextureKey`, which the caller must close; `null` if there is none. */
export async function loadImage(
  session: MapSession,
  key: string,
  options: RequestOptions,
): Promise<ImageBitmap | null> {
  const tool = getPlaceholderKind(session.getState().doc, key)
  const image = tool ? drawToolImage(tool, key) : await getImageQueue(session)(key, options)
  return image instanceof ImageBitmap ? image : null
}

/** The image at full size; `null` while it loads, or if there is none. The hook closes it. */
export function useTextureImage(name: string): ImageBitmap | null {
  const session = useSession()
  const key = getTextureKey(name)
  const version = useTextureVersion(key)
  const [loaded, setLoaded] = useState<{ mapId: string; key: string; image: ImageBitmap | null } | null>(null)
  useEffect(() => {
    const controller = new AbortController()
    const { signal } = controller
    reportRejection(
      loadImage(session, key, { signal, isUrgent: true }).then((image) =>
        signal.aborted ? image?.close() : setLoaded({ mapId: session.id, key, image }),
      ),
    )
    return () => controller.abort()
  }, [session, key, version])
  useEffect(() => () => void setTimeout(() => loaded?.image?.close(), CLOSE_DELAY_MS), [loaded])
  return loaded?.key === key && loaded.mapId === session.id ? loaded.image : null
}
