import { Armchair } from 'lucide-react'
import { defineCommands } from '../../commands/command.ts'
import { createDockCommand } from '../../commands/workspace-commands.ts'
import type { Feature } from '../feature.ts'
import { ModelBrowser } from './model-browser.tsx'
import './models.css'

export const MODELS_FEATURE = {
  commands: defineCommands({ 'dock.models': createDockCommand('Models', Armchair, 'models') }),
  panels: { models: { title: 'Models', Panel: ModelBrowser } },
} satisfies Feature
