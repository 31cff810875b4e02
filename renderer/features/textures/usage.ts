import { useMemo } from 'react'
import { watchStores } from '#shared/base/store.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import { countTextureUsage } from '#shared/queries/texture-usage.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { isActive, useSessionStore, useMap } from '../../editor/sessions.ts'
import { isTextureMissing } from './entries.ts'
import { updateUsageCounts, type TextureUsageMap } from './usage-counts.ts'

/** Counting waits this long, so that it is no part of an edit or of a map's first frame. */
const DELAY_MS = 150

/** How many faces of the map use each texture. */
export const getUsageStore = defineSessionStore((): TextureUsageMap => new Map())

export function trackTextureUsage(session: MapSession): Disposable {
  const store = getUsageStore(session)
  let countedDoc: MapDocument | null = null
  let changedIds: (readonly Id[])[] = []
  let timer: ReturnType<typeof setTimeout> | undefined

  function updateUsage(): void {
    timer = undefined
    if (!isActive(session)) return
    const { doc } = session.getState()
    const usage = countedDoc
      ? updateUsageCounts(store.getState(), countedDoc, doc, new Set(changedIds.flat()))
      : countTextureUsage(doc)
    countedDoc = doc
    changedIds = []
    store.setState(usage, true)
  }

  const stack = new DisposableStack()
  stack.use(session.subscribe(({ doc, changed }, previous) => doc !== previous.doc && changedIds.push(changed)))
  stack.use(
    watchStores(
      () => isActive(session) && [session.getState().doc],
      (isShown) => isShown && (timer ??= setTimeout(updateUsage, DELAY_MS)),
    ),
  )
  stack.defer(() => clearTimeout(timer))
  return stack
}

/** How many of the map's textures have no image, and what is wrong with the games' files. */
export function useTextureProblems(): { missing: number; problems: readonly string[] } {
  const usage = useSessionStore(getUsageStore)
  const { catalogue, byKey, isOpening, failures } = useSessionStore(getCatalogueStore)
  const game = useMap(({ doc }) => doc.game)
  return useMemo(
    () => ({
      missing: isOpening ? 0 : [...usage.keys()].filter((name) => isTextureMissing(game, name, byKey)).length,
      problems: [...catalogue.problems, ...failures.values()],
    }),
    [game, usage, catalogue, byKey, isOpening, failures],
  )
}
