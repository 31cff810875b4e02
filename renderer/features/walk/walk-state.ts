import type { Vec3 } from '#shared/geometry/vec3.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'

interface WalkState {
  /** The walk in progress. Disposing it returns to editing. */
  readonly activeWalk: Disposable | null
  /** The player's origin, in whole units. */
  readonly position: Vec3 | null
}

export const getWalkStore = defineSessionStore((): WalkState => ({ activeWalk: null, position: null }))

export const isWalking = (session: MapSession): boolean => getWalkStore(session).getState().activeWalk !== null

export const stopWalk = (session: MapSession): void => getWalkStore(session).getState().activeWalk?.[Symbol.dispose]()
