import type { ReactNode } from 'react'
import { dismissDialog } from '../platform/dialogs.ts'

interface DialogButtonsProps {
  readonly onCancel?: () => void
  /** The buttons before Cancel. */
  readonly children?: ReactNode
}

export function DialogButtons({ onCancel = dismissDialog, children }: DialogButtonsProps): ReactNode {
  return (
    <div className="dialog-buttons">
      {children}
      <button type="button" className="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  )
}
