import { useEffect } from 'react'
import { waitFor } from '#shared/base/run-task.ts'
import { toTask, type MaybeTask } from '#shared/base/task.ts'
import type { TextureSize } from '#shared/base/texture-image.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { readPngSize } from '#shared/formats/images/image-size.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { SIZE_BATCH_LIMIT } from '#shared/protocol/asset-api.ts'
import { CANCELLED_EDIT, defineSessionValue, type MapSession, type Operation } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import type { MissingSizeError, SizeLookup } from '#shared/texturing/texture-size.ts'
import { useSession, watchActive } from '../editor/sessions.ts'
import { awaitDialog } from '../platform/dialogs.ts'
import { host } from '../platform/host.ts'
import { reportRejection, showNotice } from '../platform/notices.ts'
import { createGlobalStore } from '../platform/stores.ts'
import { createBatchQueue } from './batch-queue.ts'
import { getCatalogueStore, waitForCatalogue } from './catalogue.ts'
import { readStarterTexture } from './starter.ts'
import { TextureSizeDialog, type TextureSizeProps } from './texture-size-dialog.tsx'
import { getTextureVersion, notifyTextureListeners, useTextureState, useTextureVersion } from './texture-versions.ts'

/** By `getTextureKey`. The size is `null` where there is no image to measure. */
const getMeasuredSizes = defineSessionValue(
  () => new Map<string, { readonly version: number; readonly size: TextureSize | null }>(),
)

/** The sizes that the user typed, by `getManualKey`. They apply to all maps of a game, and outlive a reload. */
const useManualSizes = createGlobalStore<ReadonlyMap<string, TextureSize>>(new Map())

const getManualKey = (session: MapSession, key: string): string => `${session.getState().doc.game} ${key}`

export const watchManualSizes = (session: MapSession): Disposable =>
  watchActive(
    session,
    () => [useManualSizes.getState(), session.getState().doc.game],
    () => notifyTextureListeners(session),
  )

/** `undefined` until it has been measured. */
function getImageSize(session: MapSession, key: string): TextureSize | null | undefined {
  const entry = getMeasuredSizes(session).get(key)
  const listed = getCatalogueStore(session).getState().byKey.get(key)?.size
  return listed ?? (entry?.version === getTextureVersion(session, key) ? entry.size : undefined)
}

/** The size of the real image, else the one that the user typed. Never that of a placeholder or a generated tool image. */
export function getTextureSize(session: MapSession, name: string): TextureSize | undefined {
  const key = getTextureKey(name)
  const size = getImageSize(session, key)
  const { byKey, isOpening } = getCatalogueStore(session).getState()
  const isPending = size === undefined && (isOpening || byKey.has(key))
  return size ?? (isPending ? undefined : useManualSizes.getState().get(getManualKey(session, key)))
}

export function recordTextureSize(session: MapSession, key: string, size: TextureSize | null): void {
  if (!getImageSize(session, key))
    getMeasuredSizes(session).set(key, { version: getTextureVersion(session, key), size })
}

const getSizeQueue = defineSessionValue((session) =>
  createBatchQueue<TextureSize | null>(session, {
    batchSize: SIZE_BATCH_LIMIT,
    waitUntilReady: () => waitForCatalogue(session),
    async read(keys) {
      const listed = keys.filter((key) => getCatalogueStore(session).getState().byKey.has(key))
      const sizes = listed.length ? await host.textureSizes(session.id, listed) : []
      return Promise.all(
        keys.map(async (key) => {
          if (listed.includes(key)) return sizes[listed.indexOf(key)]!
          const bytes = await readStarterTexture(key)
          return bytes && readPngSize(bytes)
        }),
      )
    },
    record(results) {
      for (const [key, size] of results) recordTextureSize(session, key, size)
      notifyTextureListeners(session)
    },
  }),
)

/** As `getTextureSize`, and measures the image if that has not been done. */
export function useTextureSize(name: string): TextureSize | undefined {
  const session = useSession()
  const key = getTextureKey(name)
  const version = useTextureVersion(key)
  useEffect(() => {
    if (getImageSize(session, key) !== undefined) return
    const controller = new AbortController()
    reportRejection(getSizeQueue(session)(key, { signal: controller.signal }))
    return () => controller.abort()
  }, [session, key, version])
  return useTextureState(() => getTextureSize(session, key))
}

/** Whether the texture's size is one that the user typed. */
export const useHasManualSize = (name: string): boolean => {
  const session = useSession()
  return useTextureState(() => Boolean(getTextureSize(session, name) && !getImageSize(session, getTextureKey(name))))
}

async function promptForSize(session: MapSession, texture: string): Promise<void> {
  const initialSize = getTextureSize(session, texture)
  const size = await awaitDialog<TextureSize, TextureSizeProps>(TextureSizeDialog, { texture, initialSize })
  if (!size) return
  useManualSizes.setState((sizes) => new Map(sizes).set(getManualKey(session, getTextureKey(texture)), size), true)
}

/** Gets the texture's size from its image or else from the user, who may decline. Aborting `signal` skips the prompt. */
export async function ensureSize(session: MapSession, texture: string, signal?: AbortSignal): Promise<void> {
  const measured = await getSizeQueue(session)(getTextureKey(texture), { signal })
  if (measured !== undefined && !getTextureSize(session, texture)) await promptForSize(session, texture)
}

/** Lets the user give or correct the size of a texture that has no image. */
export async function editManualSize(session: MapSession, texture: string): Promise<void> {
  const measured = await getSizeQueue(session)(getTextureKey(texture), {})
  if (measured) showNotice('info', `${texture} has the size of its image, ${measured.width} × ${measured.height}.`)
  else if (measured === null) await promptForSize(session, texture)
}

/** Makes an `Operation` that runs `edit` again after `ensureSize` has supplied each size that it lacks. */
export const withTextureSizes = (
  session: MapSession,
  edit: (state: MapState, getSize: SizeLookup) => MaybeTask<EditResult | MissingSizeError>,
): Operation =>
  function* (state) {
    const getSize: SizeLookup = (name) => getTextureSize(session, name)
    const controller = new AbortController()
    try {
      for (;;) {
        const result = yield* toTask<EditResult | MissingSizeError>(edit(state, getSize))
        if (!('needsSize' in result) || getSize(result.needsSize)) return result
        yield* waitFor(ensureSize(session, result.needsSize, controller.signal))
        if (!getSize(result.needsSize)) return CANCELLED_EDIT
      }
    } finally {
      controller.abort()
    }
  }
