import type { ShardReport } from '#shared/features/lighting/baker-types.ts'
import { LIGHT_HINT_TITLES, mergeHints } from '#shared/features/lighting/hints.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getProblemStore } from '../problems/problem-state.ts'

/** Replaces the baker's hints in the Problems panel. */
export function showLightHints(session: MapSession, reports: readonly ShardReport[]): void {
  const lightHints = Array.from(
    Map.groupBy(mergeHints(reports), ({ kind }) => kind),
    ([kind, hints]) => ({
      check: { id: kind, title: LIGHT_HINT_TITLES[kind], severity: 'hint' as const },
      severity: 'hint' as const,
      problems: new Map(hints.entries()),
    }),
  )
  getProblemStore(session).setState({ lightHints })
}
