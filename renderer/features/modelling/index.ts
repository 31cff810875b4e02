import type { Feature } from '../feature.ts'
import { ARRANGE_COMMANDS } from './arrange-commands.ts'
import { BRUSH_COMMANDS } from './brush-commands.ts'
import { DraftStatus } from './draft-status.tsx'
import { TOOL_COMMANDS } from './tool-commands.ts'
import { TOOL_OPTIONS } from './tool-options.tsx'
import './modelling.css'

export const MODELLING_FEATURE = {
  commands: { ...ARRANGE_COMMANDS, ...BRUSH_COMMANDS, ...TOOL_COMMANDS },
  toolOptions: TOOL_OPTIONS,
  StatusItem: DraftStatus,
} satisfies Feature
