import type { Feature } from '../feature.ts'
import { LEAK_COMMANDS } from './commands.ts'
import { activateLeakSearch } from './leak-search.ts'
import { LeakStatus } from './leak-status.tsx'
import './leaks.css'

export const LEAKS_FEATURE = {
  commands: LEAK_COMMANDS,
  activate: activateLeakSearch,
  StatusItem: LeakStatus,
} satisfies Feature
