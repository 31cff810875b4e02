import type { MapDocument } from '../../document/document.ts'
import { countGroupObjects, getGroupSubtree } from '../../document/group-members.ts'
import { CLOSED_GROUPS } from '../../document/group-scope.ts'
import {
  getGroupAncestors,
  getGroupId,
  getGroupTree,
  getLayer,
  hasGroups,
  sampleIdsByGroup,
} from '../../document/group-tree.ts'
import { DEFAULT_LAYER, type GroupId } from '../../document/group.ts'
import { getPatchedIds } from '../../document/patch.ts'
import { appendPatch, type Transaction } from '../../document/transaction.ts'
import type { GroupChange } from './group-patch-builder.ts'
import { createGroupPatch } from './group-patch.ts'
import { unlinkEditedGroups } from './linked-groups.ts'
import { planMoveToGroup } from './operations.ts'

/**
 * Finishes any edit of `before`: added objects join `targetGroupId`, groups that it emptied go, and linked groups that it
 * changed inside are unlinked.
 */
export function normalizeGroups(
  before: MapDocument,
  edit: Transaction,
  targetGroupId: GroupId = DEFAULT_LAYER,
): Transaction {
  if (!hasGroups(before) || edit.doc.base !== before.base) return edit
  const assigned = appendChange(edit, planAssignment(edit, targetGroupId))
  const pruned = appendChange(assigned, { removed: findEmptiedGroupIds(before, assigned) })
  return unlinkEditedGroups(before, pruned)
}

function appendChange(edit: Transaction, change: Partial<GroupChange>): Transaction {
  const patch = createGroupPatch(edit.doc, change)
  return getPatchedIds(patch).length ? appendPatch(edit, patch) : edit
}

function planAssignment({ doc, addedIds = [] }: Transaction, targetGroupId: GroupId): GroupChange {
  const hasTargetGroup = targetGroupId !== DEFAULT_LAYER && getGroupTree(doc).groups.has(targetGroupId)
  const unassignedIds = hasTargetGroup ? addedIds.filter((id) => getLayer(doc, id).id === DEFAULT_LAYER) : []
  return planMoveToGroup(doc, unassignedIds, CLOSED_GROUPS, targetGroupId)
}

function findEmptiedGroupIds(before: MapDocument, { doc, changed }: Transaction): GroupId[] {
  const [oldTree, tree] = [getGroupTree(before), getGroupTree(doc)]
  const left = new Set<GroupId>()
  for (const id of oldTree.children.size ? sampleIdsByGroup(before, doc, changed) : []) {
    const groupId = getGroupId(before, id, oldTree)
    if (groupId !== getGroupId(doc, id, tree)) left.add(groupId)
  }
  for (const { id, parent } of oldTree === tree ? [] : oldTree.groups.values()) {
    if (tree.groups.get(id)?.parent !== parent) left.add(parent)
  }
  const emptied = [...new Set([...left].flatMap((id) => getGroupAncestors(oldTree, id)))].filter(
    ({ id, kind }) => kind === 'group' && tree.groups.has(id) && countGroupObjects(doc, id) === 0,
  )
  return [...new Set(emptied.flatMap(({ id }) => getGroupSubtree(tree, id)))]
}
