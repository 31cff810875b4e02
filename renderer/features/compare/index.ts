import type { Feature } from '../feature.ts'
import { ChangesPanel } from './changes-panel.tsx'
import { COMPARE_COMMANDS } from './commands.ts'
import { watchComparison } from './comparison-subscription.ts'
import './compare.css'

export const COMPARE_FEATURE = {
  commands: COMPARE_COMMANDS,
  activate: watchComparison,
  panels: { changes: { title: 'Changes', Panel: ChangesPanel } },
} satisfies Feature
