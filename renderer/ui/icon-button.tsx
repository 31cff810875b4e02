import { Tooltip } from '@base-ui/react/tooltip'
import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface IconButtonProps {
  readonly icon: LucideIcon
  /** Its accessible name and its tooltip. */
  readonly title: string
  readonly shortcut?: string
  readonly pressed?: boolean
  readonly disabled?: boolean
  readonly className?: string
  readonly side?: 'bottom' | 'right'
  readonly onClick: () => void
}

export function IconButton({
  icon: Icon,
  title,
  shortcut,
  pressed,
  disabled,
  className = '',
  side = 'bottom',
  onClick,
}: IconButtonProps): ReactNode {
  return (
    <Tooltip.Root disableHoverablePopup>
      <Tooltip.Trigger
        className={`icon-button ${className}`}
        aria-label={title}
        aria-pressed={pressed}
        aria-disabled={disabled}
        onClick={disabled ? undefined : onClick}
      >
        <Icon aria-hidden />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Positioner side={side} sideOffset={6} className="floating">
          <Tooltip.Popup className="tooltip">
            {title} {shortcut && <kbd>{shortcut}</kbd>}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}
