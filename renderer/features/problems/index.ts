import { ListChecks } from 'lucide-react'
import { createDockCommand } from '../../commands/workspace-commands.ts'
import type { Feature } from '../feature.ts'
import { watchProblems } from './problem-subscription.ts'
import { ProblemsPanel } from './problems-panel.tsx'
import { ProblemsStatus } from './problems-status.tsx'
import './problems.css'

export const PROBLEMS_FEATURE = {
  commands: { 'dock.problems': createDockCommand('Problems', ListChecks, 'problems') },
  activate: watchProblems,
  panels: { problems: { title: 'Problems', Panel: ProblemsPanel } },
  StatusItem: ProblemsStatus,
} satisfies Feature
