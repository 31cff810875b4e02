import type { Feature } from '../feature.ts'
import { COMPILE_COMMANDS } from './commands.ts'
import { CompilePanel } from './compile-panel.tsx'
import { watchCompile } from './compile-subscription.ts'
import { CordonStatus } from './cordon-status.tsx'
import './compile.css'

export const COMPILE_FEATURE = {
  commands: COMPILE_COMMANDS,
  activate: watchCompile,
  panels: { compile: { title: 'Compile', Panel: CompilePanel } },
  StatusItem: CordonStatus,
} satisfies Feature
