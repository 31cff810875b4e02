import type { LeakResult } from '#shared/features/leaks/flood.ts'
import type { UnreadInclude } from '#shared/formats/map/includes.ts'
import { defineSessionStore } from '#shared/session/map-session.ts'

export interface LeakReport {
  /** `null` before the first search, and after one that failed or was cancelled. */
  readonly result: LeakResult | null
  /** The `$include` files that `result` does not cover. */
  readonly unreadIncludes: readonly UnreadInclude[]
  /** Such as `light in props.map`, if the leaking entity belongs to an included file. */
  readonly includedEntity: string | null
}

interface LeakState extends LeakReport {
  /** While `pending`, `result` is that of an earlier version of the map. */
  readonly status: 'pending' | 'done' | 'failed' | 'cancelled'
  /** `auto` leaves the line out while a map is still being built in the open. */
  readonly line: 'auto' | 'shown' | 'hidden'
}

export const EMPTY_REPORT: LeakReport = { result: null, unreadIncludes: [], includedEntity: null }

export const getLeakStore = defineSessionStore((): LeakState => ({ ...EMPTY_REPORT, status: 'pending', line: 'auto' }))

export function isLeakLineVisible({ result, line }: LeakState): boolean {
  if (result?.kind !== 'leak') return false
  return line === 'auto' ? !result.isOpenAir : line === 'shown'
}
