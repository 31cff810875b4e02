import { useMemo, type ReactNode } from 'react'
import { useSessionStore } from '../../editor/sessions.ts'
import { getLeakStore } from '../leaks/leak-state.ts'
import { ProblemList } from './problem-list.tsx'
import { getProblemStore } from './problem-state.ts'

function LimitUsageList(): ReactNode {
  const budget = useSessionStore(getProblemStore, (state) => state.budget)
  return (
    <section className="budget" aria-label="Budget">
      {budget.map(({ title, used, limit }) => (
        <div key={title}>
          <span>{title}</span>
          <small>
            {used.toLocaleString('en')}
            {limit !== null && ` of ${limit.toLocaleString('en')}`}
          </small>
          {limit !== null && (
            <meter aria-label={title} value={used} max={limit} low={limit * 0.8} high={limit * 0.95} optimum={0} />
          )}
        </div>
      ))}
    </section>
  )
}

export function ProblemsPanel(): ReactNode {
  const checked = useSessionStore(getProblemStore, (state) => state.findings)
  const lightHints = useSessionStore(getProblemStore, (state) => state.lightHints)
  const findings = useMemo(() => [...checked, ...lightHints], [checked, lightHints])
  const isWaiting = useSessionStore(getProblemStore, (state) => state.isStale && state.budget.length === 0)
  const emptyMessage = useSessionStore(getLeakStore, (state) => state.result?.kind === 'leak')
    ? 'No problems, but the map leaks. The status bar leads to the leak.'
    : 'No problems. Any that an edit makes show here.'
  return (
    <div className="problems">
      {findings.length ? (
        <ProblemList kinds={findings} />
      ) : (
        <p className="empty-state">{isWaiting ? 'Checking…' : emptyMessage}</p>
      )}
      <LimitUsageList />
    </div>
  )
}
