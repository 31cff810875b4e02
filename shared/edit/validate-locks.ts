import { formatCount } from '../base/text-format.ts'
import { getBrushIds, getOwner, type MapDocument } from '../document/document.ts'
import { ownsWorldBrushes, type Entity } from '../document/entity.ts'
import { getGroupObjects } from '../document/group-members.ts'
import { getGroupId, getGroupTree } from '../document/group-tree.ts'
import type { Id } from '../document/id-table.ts'
import type { EditResult, Transaction } from '../document/transaction.ts'
import { isGroupingKey } from '../document/trenchbroom-keys.ts'
import { formatObjectName } from '../queries/object-names.ts'
import { getLockedGroupIds, isHidden, isLocked, type Visibility } from '../queries/visibility.ts'
import { addWarning } from './face-warnings.ts'

const serializeOwnKeys = ({ keys }: Entity): string =>
  JSON.stringify(keys.filter(({ key }) => !isGroupingKey(key)).map(({ key, value }) => [key, value]))

/** Whether object `id` of `before` is deleted or modified in `doc`. Layer and group membership is ignored. */
function isModified(before: MapDocument, doc: MapDocument, id: Id): boolean {
  const [oldBrush, brush] = [before.brushes.get(id), doc.brushes.get(id)]
  if (oldBrush) {
    if (!brush || (['slab', 'firstFace', 'detail'] as const).some((field) => oldBrush[field] !== brush[field]))
      return true
    const owners = [getOwner(before, oldBrush), getOwner(doc, brush)]
    return oldBrush.entity !== brush.entity && !owners.every(ownsWorldBrushes)
  }
  const [oldEntity, entity] = [before.entities.get(id)!, doc.entities.get(id)]
  return entity ? serializeOwnKeys(oldEntity) !== serializeOwnKeys(entity) : !ownsWorldBrushes(oldEntity)
}

/** The brush entities whose brushes are all locked in `before`, and to which `edit` adds a brush. */
function findExtendedEntityIds(before: MapDocument, { locked }: Visibility, { doc }: Transaction): Id[] {
  return doc.members.diffIds(before.members).filter((id) => {
    const brushIds = getBrushIds(before, id)
    if (brushIds.length === 0 || ownsWorldBrushes(before.entities.get(id)!)) return false
    return brushIds.every((brushId) => locked.has(brushId)) && getBrushIds(doc, id).length > brushIds.length
  })
}

/** The objects that `edit` moves out of a locked layer or group. Clearing the lock flag itself moves nothing. */
function findReleasedIds(before: MapDocument, { doc, changed }: Transaction): Id[] {
  const [oldLockedIds, lockedIds] = [getLockedGroupIds(before), getLockedGroupIds(doc)]
  if (oldLockedIds.size === 0) return []
  const [oldTree, tree] = [getGroupTree(before), getGroupTree(doc)]
  const movedIds = changed.filter((id) => {
    const [oldGroupId, groupId] = [getGroupId(before, id, oldTree), getGroupId(doc, id, tree)]
    const exists = before.brushes.get(id) ?? before.entities.get(id)
    return exists && oldGroupId !== groupId && oldLockedIds.has(oldGroupId) && !lockedIds.has(groupId)
  })
  const movedGroupIds = [...oldLockedIds.difference(lockedIds)].filter(
    (id) => oldTree.groups.get(id)!.parent !== tree.groups.get(id)?.parent,
  )
  return [
    ...movedIds.filter((id) => !oldTree.groupByEntityId.has(id)),
    ...movedGroupIds.flatMap((id) => getGroupObjects(before, id)),
  ]
}

/** The locked brushes and entities of `before` that `result` would change. Empty if `result` is a refusal. */
export function findLockViolations(before: MapDocument, visibility: Visibility, result: EditResult): Id[] {
  if ('error' in result || visibility.locked.size === 0) return []
  const modifiedIds = result.changed.filter(
    (id) => isLocked(before, visibility, id) && isModified(before, result.doc, id),
  )
  const extendedIds = findExtendedEntityIds(before, visibility, result)
  return [...new Set([...modifiedIds, ...extendedIds, ...findReleasedIds(before, result)])]
}

/** Refuses an `edit` of `before` that changes a locked object, and adds a warning if it changes a hidden one. */
export function validateLocks(before: MapDocument, visibility: Visibility, edit: Transaction): EditResult {
  const lockedIds = findLockViolations(before, visibility, edit)
  if (lockedIds.length > 1) return { error: `This would change ${lockedIds.length} locked objects. Unlock them first.` }
  if (lockedIds.length === 1)
    return { error: `This would change the locked ${formatObjectName(before, lockedIds[0]!)}. Unlock it first.` }
  if (visibility.hidden.size === 0) return edit
  const hiddenIds = edit.changed.filter((id) => isHidden(before, visibility, id) && isModified(before, edit.doc, id))
  if (hiddenIds.length === 0) return edit
  return addWarning(edit, `This also changed ${formatCount(hiddenIds.length, 'hidden object')}.`)
}
