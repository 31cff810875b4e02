import { SHAPES } from '#shared/geometry/shape.ts'
import type { CommandId } from './registry.ts'

/** What other editors, and other people, call things. */
const COMMAND_ALIASES: readonly (readonly [ids: RegExp, names: string[]])[] = [
  [/^brush\.subtract/, ['carve']],
  [/duplicate|series/, ['clone', 'array']],
  [/flip/, ['mirror']],
  [/^turn\.|transform|^slide\.turn/, ['rotate']],
  [/^lineUp/, ['align']],
  [/^tool\.shape/, ['block', ...Object.values(SHAPES).map(({ label }) => label)]],
  [/^tool\.push/, ['extrude']],
  [/preferences/, ['settings', 'options', 'theme', 'colours', 'autosave', 'field of view']],
  [/shortcuts/, ['shortcuts', 'keymap']],
]

export const getCommandAliases = (id: CommandId): string[] => COMMAND_ALIASES.find(([ids]) => ids.test(id))?.[1] ?? []
