import { Eye, EyeOff, Focus, Gamepad2, Group, Layers, LayersPlus, Lock, LockOpen, Ungroup } from 'lucide-react'
import { formatCount } from '#shared/base/text-format.ts'
import { getGroupTree, hasGroups } from '#shared/document/group-tree.ts'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import { groupObjects, ungroupObjects } from '#shared/edit/groups/operations.ts'
import { FILTER_IDS, type FilterId } from '#shared/queries/filters.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { createCondition, defineCommands, hasObjects, hasSelection, type Command } from '../../commands/command.ts'
import { createToggleCommand } from '../../commands/workspace-commands.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { hasMap } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { getGroupScope } from '../../tools/tool-context.ts'
import {
  clearFlagOnAll,
  createLayer,
  exitGroup,
  getGroupById,
  getSelectedGroups,
  getSelectedIds,
  isolateObjects,
  moveSelectionToGroup,
  revealGroup,
  setFilters,
  setObjectsFlag,
  startGroupRename,
  toggleFilter,
} from './actions.ts'

const getOverrides = (session: MapSession): MapState['visibility']['overrides'] =>
  session.getState().visibility.overrides

const FILTER_TITLES: Readonly<Record<FilterId, string>> = {
  entities: 'Hide Entities',
  lights: 'Hide Lights',
  props: 'Hide Props',
  pickups: 'Hide Pickups',
  logic: 'Hide Logic',
  triggers: 'Hide Triggers',
  clip: 'Hide Clip',
  sky: 'Hide Sky',
  detail: 'Hide Detail',
  nodraw: 'Hide NODRAW',
  hint: 'Hide Hint',
  unsealing: 'Show Only What Seals',
  undrawn: 'Game View',
}

const FILTER_COMMANDS = Object.fromEntries(
  FILTER_IDS.map((id): [string, Command] => [
    `filter.${id}`,
    {
      title: FILTER_TITLES[id],
      ...(id === 'undrawn' && { icon: Gamepad2 }),
      enabled: hasMap,
      checked: (session) => getOverrides(session).filters.has(id),
      run: (session) => toggleFilter(session, id),
    },
  ]),
) as Record<`filter.${FilterId}`, Command>

const mayHaveSelectedGroup = createCondition(
  'Select a group first.',
  (session) => hasObjects(session) && getGroupTree(session.getState().doc).children.size > 0,
)

const createGroupCommand = (title: string, run: (session: MapSession, id: number) => void): Command => ({
  title,
  enabled: mayHaveSelectedGroup,
  run(session) {
    const [group, other] = getSelectedGroups(session)
    if (group && !other) run(session, group.id)
    else showNotice('info', 'Select one group first.')
  },
})

async function groupSelection(session: MapSession): Promise<void> {
  const result = await dispatchEdit(session, (state) => groupObjects(state.doc, state.selection, getGroupScope(state)))
  if ('error' in result) return
  const [group] = getSelectedGroups(session)
  if (group) revealGroup(session, group.id)
  // Nothing in the views shows it.
  showNotice('info', `Grouped ${formatCount(result.selection.objects.size, 'object')}.`)
}

export const GROUP_COMMANDS = defineCommands({
  'group.make': { title: 'Group', icon: Group, enabled: hasObjects, run: groupSelection },
  'group.dissolve': {
    title: 'Ungroup',
    icon: Ungroup,
    enabled: mayHaveSelectedGroup,
    run: (session) =>
      dispatchEdit(session, (state) => ungroupObjects(state.doc, state.selection, getGroupScope(state))),
  },
  'group.rename': createGroupCommand('Rename Group', startGroupRename),
  'group.enter': createGroupCommand('Enter Group', (session, openGroup) =>
    session.setScope({ openGroup, selection: EMPTY_SELECTION }),
  ),
  'group.leave': { title: 'Leave Group', enabled: (session) => session.getState().openGroup !== null, run: exitGroup },
  'group.ignore': createToggleCommand('Ignore Groups', Ungroup, 'ignoreGroups'),
  'layer.new': { title: 'New Layer', icon: LayersPlus, enabled: hasMap, run: (session) => createLayer(session, false) },
  'layer.fromSelection': {
    title: 'New Layer from Selection',
    icon: Layers,
    enabled: hasObjects,
    run: (session) => createLayer(session, true),
  },
  'layer.move': {
    title: 'Move Selection to Current Layer',
    enabled: (session) => hasObjects(session) && hasGroups(session.getState().doc),
    run: (session) => moveSelectionToGroup(session, getGroupById(session, session.getState().currentLayer)!),
  },
  'layer.outliner': {
    title: 'Outliner',
    enabled: hasMap,
    run: () => useWorkspace.setState({ inspectorTab: 'outliner' }),
  },
  'hide.selection': {
    title: 'Hide Selection',
    icon: EyeOff,
    enabled: hasSelection,
    run: (session) => setObjectsFlag(session, getSelectedIds(session), 'hidden', true),
  },
  'hide.isolate': {
    title: 'Isolate Selection',
    icon: Focus,
    enabled: (session) => hasSelection(session) || getOverrides(session).hiddenByIsolation !== null,
    checked: (session) => getOverrides(session).hiddenByIsolation !== null,
    run: (session) =>
      getOverrides(session).hiddenByIsolation
        ? session.updateOverrides(() => ({ hiddenByIsolation: null }))
        : isolateObjects(session, getSelectedIds(session)),
  },
  'hide.none': {
    title: 'Show All',
    icon: Eye,
    enabled: (session) =>
      session.getState().visibility.hidden.size > 0 || getOverrides(session).hiddenByIsolation !== null,
    run: (session) => clearFlagOnAll(session, 'hidden'),
  },
  'hide.lock': {
    title: 'Lock Selection',
    icon: Lock,
    enabled: hasSelection,
    run: (session) => setObjectsFlag(session, getSelectedIds(session), 'locked', true),
  },
  'hide.unlock': {
    title: 'Unlock All',
    icon: LockOpen,
    enabled: (session) => session.getState().visibility.locked.size > 0,
    run: (session) => clearFlagOnAll(session, 'locked'),
  },
  ...FILTER_COMMANDS,
  'filter.none': {
    title: 'Clear Filters',
    enabled: (session) => getOverrides(session).filters.size > 0,
    run: (session) => setFilters(session, new Set()),
  },
})
