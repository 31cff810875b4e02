import { Boxes, PackagePlus } from 'lucide-react'
import { defineCommands, hasObjects } from '../../commands/command.ts'
import { createDockCommand } from '../../commands/workspace-commands.ts'
import { showDialog } from '../../platform/dialogs.ts'
import type { Feature } from '../feature.ts'
import { PrefabsPanel } from './prefabs-panel.tsx'
import { SavePrefabDialog } from './save-prefab.tsx'
import './prefabs.css'

export const PREFABS_FEATURE = {
  commands: defineCommands({
    'prefab.save': {
      title: 'Save as Prefab…',
      icon: PackagePlus,
      enabled: hasObjects,
      run: () => showDialog(SavePrefabDialog),
    },
    'dock.prefabs': createDockCommand('Prefabs', Boxes, 'prefabs'),
  }),
  panels: { prefabs: { title: 'Prefabs', Panel: PrefabsPanel } },
} satisfies Feature
