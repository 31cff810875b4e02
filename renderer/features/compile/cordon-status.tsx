import { Scan } from 'lucide-react'
import type { ReactNode } from 'react'
import { runCommand } from '../../commands/registry.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { getCompileStore } from './compile-state.ts'

export function CordonStatus(): ReactNode {
  const isCordoned = useSessionStore(getCompileStore, (state) => state.isCordoned)
  return (
    isCordoned && (
      <button
        className="status-warning"
        title="A compile takes only what is in the box"
        onClick={() => runCommand('cordon.edit')}
      >
        <Scan aria-hidden /> Cordon
      </button>
    )
  )
}
