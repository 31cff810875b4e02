// Keeps layers and groups valid across a revert: every member names one that exists, and no id is used twice.
import type { Brush } from '../../document/brush.ts'
import { getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getProperty, withProperty, type Entity } from '../../document/entity.ts'
import { generateGroupIds, getGroupObjects, getGroupSubtree } from '../../document/group-members.ts'
import { getGroupAncestors, getGroupTree } from '../../document/group-tree.ts'
import { DEFAULT_LAYER, isSameGroup, type Group, type GroupId } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { createTransaction, joinTransactions, type Transaction } from '../../document/transaction.ts'
import { getGroupKind, PARENT_KEYS, parseStoredId, withoutKeys } from '../../document/trenchbroom-keys.ts'
import { findChange, findRemoval, getAfterId, type MatchedMaps, type ObjectChange } from './changes.ts'
import { LINKED_GROUP_KEYS, MEMBERSHIP_KEYS } from './split-change.ts'

/** `revert`, followed by `patch` in the same undo step. */
export const appendPatch = (revert: Transaction, patch: Parameters<typeof createTransaction>[2]): Transaction =>
  joinTransactions(revert.label, [revert, createTransaction(revert.doc, revert.label, patch, revert.selection)])

/** The `func_group` that the membership keys of entity `id` name, if `doc` has both. */
export function getParentEntityId(doc: MapDocument, id: Id): Id | undefined {
  const entity = doc.entities.get(id)
  if (!entity) return undefined
  const { groupByStoredId, entityIdByGroup } = getGroupTree(doc)
  const groupId =
    groupByStoredId.layer.get(parseStoredId(entity, PARENT_KEYS.layer)) ??
    groupByStoredId.group.get(parseStoredId(entity, PARENT_KEYS.group))
  return entityIdByGroup.get(groupId ?? DEFAULT_LAYER)
}

/** The brushes and entities at any depth in the TrenchBroom group of `groupEntityId`, without that entity. */
function listContentIds(doc: MapDocument, groupEntityId: Id): Id[] {
  const tree = getGroupTree(doc)
  const groupId = tree.groupByEntityId.get(groupEntityId)
  if (groupId === undefined) return []
  const objectIds = getGroupObjects(doc, groupId)
  const ownerIds = objectIds.flatMap((id) => doc.brushes.get(id)?.entity ?? [])
  const nestedIds = getGroupSubtree(tree, groupId).map((id) => tree.entityIdByGroup.get(id)!)
  return [...new Set([...objectIds, ...ownerIds, ...nestedIds])].filter((id) => id !== groupEntityId)
}

/** A linked group's keys say that it equals its copies, so reverting them in `change` requires reverting its contents. */
export function findLinkedContentChanges(maps: MatchedMaps, { before, after, keys }: ObjectChange): ObjectChange[] {
  if (!keys.some((change) => LINKED_GROUP_KEYS.includes(change.key.toLowerCase()))) return []
  const oldIds = listContentIds(maps.before, before!)
  const ids = new Set([...listContentIds(maps.after, after!), ...oldIds.flatMap((id) => getAfterId(maps, id) ?? [])])
  return [...oldIds.map((id) => findRemoval(maps, id)), ...Array.from(ids, (id) => findChange(maps, id))].filter(
    (change) => change !== null,
  )
}

export function withGroupList(world: Entity, groups: readonly Group[] | undefined): Entity {
  const { groups: _, ...rest } = world
  return groups?.length ? { ...rest, groups } : rest
}

export function withGroupId(entity: Entity, group: GroupId | undefined): Entity {
  const { group: _, ...rest } = entity
  return group ? { ...rest, group } : rest
}

const indexGroups = (doc: MapDocument): Map<GroupId, Group> =>
  new Map(getWorldspawn(doc)?.groups?.map((group) => [group.id, group]))

/** Adds to `revert` the comment-defined groups of the earlier map that its objects name, with their ancestors. */
export function restoreCommentGroups({ before }: MatchedMaps, revert: Transaction): Transaction {
  const { doc, changed } = revert
  const world = getWorldspawn(doc)
  const [oldGroups, groups] = [indexGroups(before), indexGroups(doc)]
  const initialCount = groups.size
  for (const id of changed) {
    const groupId = (doc.brushes.get(id) ?? doc.entities.get(id))?.group ?? DEFAULT_LAYER
    for (let group = oldGroups.get(groupId); group?.id && !groups.has(group.id); group = oldGroups.get(group.parent))
      groups.set(group.id, group)
  }
  if (!world || groups.size === initialCount) return revert
  const isOriginalSet =
    groups.size === oldGroups.size &&
    groups.values().every((group) => oldGroups.has(group.id) && isSameGroup(group, oldGroups.get(group.id)!))
  const entities = [withGroupList(world, [...(isOriginalSet ? oldGroups : groups).values()])]
  return appendPatch(revert, { entities })
}

/** Moves the members of each comment-defined group that `revert` removes to its nearest remaining ancestor. */
export function reparentCommentMembers({ after }: MatchedMaps, revert: Transaction): Transaction {
  const { doc } = revert
  const groups = indexGroups(doc)
  const removedIds = new Set(
    indexGroups(after)
      .keys()
      .filter((id) => id !== DEFAULT_LAYER && !groups.has(id)),
  )
  if (removedIds.size === 0) return revert
  const isOrphan = ({ group }: Brush | Entity): boolean => removedIds.has(group ?? DEFAULT_LAYER)
  const findAncestorId = (groupId: GroupId): GroupId =>
    getGroupAncestors(getGroupTree(after), groupId).find(({ id }) => groups.has(id))?.id ?? DEFAULT_LAYER
  const brushes = doc.brushes
    .values()
    .filter(isOrphan)
    .map((brush) => ({ ...brush, group: findAncestorId(brush.group) }))
  const entities = doc.entities
    .values()
    .filter(isOrphan)
    .map((entity) => withGroupId(entity, findAncestorId(entity.group!)))
  return appendPatch(revert, { brushes, entities })
}

/** Gives a new `_tb_id` to each TrenchBroom layer or group whose id `revert` restores to another one. */
export function renumberKeyGroups({ after }: MatchedMaps, revert: Transaction): Transaction {
  const { doc, changed } = revert
  const getGroupId = (entity: Entity | undefined): GroupId =>
    entity && getGroupKind(entity) ? parseStoredId(entity, '_tb_id') : 0
  const isRestored = (id: Id): boolean => getGroupId(doc.entities.get(id)) !== getGroupId(after.entities.get(id))
  const restoredGroupIds = new Set(changed.filter(isRestored).map((id) => getGroupId(doc.entities.get(id))))
  restoredGroupIds.delete(0)
  if (restoredGroupIds.size === 0) return revert
  const unusedIds = generateGroupIds(doc)
  const entities = doc.entities
    .values()
    .filter((entity) => restoredGroupIds.has(getGroupId(entity)) && !isRestored(entity.id))
    .map((entity) => withProperty(entity, '_tb_id', String(unusedIds.next().value)))
  return appendPatch(revert, { entities })
}

/**
 * Keeps each entity in its TrenchBroom layer or group if `revert` renumbers that, and moves it to the nearest remaining
 * ancestor if `revert` removes it. `reparentedIds`, whose membership keys were reverted, keep those keys, and so does an
 * entity whose keys now name its parent of the earlier map.
 */
export function reparentKeyMembers(
  { before, after, matches }: MatchedMaps,
  revert: Transaction,
  reparentedIds: ReadonlySet<Id>,
  restored: ReadonlyMap<Id, Id>,
): Transaction {
  const { doc } = revert
  function hasOriginalParent(id: Id): boolean {
    const parentId = getParentEntityId(before, matches.getBeforeId(id) ?? -1)
    return (
      parentId !== undefined &&
      (restored.get(parentId) ?? matches.getAfterId(parentId) ?? -1) === getParentEntityId(doc, id)
    )
  }
  const [oldTree, tree] = [getGroupTree(after), getGroupTree(doc)]
  if (oldTree === tree) return revert
  const entities = doc.entities.values().flatMap((entity): Entity | [] => {
    const oldParentId = reparentedIds.has(entity.id) ? undefined : getParentEntityId(after, entity.id)
    if (oldParentId === undefined || oldParentId === getParentEntityId(doc, entity.id) || hasOriginalParent(entity.id))
      return []
    const parent = getGroupAncestors(oldTree, oldTree.groupByEntityId.get(oldParentId)!)
      .map(({ id }) => doc.entities.get(oldTree.entityIdByGroup.get(id) ?? -1))
      .find((ancestor) => ancestor && getGroupKind(ancestor) && parseStoredId(ancestor, '_tb_id'))
    const key = parent && PARENT_KEYS[getGroupKind(parent)!]
    const detached = withoutKeys(entity, ...MEMBERSHIP_KEYS.filter((other) => other !== key))
    return key ? withProperty(detached, key, getProperty(parent, '_tb_id')!) : detached
  })
  return appendPatch(revert, { entities })
}
