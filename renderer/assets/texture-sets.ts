import pLimit from 'p-limit'
import type { GameId } from '#shared/games/game.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { TextureSet, TextureSets } from '#shared/texturing/texture-sets.ts'
import { getToolStore } from '../editor/tool-state.ts'
import { host } from '../platform/host.ts'
import { reportRejection } from '../platform/notices.ts'
import { createGlobalStore } from '../platform/stores.ts'

const NO_SETS: readonly TextureSet[] = []

const textureSetStore = createGlobalStore<TextureSets>({})

export async function loadTextureSets(): Promise<void> {
  textureSetStore.setState(await host.loadTextureSets(), true)
}

/** The sets of the map's game. */
export const getTextureSets = (session: MapSession): readonly TextureSet[] =>
  textureSetStore.getState()[session.getState().doc.game] ?? NO_SETS

/** The set that new brushes get, if any. */
export function getCurrentTextureSet(session: MapSession): TextureSet | undefined {
  const { textureSetName, drawsWithTextureSet } = getToolStore(session).getState()
  return drawsWithTextureSet ? getTextureSets(session).find(({ name }) => name === textureSetName) : undefined
}

const limitSaves = pLimit(1)

/** Replaces the set named `oldName` by `set`, or adds `set` if there is none. A `set` of `null` deletes it. */
export function storeTextureSet(game: GameId, oldName: string, set: TextureSet | null): void {
  function replaceSet(all: TextureSets): TextureSets {
    const others = (all[game] ?? []).filter(({ name }) => name !== oldName && name !== set?.name)
    const sets = set ? [...others, set] : others
    return { ...all, [game]: sets.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })) }
  }
  textureSetStore.setState(replaceSet, true)
  // Another window may have changed other sets since this one read the file.
  const save = async (): Promise<void> =>
    host.saveTextureSets(replaceSet(await host.loadTextureSets().catch(textureSetStore.getState)))
  reportRejection(limitSaves(save))
}
