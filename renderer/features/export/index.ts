import type { Feature } from '../feature.ts'
import { EXPORT_COMMANDS } from './commands.ts'
import './export.css'

export const EXPORT_FEATURE = { commands: EXPORT_COMMANDS } satisfies Feature
