import { useState, type ReactNode, type SubmitEvent } from 'react'
import { resolveGoToTarget } from '#shared/queries/go-to.ts'
import { goToObjects, goToPoint } from '../../editor/go-to.ts'
import { getEntityObjectIds } from '../../editor/selection-queries.ts'
import { useSession } from '../../editor/sessions.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { DialogButtons } from '../../ui/dialog-buttons.tsx'
import { Modal } from '../../ui/modal.tsx'

export function GoToDialog(): ReactNode {
  const session = useSession()
  const [text, setText] = useState('')
  const [error, setError] = useState<string | null>(null)

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault()
    const { doc } = session.getState()
    const target = resolveGoToTarget(doc, text)
    if ('error' in target) return setError(target.error)
    dismissDialog()
    if ('point' in target) goToPoint(session, target.point)
    else
      goToObjects(
        session,
        target.ids.flatMap((id) => (doc.brushes.get(id) ? id : getEntityObjectIds(doc, id))),
      )
  }

  return (
    <Modal title="Go To" onDismiss={dismissDialog}>
      <form className="one-field" onSubmit={handleSubmit} onInput={() => setError(null)}>
        <input
          aria-label="Place"
          placeholder="0 128 -64, or Entity 0, Brush 12, or a name"
          spellCheck={false}
          autoComplete="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {error ? (
          <p className="refusal" role="alert">
            {error}
          </p>
        ) : (
          <small>A whole line from a compiler or the game’s console will do.</small>
        )}
        <DialogButtons>
          <button className="button primary">Go</button>
        </DialogButtons>
      </form>
    </Modal>
  )
}
