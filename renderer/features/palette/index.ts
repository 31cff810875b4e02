import { Search } from 'lucide-react'
import { defineCommands, isAlwaysEnabled } from '../../commands/command.ts'
import { showDialog } from '../../platform/dialogs.ts'
import type { Feature } from '../feature.ts'
import { CommandPalette } from './command-palette.tsx'
import './palette.css'

const commands = defineCommands({
  'app.palette': {
    title: 'Find a Command…',
    icon: Search,
    enabled: isAlwaysEnabled,
    run: () => showDialog(CommandPalette),
  },
})

export const PALETTE_FEATURE = { commands } satisfies Feature
