import { HELP_COMMANDS } from './commands.ts'
import type { Feature } from '../feature.ts'

export const HELP_FEATURE = { commands: HELP_COMMANDS } satisfies Feature
