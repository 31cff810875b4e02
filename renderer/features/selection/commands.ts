import { toTask, type MaybeTask } from '#shared/base/task.ts'
import { getClassname } from '#shared/document/entity.ts'
import {
  EMPTY_SELECTION,
  getAllObjectIds,
  isSelectionEmpty,
  selectObjects,
  type Selection,
} from '#shared/document/selection.ts'
import { getKeyOwners } from '#shared/edit/entities/keys.ts'
import { getCommonFaceValues } from '#shared/edit/faces/face-fields.ts'
import {
  invertSelection,
  selectByClass,
  selectByTexture,
  selectInside,
  selectTouching,
} from '#shared/queries/select.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import {
  defineCommands,
  hasObjects,
  hasSelection,
  type Command,
  type CommandCondition,
} from '../../commands/command.ts'
import { setSelection } from '../../editor/dispatch.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { getCursorOrCentre } from '../../editor/views.ts'
import { showNotice } from '../../platform/notices.ts'
import { activateTool, applyToolResult } from '../../tools/active-tool.ts'
import { cycleSelection } from '../../tools/click-object.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import type { ToolContext } from '../../tools/tool.ts'
import { createVertexDraft, getAllHandles } from '../../tools/vertex-tool.ts'
import { exitGroup } from '../groups/actions.ts'

/** A search that finds nothing leaves the selection as it is. */
const createQueryCommand = (
  title: string,
  enabled: CommandCondition,
  find: (context: ToolContext) => MaybeTask<Selection>,
): Command => ({
  title,
  enabled,
  run: (session) =>
    session.query(
      () => toTask(find(getToolContext(session))),
      title,
      (found) => (isSelectionEmpty(found) ? showNotice('info', 'Nothing was found.') : setSelection(session, found)),
    ),
})

/** In the vertex tool, all handles of the selected brushes. */
function selectAll(session: MapSession): void {
  const context = getToolContext(session)
  if (context.tool !== 'vertex' || !hasObjects(session))
    return setSelection(session, selectObjects(getAllObjectIds(context.doc).filter(context.isSelectable)))
  applyToolResult(session, {
    draft: createVertexDraft(getAllHandles(context, context.handleKind).map(({ position }) => position)),
  })
}

/** One step at a time: the tool's draft, a tool that works on the selection, special handles, the selection, the open group, any tool. */
function escapeOneLevel(session: MapSession): void {
  const store = getToolStore(session)
  const { draft, tool, handleMode } = store.getState()
  if (draft && tool !== 'connect') store.setState({ draft: null })
  else if (['clip', 'vertex', 'entity', 'connect', 'path', 'ruler', 'player'].includes(tool))
    activateTool(session, 'select')
  else if (tool === 'select' && handleMode !== 'move') store.setState({ handleMode: 'move' })
  else if (hasSelection(session)) setSelection(session, EMPTY_SELECTION)
  else if (session.getState().openGroup !== null) exitGroup(session)
  else activateTool(session, 'select')
}

export const SELECT_COMMANDS = defineCommands({
  'select.all': { title: 'Select All', enabled: hasMap, run: selectAll },
  'select.none': {
    title: 'Select None',
    enabled: hasSelection,
    run: (session) => setSelection(session, EMPTY_SELECTION),
  },
  'select.back': { title: 'Cancel or Deselect', enabled: hasMap, run: escapeOneLevel },
  'select.invert': {
    title: 'Invert Selection',
    enabled: hasMap,
    run(session) {
      const { doc, selection, isSelectable } = getToolContext(session)
      setSelection(session, invertSelection(doc, selection, isSelectable))
    },
  },
  'select.behind': {
    title: 'Select Next under the Cursor',
    enabled: hasMap,
    run: (session) => applyToolResult(session, cycleSelection(getToolContext(session), getCursorOrCentre(session), 1)),
  },
  'select.touching': createQueryCommand('Select Touching', hasObjects, ({ doc, selection, index }) =>
    selectTouching.asTask(doc, selection, index),
  ),
  'select.inside': createQueryCommand('Select Inside', hasObjects, ({ doc, selection, index }) =>
    selectInside.asTask(doc, selection, index),
  ),
  'select.byTexture': createQueryCommand('Select Brushes by Texture', hasMap, ({ doc, selection, texture }) =>
    selectByTexture(doc, getCommonFaceValues(doc, selection)?.texture ?? texture),
  ),
  'select.byClass': createQueryCommand('Select Same Class', hasSelection, ({ doc, selection }) => {
    const classNames = new Set(getKeyOwners(doc, selection).map(getClassname))
    return selectObjects(classNames.values().flatMap((name) => selectByClass(doc, name).objects))
  }),
  'select.invalid': {
    title: 'Select Brushes without a Volume',
    enabled: (session) => session.getState().space.invalidBrushes.size > 0,
    run: (session) => setSelection(session, selectObjects(session.getState().space.invalidBrushes)),
  },
})
