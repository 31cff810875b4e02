import { isEqual } from 'es-toolkit'
import pLimit from 'p-limit'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { Hotspot, Hotspots } from '#shared/texturing/hotspots.ts'
import { host } from '../../platform/host.ts'
import { reportRejection } from '../../platform/notices.ts'
import { createGlobalStore } from '../../platform/stores.ts'

const NO_HOTSPOTS: readonly Hotspot[] = []

export const useHotspots = createGlobalStore<Hotspots>({})

export async function loadHotspots(): Promise<void> {
  useHotspots.setState(await host.loadHotspots(), true)
}

export function getHotspots(texture: string): readonly Hotspot[] {
  const all = useHotspots.getState()
  return Object.hasOwn(all, getTextureKey(texture)) ? all[getTextureKey(texture)]! : NO_HOTSPOTS
}

const replaceHotspots = (all: Hotspots, texture: string, hotspots: readonly Hotspot[]): Hotspots =>
  Object.fromEntries(
    Object.entries({ ...all, [getTextureKey(texture)]: [...hotspots] }).filter(([, list]) => list.length),
  )

const limitSaves = pLimit(1)

function storeHotspots(texture: string, hotspots: readonly Hotspot[]): void {
  useHotspots.setState((all) => replaceHotspots(all, texture, hotspots), true)
  // Another window may have marked other textures since this one read the file.
  const save = async (): Promise<void> => {
    const stored = await host.loadHotspots().catch(useHotspots.getState)
    await host.saveHotspots(replaceHotspots(stored, texture, hotspots))
  }
  reportRejection(limitSaves(save))
}

type HotspotHistory = Record<'undo' | 'redo', (readonly Hotspot[])[]>

/** By `getTextureKey`. Hotspots belong to no map, so they are no part of a map's history. */
const histories = new Map<string, HotspotHistory>()

const getHistory = (texture: string): HotspotHistory =>
  histories.getOrInsert(getTextureKey(texture), { undo: [], redo: [] })

/** Replaces the hotspots of `texture`, as one undo step. */
export function setHotspots(texture: string, hotspots: readonly Hotspot[]): void {
  if (isEqual(hotspots, getHotspots(texture))) return
  const history = getHistory(texture)
  history.undo.push(getHotspots(texture))
  history.redo = []
  storeHotspots(texture, hotspots)
}

export function navigateHotspotHistory(texture: string, direction: keyof HotspotHistory): void {
  const history = getHistory(texture)
  const hotspots = history[direction].pop()
  if (!hotspots) return
  history[direction === 'undo' ? 'redo' : 'undo'].push(getHotspots(texture))
  storeHotspots(texture, hotspots)
}
