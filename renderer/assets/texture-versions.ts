import { useStore } from 'zustand'
import { toDisposable } from '#shared/base/store.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { useSession } from '../editor/sessions.ts'

/** Notifies when any image or size has arrived or changed. */
const getVersionStore = defineSessionStore(() => ({ base: 0, latest: 0, byKey: new Map<string, number>() }))

export const subscribeToTextures = (session: MapSession, listener: () => void): Disposable =>
  toDisposable(getVersionStore(session).subscribe(() => listener()))

export const notifyTextureListeners = (session: MapSession): void => getVersionStore(session).setState({})

/** Returns the result of `read` for the active map, and runs it again when an image or size arrives or changes. */
export function useTextureState<Value>(read: (session: MapSession) => Value): Value {
  const session = useSession()
  return useStore(getVersionStore(session), () => read(session))
}

/** Data that was read under another version of this `getTextureKey` is stale. Versions are per map. */
export function getTextureVersion(session: MapSession, key: string): number {
  const { base, byKey } = getVersionStore(session).getState()
  return byKey.get(key) ?? base
}

export const useTextureVersion = (key: string): number => useTextureState((session) => getTextureVersion(session, key))

export function invalidateTextures(session: MapSession, keys: readonly string[] | 'all'): void {
  getVersionStore(session).setState(({ latest: previous, byKey }) => {
    const latest = previous + 1
    if (keys === 'all') return { latest, base: latest, byKey: new Map() }
    return { latest, byKey: new Map([...byKey, ...keys.map((key) => [key, latest] as const)]) }
  })
}
