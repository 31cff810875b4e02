import { Dialog } from '@base-ui/react/dialog'
import type { ReactNode } from 'react'

interface ModalProps {
  readonly title: string
  readonly className?: string
  /** Without it, the first control takes the focus. */
  readonly initialFocus?: Dialog.Popup.Props['initialFocus']
  /** It stands at the side, and lets the mouse reach the views. */
  readonly isAside?: boolean
  /** Esc, or a click outside. */
  readonly onDismiss: () => void
  readonly children: ReactNode
}

export function Modal({ title, className = '', initialFocus, isAside, onDismiss, children }: ModalProps): ReactNode {
  return (
    <Dialog.Root open modal={isAside ? 'trap-focus' : true} disablePointerDismissal={isAside} onOpenChange={onDismiss}>
      <Dialog.Portal>
        {!isAside && <Dialog.Backdrop className="backdrop" />}
        <Dialog.Popup className={`dialog ${className}`} initialFocus={initialFocus}>
          <Dialog.Title className="dialog-title">{title}</Dialog.Title>
          {children}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
