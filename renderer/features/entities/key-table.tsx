import { Plus, X } from 'lucide-react'
import { memo, useRef, useState, type ReactNode, type SubmitEvent } from 'react'
import type { Entity } from '#shared/document/entity.ts'
import { getKeyRows, removeKey, renameKey, setKey, type KeyRow } from '#shared/edit/entities/keys.ts'
import { bindOperation, dispatchEdit, tryDispatchEdit } from '../../editor/dispatch.ts'
import { useSession } from '../../editor/sessions.ts'
import { getImmediateError } from '../../platform/edit-queue.ts'
import { ignoreRepeatClicks } from '../../ui/repeat-click.ts'
import { TextField } from '../../ui/text-field.tsx'

/** More rows than any one entity has. Only a large selection reaches it. */
export const MAX_ROWS = 300

const KeyTableRow = memo(function Row({
  name: key,
  overriddenBy,
  value,
}: Omit<KeyRow, 'key'> & { name: string }): ReactNode {
  const session = useSession()
  const row = { key, overriddenBy, value }
  const isOverridden = overriddenBy > 0
  const name = isOverridden ? `${key} (overridden)` : key
  return (
    <tr
      data-overridden={isOverridden}
      title={isOverridden ? 'A later line with the same key counts instead.' : undefined}
    >
      <td>
        <TextField
          label={`Key ${name}`}
          value={key}
          onCommit={(text) => tryDispatchEdit(session, bindOperation(renameKey, row, text))}
        />
      </td>
      <td>
        <TextField
          label={name}
          value={value}
          onCommit={(text) => tryDispatchEdit(session, bindOperation(setKey, row, text))}
        />
      </td>
      <td>
        <button
          className="icon-button"
          aria-label={`Remove ${name}`}
          title="Remove"
          onClick={ignoreRepeatClicks(() => void dispatchEdit(session, bindOperation(removeKey, row)))}
        >
          <X aria-hidden />
        </button>
      </td>
    </tr>
  )
})

export function NewKeyForm(): ReactNode {
  const session = useSession()
  const key = useRef<HTMLInputElement>(null)
  const value = useRef<HTMLInputElement>(null)
  const [error, setError] = useState<string | null>(null)

  async function addKey(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    const form = event.currentTarget
    event.preventDefault()
    const ref = { key: key.current!.value.trim(), overriddenBy: 0 }
    // Enter after the name goes on to the value.
    if (ref.key && document.activeElement === key.current && !value.current!.value) return value.current!.focus()
    const message = await getImmediateError(tryDispatchEdit(session, bindOperation(setKey, ref, value.current!.value)))
    setError(message)
    if (message) return
    form.reset()
    ;(document.activeElement as HTMLElement).blur()
  }

  return (
    <form className="new-key" onSubmit={(event) => void addKey(event)} onInput={() => setError(null)}>
      <input ref={key} aria-label="New key" placeholder="New key" spellCheck={false} autoComplete="off" />
      <input ref={value} aria-label="New value" placeholder="Value" spellCheck={false} autoComplete="off" />
      <button className="icon-button" aria-label="Add key" title="Add key">
        <Plus aria-hidden />
      </button>
      {error && (
        <span className="refusal" role="alert">
          {error}
        </span>
      )}
    </form>
  )
}

/** Every line of the entities, as the file has it. */
export function KeyTable({ owners }: { owners: readonly Entity[] }): ReactNode {
  const rows = getKeyRows(owners)
  return (
    <>
      <table className="key-table" aria-label="Keys">
        <tbody>
          {rows.slice(0, MAX_ROWS).map(({ key, ...row }) => (
            <KeyTableRow key={`${row.overriddenBy} ${key}`} name={key} {...row} />
          ))}
        </tbody>
      </table>
      {rows.length > MAX_ROWS && <p className="empty-state">{rows.length - MAX_ROWS} more keys are not shown.</p>}
      <NewKeyForm />
    </>
  )
}
