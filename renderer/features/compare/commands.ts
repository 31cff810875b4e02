import { ChevronDown, ChevronUp, FileDiff, GitCompare, History, Undo2, CircleStop } from 'lucide-react'
import { createCondition, defineCommands } from '../../commands/command.ts'
import { runCommand } from '../../commands/registry.ts'
import { createDockCommand } from '../../commands/workspace-commands.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { hasMap } from '../../editor/sessions.ts'
import { goToNextChange, revertSelected } from './actions.ts'
import { compareWithChosenFile, compareWithSaved } from './baselines.ts'
import { getCompareStore, showChangesPanel, stopComparison } from './comparison.ts'

const hasFile = createCondition('Save the map first.', (session) => getFileStore(session).getState().file !== null)
const hasChanges = createCondition('No changes are listed. Choose a map under File › Compare.', (session) =>
  Boolean(getCompareStore(session).getState().shown?.changes.length),
)

export const COMPARE_COMMANDS = defineCommands({
  'compare.saved': {
    title: 'Compare with the Saved File',
    icon: GitCompare,
    enabled: hasFile,
    run(session) {
      showChangesPanel()
      return compareWithSaved(session)
    },
  },
  'compare.backup': {
    title: 'Compare with an Earlier Save…',
    icon: History,
    enabled: hasFile,
    run: (): void => runCommand('file.earlierSaves'),
  },
  'compare.file': { title: 'Compare with Another File…', icon: FileDiff, enabled: hasMap, run: compareWithChosenFile },
  'compare.next': {
    title: 'Next Change',
    icon: ChevronDown,
    enabled: hasChanges,
    run: (session) => goToNextChange(session, 1),
  },
  'compare.previous': {
    title: 'Previous Change',
    icon: ChevronUp,
    enabled: hasChanges,
    run: (session) => goToNextChange(session, -1),
  },
  'compare.revert': { title: 'Revert Selected Changes', icon: Undo2, enabled: hasChanges, run: revertSelected },
  'compare.stop': {
    title: 'Stop Comparing',
    icon: CircleStop,
    enabled: (session) => getCompareStore(session).getState().shown !== null,
    run: stopComparison,
  },
  'dock.changes': createDockCommand('Changes', GitCompare, 'changes'),
})
