import { difference } from 'es-toolkit'
import { useState, type ComponentProps, type ReactNode, type SubmitEvent } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { isWorldspawn, type Entity } from '#shared/document/entity.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { replaceInBulk, setInBulk } from '#shared/edit/entities/bulk.ts'
import { countLockViolations, skipLockedItems } from '../../editor/batch-edit.ts'
import { tryDispatchEdit } from '../../editor/dispatch.ts'
import { useSession } from '../../editor/sessions.ts'
import { ignoreRepeatClicks, isRepeatClick } from '../../ui/repeat-click.ts'
import { Select } from '../../ui/select.tsx'

interface BulkEditResult {
  readonly text: string
  readonly isError: boolean
  readonly hasLockViolations: boolean
}

const PlainInput = (props: ComponentProps<'input'>): ReactNode => (
  <input spellCheck={false} autoComplete="off" {...props} />
)

/** Sets a key, or replaces text, in all that the report lists, as one undo step. */
export function BulkEditForm({ entities }: { entities: readonly Entity[] }): ReactNode {
  const session = useSession()
  const [kind, setKind] = useState<'set' | 'replace'>('set')
  const [status, setStatus] = useState<BulkEditResult | null>(null)
  const [formElement, setFormElement] = useState<HTMLFormElement | null>(null)

  async function applyEdit(skipLocked: boolean): Promise<void> {
    const fields = Object.fromEntries(new FormData(formElement!)) as Record<'key' | 'find' | 'value', string>
    const [key, find, value] = [fields.key.trim(), fields.find, fields.value]
    let [totalCount, changedCount, hasLockViolations] = [0, 0, false]
    const result = await tryDispatchEdit(session, (state) => {
      const { doc, selection } = state
      const listed = entities.flatMap(({ id }) => doc.entities.get(id) ?? [])
      function createEdit(targets: readonly Entity[]): EditResult {
        const skipped = difference(listed, targets)
        const plan =
          kind === 'set'
            ? setInBulk(doc, selection, targets, key, value)
            : replaceInBulk(doc, selection, targets, { key, find, replacement: value }, skipped)
        changedCount = plan.count
        return plan.result
      }
      const fullEdit = createEdit(listed)
      totalCount = changedCount
      hasLockViolations = !skipLocked && countLockViolations(state, fullEdit) > 0
      if (!skipLocked) return fullEdit
      // `setInBulk` changes worldspawn if it is the only target, which skipping the others must not cause.
      const items = kind === 'set' ? listed.filter((entity) => !isWorldspawn(entity)) : listed
      return skipLockedItems(state, { items, getObjectId: ({ id }) => id, createEdit })
    })
    if ('error' in result) return setStatus({ text: result.error, isError: true, hasLockViolations })
    const note = skipLocked ? ` Skipped ${totalCount - changedCount} because of locks.` : ''
    const text = `Changed ${formatCount(changedCount, 'entity', 'entities')}.${note}`
    setStatus({ text, isError: false, hasLockViolations })
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault()
    void applyEdit(false)
  }

  return (
    <form
      ref={setFormElement}
      className="bulk-edit"
      aria-label="Edit all listed"
      onSubmit={handleSubmit}
      onInput={() => setStatus(null)}
    >
      <Select
        label="Edit"
        value={kind}
        options={[
          ['set', 'Set a key'],
          ['replace', 'Replace text'],
        ]}
        onChange={setKind}
      />
      <PlainInput name="key" aria-label="Key to change" placeholder={kind === 'set' ? 'Key' : 'In any text key'} />
      {kind === 'replace' && <PlainInput name="find" aria-label="Text to replace" placeholder="Text" />}
      <PlainInput name="value" aria-label="New value" placeholder={kind === 'set' ? 'Value' : 'Replacement'} />
      <button
        className="button"
        disabled={entities.length === 0}
        onClick={(event) => isRepeatClick(event) && event.preventDefault()}
      >
        Apply to {entities.length}
      </button>
      <div className="bulk-edit-result">
        <small className={status?.isError ? 'refusal' : undefined} aria-live="polite">
          {status?.text}
        </small>
        {status?.hasLockViolations && (
          <button type="button" className="button" onClick={ignoreRepeatClicks(() => void applyEdit(true))}>
            Skip Locked
          </button>
        )}
      </div>
    </form>
  )
}
