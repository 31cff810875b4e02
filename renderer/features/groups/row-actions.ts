import { DEFAULT_LAYER, type Group } from '#shared/document/group.ts'
import { isSelectionEmpty, selectObjects, toggleObjects } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { setKey } from '#shared/edit/entities/keys.ts'
import { removeGroups, renameGroup } from '#shared/edit/groups/operations.ts'
import { isSelectable } from '#shared/queries/visibility.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { bindOperation, dispatchEdit, setSelection, tryDispatchEdit } from '../../editor/dispatch.ts'
import { frameObjects } from '../../editor/go-to.ts'
import {
  getGroupById,
  isolateObjects,
  moveSelectionToGroup,
  setCurrentLayer,
  setGroupsFlag,
  setObjectsFlag,
} from './actions.ts'
import { getRowKey, getRowObjects, type OutlinerNode } from './outliner-rows.ts'
import { getOutlinerStore } from './outliner-state.ts'

export const getRowGroup = (session: MapSession, { kind, id }: OutlinerNode): Group | undefined =>
  kind === 'group' ? getGroupById(session, id) : undefined

const getCurrentRowObjects = (session: MapSession, row: OutlinerNode): readonly number[] =>
  getRowObjects(session.getState().doc, row)

export const selectRows = (session: MapSession, rows: readonly OutlinerNode[]): void =>
  setSelection(session, selectObjects(rows.flatMap((row) => getCurrentRowObjects(session, row))))

/** A layer becomes the current one, and leaves the selection as it is, to be moved there. */
export function handleRowClick(session: MapSession, row: OutlinerNode, toggles: boolean): void {
  const { selection, visibility } = session.getState()
  if (toggles)
    setSelection(
      session,
      toggleObjects(
        selection,
        getCurrentRowObjects(session, row).filter((id) => isSelectable(visibility, id)),
      ),
    )
  else if (getRowGroup(session, row)?.kind === 'layer') setCurrentLayer(session, row.id)
  else selectRows(session, [row])
}

/** What is hidden or locked is framed too. */
export function selectAndFrameRow(session: MapSession, row: OutlinerNode): void {
  selectRows(session, [row])
  frameObjects(session, getCurrentRowObjects(session, row))
}

/** A layer or group has a state of its own. An object is hidden or locked for whatever reason. */
export function hasFlag(session: MapSession, row: OutlinerNode, flag: 'hidden' | 'locked'): boolean {
  const ids = session.getState().visibility[flag]
  return getRowGroup(session, row)?.[flag] ?? getCurrentRowObjects(session, row).every((id) => ids.has(id))
}

/** A selected object takes the rest of the selection along. */
export function toggleFlag(session: MapSession, row: OutlinerNode, flag: 'hidden' | 'locked'): void {
  const group = getRowGroup(session, row)
  const { objects } = session.getState().selection
  const ids = getCurrentRowObjects(session, row)
  if (group) void setGroupsFlag(session, [group], flag, !group[flag])
  else
    setObjectsFlag(session, ids.every((id) => objects.has(id)) ? [...objects] : ids, flag, !hasFlag(session, row, flag))
}

const canRename = (session: MapSession, row: OutlinerNode): boolean =>
  row.kind === 'group' ? row.id !== DEFAULT_LAYER : row.kind === 'entity' && !hasFlag(session, row, 'locked')

/** An entity's name is its `targetname`. */
export const renameRow = (session: MapSession, row: OutlinerNode, name: string): Promise<EditResult> =>
  tryDispatchEdit(session, ({ doc, selection }) => {
    const group = getRowGroup(session, row)
    return group
      ? renameGroup(doc, selection, group, name.trim())
      : setKey(doc, selectObjects(getRowObjects(doc, row)), { key: 'targetname', overriddenBy: 0 }, name.trim())
  })

export interface RowAction {
  readonly title: string
  readonly shortcut?: string
  readonly run: () => unknown
}

/** The row's menu. */
export function getRowActions(session: MapSession, row: OutlinerNode): RowAction[] {
  const group = getRowGroup(session, row)
  const { selection } = session.getState()
  const actions: (RowAction | false | undefined)[] = [
    { title: 'Select and Frame', shortcut: 'Enter', run: () => selectAndFrameRow(session, row) },
    { title: 'Isolate', run: () => isolateObjects(session, getCurrentRowObjects(session, row)) },
    {
      title: hasFlag(session, row, 'hidden') ? 'Show' : 'Hide',
      shortcut: 'H',
      run: () => toggleFlag(session, row, 'hidden'),
    },
    {
      title: hasFlag(session, row, 'locked') ? 'Unlock' : 'Lock',
      shortcut: 'L',
      run: () => toggleFlag(session, row, 'locked'),
    },
    canRename(session, row) && {
      title: 'Rename',
      shortcut: 'F2',
      run: () => getOutlinerStore(session).setState({ renaming: getRowKey(row) }),
    },
    group &&
      !isSelectionEmpty(selection) && {
        title: 'Move Selection Here',
        shortcut: 'M',
        run: () => moveSelectionToGroup(session, group),
      },
    group?.kind === 'layer' && {
      title: group.omitted ? 'Include in Export' : 'Omit from Export',
      run: () => setGroupsFlag(session, [group], 'omitted', !group.omitted),
    },
    group &&
      group.id !== DEFAULT_LAYER && {
        title: group.kind === 'layer' ? 'Remove Layer, Keep Objects' : 'Ungroup',
        run: () => dispatchEdit(session, bindOperation(removeGroups, [group])),
      },
  ]
  return actions.filter((action) => !!action)
}
