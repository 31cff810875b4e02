import type { LucideIcon } from 'lucide-react'
import { isSelectionEmpty } from '#shared/document/selection.ts'
import type { MapSession } from '#shared/session/map-session.ts'

/** Whether a command can run. With `advice`, its key says what to do when it cannot. */
export type CommandCondition = ((session: MapSession) => boolean) & { readonly advice?: string }

export const createCondition = (advice: string, isMet: (session: MapSession) => boolean): CommandCondition =>
  Object.assign((session: MapSession) => isMet(session), { advice })

/**
 * An action that menus, buttons, the palette and keys offer. Each function gets the active session. Controls evaluate
 * `subject`, `enabled` and `checked` again when a store that those read has changed.
 */
export interface Command {
  readonly title: string
  /** What the title applies to now, as in "Undo Move". */
  readonly subject?: (session: MapSession) => string | undefined
  readonly icon?: LucideIcon
  readonly enabled: CommandCondition
  /** What the command acts on. Commands may share a key if these differ, and one that has any precedes one with none. */
  readonly needs?: 'objects' | 'faces' | 'draft'
  /** For a command that is a toggle or one of a choice. */
  readonly checked?: (session: MapSession) => boolean
  /** `argument` is the text of a paste event, or the handle of a recent file. */
  readonly run: (session: MapSession, argument?: string) => Promise<unknown> | void
}

/** Types a feature's table of commands, keeping its ids. */
export const defineCommands = <Id extends string>(commands: Record<Id, Command>): Record<Id, Command> => commands

export const isAlwaysEnabled = (): boolean => true
export const hasObjects = createCondition(
  'Select objects first.',
  (session) => session.getState().selection.objects.size > 0,
)
export const hasSelection = createCondition(
  'Select something first.',
  (session) => !isSelectionEmpty(session.getState().selection),
)
export const hasFaces = createCondition(
  'Select faces first: Shift+click one in the 3D view, or take the face tool.',
  (session) => session.getState().selection.faces.size > 0,
)
