import { getActiveSession } from '../editor/sessions.ts'
import { enqueueInput } from '../platform/edit-queue.ts'
import { reportRejection } from '../platform/notices.ts'
import { useTracked } from '../platform/stores.ts'
import type { Command } from './command.ts'

/** Has a property for each command. `app/features.ts` declares them, so that this directory imports no feature. */
export interface CommandTable {}

export type CommandId = keyof CommandTable

/** The one table behind menus, toolbar, palette and keys. `app/features.ts` fills it before anything is shown. */
export const COMMANDS = {} as Record<CommandId, Command>

export const listCommandIds = (): CommandId[] => Object.keys(COMMANDS) as CommandId[]

export const isCommandEnabled = (id: CommandId): boolean => COMMANDS[id].enabled(getActiveSession())

export const isCommandChecked = (id: CommandId): boolean | undefined => COMMANDS[id].checked?.(getActiveSession())

export const getCommandTitle = (id: CommandId): string =>
  [COMMANDS[id].title, COMMANDS[id].subject?.(getActiveSession())].filter(Boolean).join(' ')

/** Runs the command after any work in progress, on the map that is active then. */
export function runCommand(id: CommandId, argument?: string): void {
  enqueueInput(() => isCommandEnabled(id) && reportRejection(COMMANDS[id].run(getActiveSession(), argument)))
}

export function useCommand(id: CommandId): { title: string; enabled: boolean; checked: boolean | undefined } {
  return {
    title: useTracked(() => getCommandTitle(id)),
    enabled: useTracked(() => isCommandEnabled(id)),
    checked: useTracked(() => isCommandChecked(id)),
  }
}
