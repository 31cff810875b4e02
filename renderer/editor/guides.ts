import type { Vec3 } from '#shared/geometry/vec3.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'

/** Lines in the world that are no part of the map. They show in all views, and through walls. */
export interface Guide {
  readonly tone: 'leak' | 'portal' | 'cordon' | 'added' | 'removed' | 'changed' | 'camera'
  /** Each runs through its points in order. */
  readonly lines: readonly (readonly Vec3[])[]
  /** Drawn thick, with arrowheads. */
  readonly isDirected?: boolean
  /** Left out of the 3D view. */
  readonly is2DOnly?: boolean
}

type GuideSource = 'leak' | 'pointfile' | 'portals' | 'cordon' | 'changes' | 'walk'

export const getGuideStore = defineSessionStore((): Readonly<Partial<Record<GuideSource, readonly Guide[]>>> => ({}))

/** Replaces all that `source` showed before. */
export function showGuides(session: MapSession, source: GuideSource, guides: readonly Guide[]): void {
  const store = getGuideStore(session)
  if (guides.length || store.getState()[source]?.length) store.setState({ [source]: guides })
}
