import type { ReactNode } from 'react'
import { COMMANDS } from '../commands/registry.ts'
import { useSessionStore } from '../editor/sessions.ts'
import { getToolStore } from '../editor/tool-state.ts'
import { FEATURES } from './features.ts'

export function ToolOptions(): ReactNode {
  const tool = useSessionStore(getToolStore, (state) => state.tool)
  return (
    <div key={tool} className="tool-options toolbar" role="toolbar" aria-label="Tool options">
      <span className="tool-name">{COMMANDS[`tool.${tool}`].title.replace(' Tool', '')}</span>
      {FEATURES.map(({ toolOptions }) => toolOptions?.[tool]).map(
        (Options, index) => Options && <Options key={index} />,
      )}
    </div>
  )
}
