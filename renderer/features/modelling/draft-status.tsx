import { PencilLine } from 'lucide-react'
import type { ReactNode } from 'react'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { activateTool } from '../../tools/active-tool.ts'

/** One button for each draft whose tool is not the active one. */
export function DraftStatus(): ReactNode {
  const session = useSession()
  return useSessionStore(getToolStore, (state) => state.inactiveDrafts).map(({ kind }) => (
    <button
      key={kind}
      className="status-warning"
      title={`Return to the ${kind} tool, where Enter confirms the draft and Esc discards it`}
      onClick={() => activateTool(session, kind)}
    >
      <PencilLine aria-hidden /> Unconfirmed {kind}
    </button>
  ))
}
