import type { ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { useStore } from 'zustand'
import { dismissDialog, useDialogs } from '../platform/dialogs.ts'
import { editQueue } from '../platform/edit-queue.ts'
import { showUnexpectedError } from '../platform/notices.ts'
import { DialogButtons } from '../ui/dialog-buttons.tsx'

/** Not a `Modal`, whose mounting would lengthen the very work that it reports on. */
function ProgressCard(): ReactNode {
  const task = useStore(editQueue.progress)
  if (!task) return null
  return (
    <div className="progress-cover">
      <div className="dialog">
        <h2 className="dialog-title">{task.title}</h2>
        <progress aria-label={task.title} value={task.progress} />
        <DialogButtons onCancel={() => editQueue.cancel()} />
      </div>
    </div>
  )
}

function handleDialogError(error: unknown): void {
  showUnexpectedError(error)
  dismissDialog()
}

export function Dialogs(): ReactNode {
  const { dialog } = useDialogs()
  if (!dialog) return <ProgressCard />
  return (
    <ErrorBoundary fallback={null} onError={handleDialogError}>
      {dialog.element}
    </ErrorBoundary>
  )
}
