import type { ReactNode } from 'react'
import { CommandButtons } from '../../commands/command-button.tsx'
import { runCommand } from '../../commands/registry.ts'
import { useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'

export function LinkOptions(): ReactNode {
  return <CommandButtons ids={['links.all', 'links.connected', 'links.selection', 'links.none']} withTitles />
}

export function EntityOptions(): ReactNode {
  const entityClass = useSessionStore(getToolStore, (state) => state.entityClass)
  return (
    <>
      <div className="button-group">
        <button className="text-button" title="Choose another class" onClick={() => runCommand('entity.browse')}>
          Placing {entityClass}
        </button>
      </div>
      <CommandButtons ids={['entity.make', 'entity.add', 'entity.toWorld']} />
      <CommandButtons ids={['entity.world', 'entity.report']} />
    </>
  )
}
