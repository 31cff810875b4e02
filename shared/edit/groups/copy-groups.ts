import type { MapDocument } from '../../document/document.ts'
import { generateGroupIds } from '../../document/group-members.ts'
import { getGroupId, getGroupTree } from '../../document/group-tree.ts'
import { createGroup, DEFAULT_LAYER, type Group, type GroupId } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { appendPatch, type Transaction } from '../../document/transaction.ts'
import { createGroupPatch } from './group-patch.ts'

/** What stands for a layer or group among the copies: one that their map has, a copy of it, or its parent. */
export type GroupResolver = (group: Group) => GroupId | 'copy' | 'skip'

/**
 * Organises the copies that `added` made as their originals in `from` are. `copies` leads from original to copy.
 * Copied groups get fresh ids, and are shown, unlocked and linked to none.
 */
export function copyGroups(
  from: MapDocument,
  added: Transaction,
  copies: ReadonlyMap<Id, Id>,
  resolveGroup: GroupResolver,
): Transaction {
  const tree = getGroupTree(from)
  if (tree.groups.size === 1) return added
  const ids = generateGroupIds(added.doc)
  const put: Group[] = []
  const targetIds = new Map([[DEFAULT_LAYER, DEFAULT_LAYER]])
  const getTargetId = (id: GroupId): GroupId =>
    targetIds.getOrInsertComputed(id, () => {
      const group = tree.groups.get(id)!
      const resolution = resolveGroup(group)
      if (typeof resolution === 'number') return resolution
      const parent = getTargetId(group.parent)
      if (resolution === 'skip') return parent
      const copy = createGroup(ids.next().value, group.kind, group.name, parent)
      put.push(copy)
      return copy.id
    })
  const moves = new Map(
    copies.entries().map(([original, copy]) => [copy, getTargetId(getGroupId(from, original, tree))]),
  )
  return appendPatch(added, createGroupPatch(added.doc, { put, moves }))
}
