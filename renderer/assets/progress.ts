import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'

/** Counts the images that the map waits for. Both counts return to 0 when the last has loaded. */
export const getLoadingStore = defineSessionStore(() => ({ done: 0, total: 0 }))

export async function trackLoading(session: MapSession, loading: Promise<void>): Promise<void> {
  const { setState } = getLoadingStore(session)
  setState(({ total }) => ({ total: total + 1 }))
  try {
    await loading
  } finally {
    setState(({ done, total }) => (done + 1 === total ? { done: 0, total: 0 } : { done: done + 1 }))
  }
}
