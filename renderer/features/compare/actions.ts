import type { Id } from '#shared/document/id-table.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import type { ObjectChange } from '#shared/features/diff/changes.ts'
import { getChangeKey, getPartId } from '#shared/features/diff/comparison.ts'
import { revertChanges } from '#shared/features/diff/revert.ts'
import { splitChange } from '#shared/features/diff/split-change.ts'
import { createBoxFromCorners } from '#shared/geometry/box.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { createBatchEdit } from '../../editor/batch-edit.ts'
import { dispatchEdit, setSelection } from '../../editor/dispatch.ts'
import { frameBox } from '../../editor/framing.ts'
import { VIEW_IDS } from '../../editor/view.ts'
import { moveCamera } from '../../editor/views.ts'
import { showNotice } from '../../platform/notices.ts'
import { drawChanges, getCompareStore, type CompareState } from './comparison.ts'
import { getChangeObjects } from './outlines.ts'

/** The rows of the panel. A changed entity has one for each key. */
export const getVisibleChanges = ({ shown, hidden }: Pick<CompareState, 'shown' | 'hidden'>): readonly ObjectChange[] =>
  shown?.changes.flatMap((change) => (hidden.includes(change.kind) ? [] : splitChange(shown.maps, change))) ?? []

/** The index of the row `active` in `rows`, or -1. */
export function findRowIndex(rows: readonly ObjectChange[], active: ObjectChange | null): number {
  return active
    ? rows.findIndex((row) => getChangeKey(row) === getChangeKey(active) && getPartId(row) === getPartId(active))
    : -1
}

/** `null` also while the changes have yet to catch up with an edit. */
function getCurrentMaps(session: MapSession): NonNullable<CompareState['shown']>['maps'] | null {
  const maps = getCompareStore(session).getState().shown?.maps
  return maps?.after === session.getState().doc ? maps : null
}

/** Selects the change's object, and frames it with its previous position. */
export function goToChange(session: MapSession, change: ObjectChange): void {
  const maps = getCurrentMaps(session)
  if (!maps) return
  const afterIds = change.after === null ? [] : getChangeObjects(maps.after, change.after)
  const beforeIds = change.before === null ? [] : getChangeObjects(maps.before, change.before)
  setSelection(session, selectObjects(afterIds))
  getCompareStore(session).setState({ active: change })
  drawChanges(session)
  const boxes = [computeBounds(maps.before, beforeIds), computeBounds(maps.after, afterIds)].filter(
    (box) => box !== null,
  )
  const [a, b = a] = boxes
  if (!a || !b) return
  const box = { min: createBoxFromCorners(a.min, b.min).min, max: createBoxFromCorners(a.max, b.max).max }
  for (const id of VIEW_IDS) moveCamera(session, id, (view) => frameBox(view, box))
}

/** Wraps around at either end. */
export function goToNextChange(session: MapSession, step: 1 | -1): void {
  const state = getCompareStore(session).getState()
  const changes = getVisibleChanges(state)
  const index = findRowIndex(changes, state.active)
  const next = changes.at(index < 0 && step < 0 ? -1 : (index + step) % changes.length)
  if (next) goToChange(session, next)
}

/** Reverts `changes` in one undo step. The commit updates the comparison, so restored objects are paired before it. */
export async function dispatchRevert(session: MapSession, changes: readonly ObjectChange[]): Promise<void> {
  const maps = getCurrentMaps(session)
  if (!maps) return
  const { matches } = maps
  const previousPairs = new Map<Id, Id | undefined>()
  const result = await dispatchEdit(session, function* (state) {
    if (state.doc !== maps.after) return { error: 'The map changed before that could be reverted. Try again.' }
    const edit = yield* createBatchEdit(state, {
      items: changes,
      getObjectId: ({ after }) => after,
      createEdit: (items) => revertChanges(maps, items),
    })
    const pairs = 'restored' in edit ? [...edit.restored] : []
    for (const [beforeId] of pairs) previousPairs.set(beforeId, matches.getAfterId(beforeId))
    for (const [beforeId, afterId] of pairs) matches.pair(beforeId, afterId)
    return edit
  })
  for (const [beforeId, afterId] of 'error' in result ? previousPairs : []) {
    if (afterId === undefined) matches.unpair(beforeId)
    else matches.pair(beforeId, afterId)
  }
}

/** The changes to the selected objects and to their entities. With nothing selected, the row last visited. */
export function revertSelected(session: MapSession): void {
  const { doc, selection } = session.getState()
  const { shown, active } = getCompareStore(session).getState()
  const selected = [...selection.objects, ...selection.faces.keys()]
  const owners = selected.flatMap((id) => doc.brushes.get(id)?.entity ?? [])
  const isWhole = (id: number): boolean => {
    const objects = getChangeObjects(doc, id)
    return objects.length > 0 && objects.every((object) => selection.objects.has(object))
  }
  const keys = new Set([...selected, ...[...new Set(owners)].filter(isWhole)])
  const rows = getVisibleChanges({ shown, hidden: [] })
  const activeIndex = findRowIndex(rows, active)
  const changes = rows.filter((row, index) => (selected.length ? keys.has(getChangeKey(row)) : index === activeIndex))
  if (changes.length) void dispatchRevert(session, changes)
  else showNotice('info', 'Select something that changed, or click its row in the Changes panel.')
}
