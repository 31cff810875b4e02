import { BookOpen } from 'lucide-react'
import { defineCommands, isAlwaysEnabled, type Command } from '../../commands/command.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { LazyManual } from './lazy-manual.tsx'
import { navigateManual } from './manual-state.ts'

const showManual = (): void => showDialog(LazyManual)

const createManualCommand = (title: string, path: string): Command => ({
  title,
  enabled: isAlwaysEnabled,
  run() {
    navigateManual({ path, heading: '' })
    showManual()
  },
})

export const HELP_COMMANDS = defineCommands({
  'app.manual': { title: 'Manual', icon: BookOpen, enabled: isAlwaysEnabled, run: showManual },
  'help.firstMap': createManualCommand('Your First Map', 'docs/first-map.md'),
  'help.switching': createManualCommand('Coming from Another Editor', 'docs/switching.md'),
  'help.changes': createManualCommand('What’s New', 'CHANGELOG.md'),
  'help.about': createManualCommand('About Brushfire', 'README.md'),
})
