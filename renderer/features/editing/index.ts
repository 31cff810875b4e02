import type { Feature } from '../feature.ts'
import { EDIT_COMMANDS } from './commands.ts'
import { HistoryPanel } from './history-panel.tsx'
import './history.css'

export const EDITING_FEATURE = {
  commands: EDIT_COMMANDS,
  panels: { history: { title: 'History', Panel: HistoryPanel } },
} satisfies Feature
