import type { ReactNode } from 'react'
import { useApp } from '../platform/app-state.ts'
import { IconButton } from '../ui/icon-button.tsx'
import { COMMANDS, runCommand, useCommand, type CommandId } from './registry.ts'
import { getShortcutLabel } from './shortcut-label.ts'

export function CommandButton({ id, side }: { id: CommandId; side?: 'right' }): ReactNode {
  const shortcut = useApp(() => getShortcutLabel(id))
  const { title, enabled, checked } = useCommand(id)
  return (
    <IconButton
      icon={COMMANDS[id].icon!}
      title={title}
      shortcut={shortcut}
      pressed={checked}
      disabled={!enabled}
      side={side}
      onClick={() => runCommand(id)}
    />
  )
}

function TitledButton({ id }: { id: CommandId }): ReactNode {
  const { title, enabled, checked } = useCommand(id)
  return (
    <button
      className="text-button"
      aria-pressed={checked}
      disabled={!enabled}
      title={getShortcutLabel(id)}
      onClick={() => runCommand(id)}
    >
      {title}
    </button>
  )
}

interface CommandButtonsProps {
  readonly ids: readonly CommandId[]
  readonly withTitles?: boolean
  readonly className?: string
}

export function CommandButtons({ ids, withTitles, className = '' }: CommandButtonsProps): ReactNode {
  const Button = withTitles ? TitledButton : CommandButton
  return (
    <div className={`button-group ${className}`}>
      {ids.map((id) => (
        <Button key={id} id={id} />
      ))}
    </div>
  )
}
