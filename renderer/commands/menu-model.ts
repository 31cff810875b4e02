import type { MenuModel } from '#shared/protocol/host-api.ts'
import { useApp } from '../platform/app-state.ts'
import {
  COMMANDS,
  getCommandTitle,
  isCommandChecked,
  isCommandEnabled,
  listCommandIds,
  runCommand,
  type CommandId,
} from './registry.ts'
import { getShortcutLabel } from './shortcut-label.ts'

export interface MenuLayout {
  readonly title: string
  /** `null` is a separator, and `prefix*` stands for every command whose id has that prefix. */
  readonly items: readonly (CommandId | `${string}*` | MenuLayout | 'recent' | null)[]
}

export const expandCommandIds = (pattern: CommandId | `${string}*`): CommandId[] =>
  pattern.endsWith('*') ? listCommandIds().filter((id) => id.startsWith(pattern.slice(0, -1))) : [pattern as CommandId]

function buildRecentMenu(): MenuModel {
  const files = useApp.getState().recent.map(({ handle, name, directory }) => ({
    command: `file.open:${handle}`,
    title: name,
    shortcut: directory,
    enabled: true,
  }))
  return { title: 'Open Recent', items: files.length ? files : [{ command: '', title: 'No maps yet', enabled: false }] }
}

/** Evaluates the commands of `layout` for the active map. */
export function buildMenuModel({ title, items }: MenuLayout): MenuModel {
  return {
    title,
    items: items.flatMap((item): MenuModel['items'] => {
      if (item === null) return [null]
      if (typeof item === 'object') return [buildMenuModel(item)]
      if (item === 'recent') return [buildRecentMenu()]
      return expandCommandIds(item).map((id) => ({
        command: id,
        title: getCommandTitle(id),
        shortcut: getShortcutLabel(id),
        enabled: isCommandEnabled(id),
        checked: isCommandChecked(id),
      }))
    }),
  }
}

/** `command` is a command's id, with `:argument` after it if it takes one. */
export function runMenuItem(command: string): void {
  const [id, argument] = command.split(':')
  if (id! in COMMANDS) runCommand(id as CommandId, argument)
}
