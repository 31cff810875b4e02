import { useRef, type ReactNode } from 'react'
import { FILTER_IDS, type FilterId } from '#shared/queries/filters.ts'
import { CommandButtons } from '../../commands/command-button.tsx'
import { runCommand, useCommand } from '../../commands/registry.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { getOutlinerStore } from './outliner-state.ts'
import { OutlinerTree } from './outliner-tree.tsx'
import { selectRows } from './row-actions.ts'
import { useRows } from './use-rows.ts'

const FILTER_LABELS: Readonly<Record<FilterId, string>> = {
  entities: 'Entities',
  lights: 'Lights',
  props: 'Props',
  pickups: 'Pickups',
  logic: 'Logic',
  triggers: 'Triggers',
  clip: 'Clip',
  sky: 'Sky',
  detail: 'Detail',
  nodraw: 'NODRAW',
  hint: 'Hint',
  unsealing: 'All that cannot seal',
  undrawn: 'Editor-only',
}

function FilterChip({ id }: { id: FilterId }): ReactNode {
  const { title, checked } = useCommand(`filter.${id}`)
  return (
    <button title={title} aria-pressed={checked} onClick={() => runCommand(`filter.${id}`)}>
      {FILTER_LABELS[id]}
    </button>
  )
}

export function Outliner(): ReactNode {
  const session = useSession()
  const query = useSessionStore(getOutlinerStore, (state) => state.query)
  const rows = useRows()
  const panel = useRef<HTMLDivElement>(null)
  return (
    <div className="outliner" ref={panel}>
      <input
        aria-label="Search the outliner"
        placeholder="Search names, classes and textures"
        spellCheck={false}
        autoComplete="off"
        value={query}
        onChange={(event) => getOutlinerStore(session).setState({ query: event.target.value, active: null })}
        onKeyDown={(event) => {
          if (event.key === 'Escape') getOutlinerStore(session).setState({ query: '' })
          else if (event.key === 'Enter' && query.trim())
            selectRows(
              session,
              rows.filter(({ isMatch }) => isMatch),
            )
          else if (event.key !== 'ArrowDown') return
          event.preventDefault()
          panel.current?.querySelector<HTMLElement>('[role=tree]')?.focus()
        }}
      />
      <div role="toolbar" aria-label="Organise">
        <CommandButtons ids={['layer.new', 'layer.fromSelection', 'group.make', 'group.dissolve']} />
        <CommandButtons ids={['hide.selection', 'hide.isolate', 'hide.none', 'hide.lock', 'hide.unlock']} />
      </div>
      <OutlinerTree rows={rows} />
      <fieldset className="filter-chips" aria-label="Filters">
        <span>Hide</span>
        {FILTER_IDS.map((id) => (
          <FilterChip key={id} id={id} />
        ))}
      </fieldset>
    </div>
  )
}
