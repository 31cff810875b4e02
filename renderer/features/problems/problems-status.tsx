import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import type { Severity } from '#shared/games/limits.ts'
import { runCommand } from '../../commands/registry.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { getProblemStore } from './problem-state.ts'
import { SEVERITY_ICONS } from './severity-icons.ts'

function useProblemCount(countedSeverity: Severity): number {
  return useSessionStore(getProblemStore, ({ findings }) =>
    findings.reduce((sum, { severity, problems }) => sum + (severity === countedSeverity ? problems.size : 0), 0),
  )
}

export function ProblemsStatus(): ReactNode {
  const counts = { error: useProblemCount('error'), warning: useProblemCount('warning') }
  const isStale = useSessionStore(getProblemStore, (state) => state.isStale)
  const title = `${formatCount(counts.error, 'error')}, ${formatCount(counts.warning, 'warning')}`
  return (
    <button
      className="problems-status"
      data-testid="problems"
      aria-busy={isStale}
      title={title}
      onClick={() => runCommand('dock.problems')}
    >
      {(['error', 'warning'] as const).map((severity) => {
        const Icon = SEVERITY_ICONS[severity]
        return (
          <span key={severity} data-severity={counts[severity] ? severity : undefined}>
            <Icon aria-hidden />
            <span aria-hidden>{counts[severity]}</span>
            <span className="unseen">{formatCount(counts[severity], severity)}</span>
          </span>
        )
      })}
    </button>
  )
}
