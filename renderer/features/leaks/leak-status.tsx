import { Droplet, ShieldCheck, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { describeUnreadInclude } from '#shared/formats/map/includes.ts'
import { runCommand } from '../../commands/registry.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { scheduleLeakSearch } from './leak-search.ts'
import { getLeakStore } from './leak-state.ts'

function LeakResultLabel(): ReactNode {
  const session = useSession()
  const { result, status, unreadIncludes, includedEntity } = useSessionStore(getLeakStore)
  if (unreadIncludes.length > 0) {
    const title = unreadIncludes.map(describeUnreadInclude).join('\n')
    return (
      <span className="status-warning" title={title}>
        <TriangleAlert aria-hidden /> Leak check incomplete
      </span>
    )
  }
  switch (result?.kind ?? status) {
    case 'leak':
      return (
        <button className="status-warning" title="Go to the leak" onClick={() => runCommand('leak.gap')}>
          <Droplet aria-hidden /> Leaking{includedEntity && `: ${includedEntity}`}
        </button>
      )
    case 'sealed':
      return (
        <span title="No entity can reach the void">
          <ShieldCheck aria-hidden /> Sealed
        </span>
      )
    case 'unoccupied':
      return <span title="Leaks are looked for from the entities. Place one in a room.">No entity inside</span>
    case 'pending':
      return <span>Checking…</span>
    case 'cancelled':
      return (
        <button
          title="The search for leaks was cancelled. Click to search again."
          onClick={() => scheduleLeakSearch(session)}
        >
          Not checked
        </button>
      )
    default:
      return <span title="The search for leaks ended with an error. Compile to find out.">Not checked</span>
  }
}

export function LeakStatus(): ReactNode {
  const isPending = useSessionStore(getLeakStore, ({ status }) => status === 'pending')
  return (
    <span className="leak-status" data-testid="leak" aria-busy={isPending}>
      <LeakResultLabel />
    </span>
  )
}
