import type { Id } from '#shared/document/id-table.ts'
import type { BudgetLine } from '#shared/features/problems/budget.ts'
import type { ProblemGroup } from '#shared/features/problems/problem-index.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'

interface ProblemState {
  /** Worst first. While `isStale`, a problem's object may be gone. */
  readonly findings: readonly ProblemGroup[]
  /** From the lit view's last complete bake. An edit drops those of its objects. */
  readonly lightHints: readonly ProblemGroup[]
  readonly budget: readonly BudgetLine[]
  readonly isStale: boolean
}

export const NO_PROBLEMS: ProblemState = { findings: [], lightHints: [], budget: [], isStale: false }

export const getProblemStore = defineSessionStore(() => NO_PROBLEMS)

export function dropLightHints(session: MapSession, changedIds: readonly Id[]): void {
  const store = getProblemStore(session)
  const { lightHints } = store.getState()
  if (lightHints.length === 0) return
  const ids = new Set<Id | null>(changedIds)
  const groups = lightHints.map((group) => ({
    ...group,
    problems: new Map(group.problems.entries().filter(([, { object }]) => !ids.has(object))),
  }))
  store.setState({ lightHints: groups.filter(({ problems }) => problems.size > 0) })
}
