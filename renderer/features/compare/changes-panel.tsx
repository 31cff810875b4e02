import { useMemo, type ReactNode } from 'react'
import type { ObjectChange } from '#shared/features/diff/changes.ts'
import { summarizeChanges } from '#shared/features/diff/describe.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { CommandButtons } from '../../commands/command-button.tsx'
import { runCommand, useCommand, type CommandId } from '../../commands/registry.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { getVisibleChanges } from './actions.ts'
import { ChangeList, KIND_ICONS } from './change-list.tsx'
import { getCompareStore } from './comparison.ts'

const KINDS = ['added', 'removed', 'changed'] as const
const START_COMMANDS = ['compare.saved', 'compare.backup', 'compare.file'] as const

function StartButton({ id }: { id: CommandId }): ReactNode {
  const { title, enabled } = useCommand(id)
  return (
    <button className="button" disabled={!enabled} onClick={() => runCommand(id)}>
      {title}
    </button>
  )
}

function toggleKind(session: MapSession, kind: ObjectChange['kind']): void {
  getCompareStore(session).setState(({ hidden }) => ({
    hidden: hidden.includes(kind) ? hidden.filter((one) => one !== kind) : [...hidden, kind],
  }))
}

export function ChangesPanel(): ReactNode {
  const session = useSession()
  const shown = useSessionStore(getCompareStore, (state) => state.shown)
  const hidden = useSessionStore(getCompareStore, (state) => state.hidden)
  const listed = useMemo(() => getVisibleChanges({ shown, hidden }), [shown, hidden])
  if (!shown) {
    return (
      <div className="changes-start">
        <p className="empty-state">
          See what changed in this map, in the views and in a list, and take back any of it.
        </p>
        <div>
          {START_COMMANDS.map((id) => (
            <StartButton key={id} id={id} />
          ))}
        </div>
      </div>
    )
  }
  const counts = summarizeChanges(shown.changes)
  return (
    <div className="changes">
      <div className="changes-bar" role="toolbar" aria-label="Comparison">
        {KINDS.map((kind) => {
          const Icon = KIND_ICONS[kind]
          return (
            <button
              key={kind}
              className="text-button"
              data-kind={kind}
              aria-pressed={!hidden.includes(kind)}
              title={`List what was ${kind}`}
              onClick={() => toggleKind(session, kind)}
            >
              <Icon aria-hidden /> {counts[kind].toLocaleString()} {kind}
            </button>
          )
        })}
        <span title={shown.name}>Compared with {shown.name}</span>
        <CommandButtons ids={['compare.previous', 'compare.next', 'compare.revert']} />
        <CommandButtons ids={[...START_COMMANDS, 'compare.stop']} />
      </div>
      {listed.length > 0 ? (
        <ChangeList maps={shown.maps} changes={listed} />
      ) : (
        <p className="empty-state">
          {shown.changes.length
            ? 'These kinds of change are switched off. Click a count to list them.'
            : 'No differences. Edits show here as you make them.'}
        </p>
      )}
    </div>
  )
}
