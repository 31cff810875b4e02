import { getGroupObjects } from '#shared/document/group-members.ts'
import { getSelectionUnits } from '#shared/document/group-scope.ts'
import { getGroupAncestors, getGroupTree, getLayers } from '#shared/document/group-tree.ts'
import { DEFAULT_LAYER, type Group, type GroupFlag, type GroupId } from '#shared/document/group.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { addLayer, moveToGroup, setGroupFlag } from '#shared/edit/groups/operations.ts'
import type { FilterId } from '#shared/queries/filters.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { bindOperation, dispatchEdit, setSelection } from '../../editor/dispatch.ts'
import { updateLayout } from '../../editor/layout.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { getGroupScope } from '../../tools/tool-context.ts'
import { getRowKey } from './outliner-rows.ts'
import { getOutlinerStore, setRowsExpanded } from './outliner-state.ts'

export const getGroupById = (session: MapSession, id: GroupId): Group | undefined =>
  getGroupTree(session.getState().doc).groups.get(id)

/** The selected objects, or the brushes of the selected faces. */
export function getSelectedIds(session: MapSession): Id[] {
  const { objects, faces } = session.getState().selection
  return [...objects, ...faces.keys()]
}

export function getSelectedGroups(session: MapSession): Group[] {
  const { doc, selection, openGroup } = session.getState()
  return getSelectionUnits(doc, selection.objects, { openGroup, ignoreGroups: false }).groups
}

/** Opens the parent of the open group, and selects the group that was open. */
export function exitGroup(session: MapSession): void {
  const { doc, openGroup } = session.getState()
  const { id, parent } = getGroupById(session, openGroup ?? DEFAULT_LAYER)!
  session.setScope({ openGroup: getGroupById(session, parent)!.kind === 'group' ? parent : null })
  setSelection(session, selectObjects(getGroupObjects(doc, id)))
}

/** Opens the outliner's rows down to the layer or group, and scrolls to it. */
export function revealGroup(session: MapSession, id: GroupId): void {
  const [key, ...ancestorKeys] = getGroupAncestors(getGroupTree(session.getState().doc), id).map((group) =>
    getRowKey({ kind: 'group', id: group.id }),
  )
  setRowsExpanded(session, ancestorKeys, true)
  getOutlinerStore(session).setState({ query: '', active: key })
}

/** Shows the layer or group in the outliner, with its name ready to be typed over. */
export function startGroupRename(session: MapSession, id: GroupId): void {
  revealGroup(session, id)
  getOutlinerStore(session).setState(({ active }) => ({ renaming: active }))
  useWorkspace.setState({ inspectorTab: 'outliner' })
}

export const setCurrentLayer = (session: MapSession, currentLayer: GroupId): void =>
  session.setScope({ currentLayer, openGroup: null })

export function createLayer(session: MapSession, includesSelection: boolean): void {
  let previousLayerIds = new Set<GroupId>()
  function add(state: MapState): EditResult {
    previousLayerIds = new Set(getLayers(state.doc).map(({ id }) => id))
    return addLayer(state.doc, state.selection, includesSelection ? getSelectedIds(session) : [], getGroupScope(state))
  }
  void dispatchEdit(session, add, ({ doc }) => {
    const { id } = getLayers(doc).find((layer) => !previousLayerIds.has(layer.id))!
    setCurrentLayer(session, id)
    startGroupRename(session, id)
  })
}

export const moveSelectionToGroup = (session: MapSession, target: Group): Promise<EditResult> =>
  dispatchEdit(session, (state) => moveToGroup(state.doc, state.selection, getGroupScope(state), target))

export const setGroupsFlag = (
  session: MapSession,
  groups: Iterable<Group>,
  flag: GroupFlag,
  isOn: boolean,
): Promise<EditResult> => dispatchEdit(session, bindOperation(setGroupFlag, groups, flag, isOn))

/** Hides or locks single objects, or takes that back. Showing one also brings it into an isolation. */
export function setObjectsFlag(
  session: MapSession,
  ids: readonly Id[],
  flag: 'hidden' | 'locked',
  isOn: boolean,
): void {
  const idSet = new Set(ids)
  if (isOn) return session.updateOverrides((overrides) => ({ [flag]: overrides[flag].union(idSet) }))
  session.updateOverrides((overrides) => ({
    [flag]: overrides[flag].difference(idSet),
    ...(flag === 'hidden' && { hiddenByIsolation: overrides.hiddenByIsolation?.difference(idSet) ?? null }),
  }))
  if (!idSet.isDisjointFrom(session.getState().visibility[flag])) {
    showNotice(
      'info',
      flag === 'hidden' ? 'Its layer, its group or a filter hides it.' : 'Its layer or its group locks it.',
    )
  }
}

export function isolateObjects(session: MapSession, ids: readonly Id[]): void {
  session.updateOverrides(() => ({
    hiddenByIsolation: new Set(getAllObjectIds(session.getState().doc)).difference(new Set(ids)),
  }))
}

/** Shows or unlocks every object, group and layer. */
export async function clearFlagOnAll(session: MapSession, flag: 'hidden' | 'locked'): Promise<void> {
  session.updateOverrides(() => ({ [flag]: new Set(), ...(flag === 'hidden' && { hiddenByIsolation: null }) }))
  const result = await dispatchEdit(session, ({ doc, selection }) =>
    setGroupFlag(doc, selection, getGroupTree(doc).groups.values(), flag, false),
  )
  const { size } = session.getState().visibility[flag]
  if (size && !('error' in result))
    showNotice('info', `Filters still hide ${size}. Organise › Filters › Clear Filters shows them.`)
}

export const toggleFilter = (session: MapSession, filter: FilterId): void =>
  setFilters(session, session.getState().visibility.overrides.filters.symmetricDifference(new Set([filter])))

/** Also stores `filters` for the next start. */
export function setFilters(session: MapSession, filters: ReadonlySet<FilterId>): void {
  session.updateOverrides(() => ({ filters }))
  updateLayout({ filters: [...filters] })
}
