import { useState, type ReactNode } from 'react'
import { useSession } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { getErrorMessage, showNotice } from '../../platform/notices.ts'
import { DialogButtons } from '../../ui/dialog-buttons.tsx'
import { Modal } from '../../ui/modal.tsx'
import { saveSelectionAsPrefab } from './prefabs.ts'

export function SavePrefabDialog(): ReactNode {
  const session = useSession()
  const [typed, setTyped] = useState('')
  const [refusal, setRefusal] = useState<string | null>(null)
  const [taken, setTaken] = useState<string | null>(null)
  const name = typed
    .trim()
    .replaceAll('\\', '/')
    .replace(/\.map$/i, '')

  async function save(overwrite: boolean): Promise<void> {
    if (
      /[:*?"<>|]/.test(name) ||
      name.split('/').length > 4 ||
      name.split('/').some((part) => /^(?:\.|$)/.test(part))
    ) {
      return setRefusal('Give it a name that a file can have, in three folders at most.')
    }
    if ((await saveSelectionAsPrefab(session, `${name}.map`, overwrite)) === 'exists') return setTaken(name)
    dismissDialog()
    useWorkspace.setState({ dockTab: 'prefabs' })
    showNotice('info', `Saved the prefab ${name}`)
  }

  const attempt = (overwrite: boolean): void =>
    void save(overwrite).catch((error: unknown) => setRefusal(getErrorMessage(error)))
  const message = refusal ?? (taken === name ? `There is a prefab named ${name} already.` : null)
  return (
    <Modal title="Save as Prefab" onDismiss={dismissDialog}>
      <form
        className="one-field"
        onInput={() => setRefusal(null)}
        onSubmit={(event) => {
          event.preventDefault()
          attempt(false)
        }}
      >
        <input
          aria-label="Prefab name"
          placeholder="Name"
          spellCheck={false}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {message ? (
          <p className="refusal" role="alert">
            {message}
          </p>
        ) : (
          <small>A slash makes a folder, as in doors/sliding.</small>
        )}
        <DialogButtons>
          <button className="button primary">Save</button>
          {taken === name && (
            <button type="button" className="button" onClick={() => attempt(true)}>
              Replace
            </button>
          )}
        </DialogButtons>
      </form>
    </Modal>
  )
}
