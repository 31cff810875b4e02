import {
  BoxSelect,
  CircleStop,
  Columns3,
  EyeOff,
  Play,
  Scan,
  Settings2,
  SquareTerminal,
  StepBack,
  StepForward,
} from 'lucide-react'
import type { CompileProfile } from '#shared/protocol/compile-settings.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { createCondition, defineCommands, hasSelection, isAlwaysEnabled, type Command } from '../../commands/command.ts'
import { createDockCommand } from '../../commands/workspace-commands.ts'
import { hasMap } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { useApp } from '../../platform/app-state.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { CompileSetup } from './compile-setup.tsx'
import { getCompileStore, updateCompileSettings, type CompileState } from './compile-state.ts'
import {
  chooseCompilerFile,
  loadPortals,
  stepAlongPointfile,
  unloadCompilerFiles,
  unloadPortals,
} from './compiler-files.ts'
import { cordonSelection, restoreCordon } from './cordon.ts'
import { cancelCompile, runCompile } from './run-compile.ts'

const getCompileState = (session: MapSession): CompileState => getCompileStore(session).getState()
const hasPointfile = createCondition('Load a pointfile first.', (session) => getCompileState(session).walk !== null)

const createProfileCommand = (title: string, profile: CompileProfile): Command => ({
  title,
  enabled: isAlwaysEnabled,
  checked: () => useApp.getState().settings.compile.profile === profile,
  run: () => updateCompileSettings({ profile }),
})

export const COMPILE_COMMANDS = defineCommands({
  'compile.run': { title: 'Compile and Run', icon: Play, enabled: hasMap, run: runCompile },
  'compile.cancel': {
    title: 'Cancel Compile',
    icon: CircleStop,
    enabled: (session) => getCompileState(session).running !== null,
    run: (session) => cancelCompile(session),
  },
  'compile.fast': createProfileCommand('Fast Profile', 'fast'),
  'compile.final': createProfileCommand('Final Profile', 'final'),
  'compile.setUp': {
    title: 'Set Up Compilers…',
    icon: Settings2,
    enabled: isAlwaysEnabled,
    run: () => showDialog(CompileSetup),
  },
  'compile.load': { title: 'Load Pointfile or Portals…', enabled: hasMap, run: chooseCompilerFile },
  'compile.walk': {
    title: 'Walk Along Pointfile',
    icon: StepForward,
    enabled: hasPointfile,
    run: (session) => stepAlongPointfile(session, 1),
  },
  'compile.walkBack': {
    title: 'Walk Back Along Pointfile',
    icon: StepBack,
    enabled: hasPointfile,
    run: (session) => stepAlongPointfile(session, -1),
  },
  'compile.portals': {
    title: 'Show Portals',
    icon: Columns3,
    enabled: (session) => getCompileState(session).showsPortals || Boolean(getCompileState(session).result?.portals),
    checked: (session) => getCompileState(session).showsPortals,
    run: (session) =>
      getCompileState(session).showsPortals
        ? unloadPortals(session)
        : loadPortals(session, { handle: getCompileState(session).result!.portals!, name: 'The portal file' }),
  },
  'compile.unload': {
    title: 'Unload Pointfile and Portals',
    icon: EyeOff,
    enabled: (session) => hasPointfile(session) || getCompileState(session).showsPortals,
    run: unloadCompilerFiles,
  },
  'dock.compile': createDockCommand('Compile Output', SquareTerminal, 'compile'),
  'cordon.use': {
    title: 'Use Cordon',
    icon: Scan,
    enabled: hasMap,
    checked: (session) => getCompileState(session).isCordoned,
    run: (session) =>
      getCompileState(session).isCordoned
        ? getCompileStore(session).setState({ isCordoned: false })
        : restoreCordon(session),
  },
  'cordon.selection': { title: 'Cordon the Selection', icon: BoxSelect, enabled: hasSelection, run: cordonSelection },
  'cordon.edit': {
    title: 'Type the Cordon’s Corners',
    enabled: hasMap,
    run(session) {
      restoreCordon(session)
      useWorkspace.setState({ dockTab: 'compile' })
    },
  },
})
