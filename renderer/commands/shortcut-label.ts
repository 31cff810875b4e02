import { useApp } from '../platform/app-state.ts'
import { getKeyBindings } from './bindings.ts'
import type { CommandId } from './registry.ts'
import { MACOS_RESERVED_SHORTCUTS } from './shortcut.ts'

/** As this platform writes it. */
export const formatShortcut = (shortcut: string): string =>
  useApp.getState().platform === 'macos'
    ? shortcut
        .replace('Ctrl+', MACOS_RESERVED_SHORTCUTS.has(shortcut) ? '⌃' : '⌘')
        .replace('Alt+', '⌥')
        .replace('Shift+', '⇧')
    : shortcut

export function getShortcutLabel(id: CommandId): string | undefined {
  const shortcut = getKeyBindings(useApp.getState().settings)[id]?.[0]
  return shortcut && formatShortcut(shortcut)
}
