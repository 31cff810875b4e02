import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react'
import { dismissDialog } from '../platform/dialogs.ts'
import { getImmediateError, type CommitResult } from '../platform/edit-queue.ts'
import { DialogButtons } from '../ui/dialog-buttons.tsx'
import { Modal } from '../ui/modal.tsx'
import { useSession } from './sessions.ts'
import { showToolPreview, type ToolPreview } from './tool-preview.ts'

interface EditDialogProps {
  readonly title: string
  /** What the views show meanwhile. While it is refused, the reason is shown and the edit cannot be made. */
  readonly preview: ToolPreview
  readonly onApply: () => CommitResult
  readonly children: ReactNode
}

/** A form for one edit. It stands aside, so that its preview can be seen. Enter applies it, also from a field. */
export function EditDialog({ title, preview, onApply, children }: EditDialogProps): ReactNode {
  const session = useSession()
  const apply = useRef<HTMLButtonElement>(null)
  const [failure, setFailure] = useState<{ error: string; preview: ToolPreview } | null>(null)
  const message = preview.isError ? preview.readout : failure?.preview === preview && failure.error
  useEffect(() => {
    showToolPreview(session, preview)
    return () => showToolPreview(session, null)
  }, [session, preview])
  const onKey = useEffectEvent(({ key, target }: KeyboardEvent) => {
    if (key !== 'Enter' || !(target instanceof HTMLInputElement)) return
    // The field takes what was typed first, and lets go of the focus unless it refuses that.
    setTimeout(() => document.activeElement === target || apply.current?.click())
  })
  useEffect(() => {
    const abort = new AbortController()
    addEventListener('keydown', onKey, { signal: abort.signal, capture: true })
    return () => abort.abort()
  }, [])
  return (
    <Modal title={title} className="aside" isAside onDismiss={dismissDialog}>
      <div className="vector-grid">{children}</div>
      {message && (
        <p className="refusal" role="alert">
          {message}
        </p>
      )}
      <DialogButtons>
        <button
          ref={apply}
          className="button primary"
          disabled={preview.isError}
          onClick={() =>
            void getImmediateError(onApply()).then((error) =>
              error ? setFailure({ error, preview }) : dismissDialog(),
            )
          }
        >
          Apply
        </button>
      </DialogButtons>
    </Modal>
  )
}
