import type { Feature } from '../feature.ts'
import { SELECT_COMMANDS } from './commands.ts'

export const SELECTION_FEATURE = { commands: SELECT_COMMANDS } satisfies Feature
