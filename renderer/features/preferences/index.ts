import { FolderCog, Settings } from 'lucide-react'
import { defineCommands, isAlwaysEnabled, type Command } from '../../commands/command.ts'
import { showDialog } from '../../platform/dialogs.ts'
import type { Feature } from '../feature.ts'
import { persistColours } from './colours-page.tsx'
import { KeymapPrompt } from './keymap-prompt.tsx'
import { Preferences, type PreferencesPage } from './preferences.tsx'
import './preferences.css'

const createPageCommand = (page: PreferencesPage, title: string, icon?: Command['icon']): Command => ({
  title,
  icon,
  enabled: isAlwaysEnabled,
  run: () => showDialog(Preferences, { page }),
})

export const PREFERENCES_FEATURE = {
  commands: defineCommands({
    'app.preferences': createPageCommand('general', 'Preferences…', Settings),
    'app.shortcuts': createPageCommand('keys', 'Keys and Mouse…'),
    'library.games': createPageCommand('games', 'Set Up Games…', FolderCog),
  }),
  start: () => addEventListener('beforeunload', persistColours.flush),
  toolOptions: { select: KeymapPrompt },
} satisfies Feature
