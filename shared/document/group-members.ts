import { defineDocumentCache } from './caches.ts'
import { getBrushIds, isObject, type MapDocument } from './document.ts'
import { getGroupAncestors, getGroupId, getGroupTree, sampleIdsByGroup, type GroupTree } from './group-tree.ts'
import { MAX_GROUP_ID, type GroupId } from './group.ts'
import type { Id } from './id-table.ts'
import { getAllObjectIds } from './selection.ts'
import { PARENT_KEYS, parseStoredId } from './trenchbroom-keys.ts'

/** The members of each group in the most recently queried version of a map. It is built lazily. */
interface MembershipIndex {
  doc: MapDocument
  tree: GroupTree
  /** The highest group id that any object referenced when the index was built, whether or not that group existed. */
  readonly maxGroupId: GroupId
  readonly members: Map<GroupId, Set<Id>>
  readonly groupIds: (GroupId | undefined)[]
}

const getMembershipCache = defineDocumentCache((): { index?: MembershipIndex } => ({}))
const NO_MEMBERS: ReadonlySet<Id> = new Set()

function updateMembership({ doc, tree, members, groupIds }: MembershipIndex, id: Id): void {
  const old = groupIds[id]
  const groupId = isObject(doc, id) ? getGroupId(doc, id, tree) : undefined
  if (old === groupId) return
  if (old !== undefined) members.get(old)!.delete(id)
  groupIds[id] = groupId
  if (groupId !== undefined) members.getOrInsertComputed(groupId, () => new Set()).add(id)
}

function findMaxGroupId(doc: MapDocument): GroupId {
  let maxId = 0
  for (const { group } of doc.brushes.values()) maxId = Math.max(maxId, group)
  for (const entity of doc.entities.values()) {
    const storedIds = Object.values(PARENT_KEYS).map((key) => parseStoredId(entity, key))
    maxId = Math.max(maxId, entity.group ?? 0, ...storedIds)
  }
  return maxId
}

/** Whether objects that have not changed are where they were, unless their group has gone. */
function isMembershipValid({ tree: oldTree, maxGroupId }: MembershipIndex, tree: GroupTree): boolean {
  const isKept = (id: GroupId): boolean =>
    oldTree.groups.has(id) ? oldTree.entityIdByGroup.get(id) === tree.entityIdByGroup.get(id) : id > maxGroupId
  return oldTree === tree || tree.groups.keys().every(isKept)
}

function getMembershipIndex(doc: MapDocument): MembershipIndex {
  const tree = getGroupTree(doc)
  const cache = getMembershipCache(doc)
  const cached = cache.index
  if (!cached || !isMembershipValid(cached, tree)) {
    const groupIds = Array.from<GroupId>({ length: doc.nextId })
    const index: MembershipIndex = { doc, tree, maxGroupId: findMaxGroupId(doc), members: new Map(), groupIds }
    for (const id of getAllObjectIds(doc)) updateMembership(index, id)
    return (cache.index = index)
  }
  const { doc: before, tree: oldTree } = cached
  if (before === doc) return cached
  Object.assign(cached, { doc, tree })
  for (const [group, ids] of oldTree === tree ? [] : cached.members) {
    if (!tree.groups.has(group)) for (const id of ids) updateMembership(cached, id)
  }
  for (const id of doc.brushes.diffIds(before.brushes)) {
    const old = before.brushes.get(id)
    const brush = doc.brushes.get(id)
    if (old?.entity !== brush?.entity || old?.group !== brush?.group) updateMembership(cached, id)
  }
  for (const id of doc.members.diffIds(before.members)) updateMembership(cached, id)
  for (const id of doc.entities.diffIds(before.entities)) {
    updateMembership(cached, id)
    if (getGroupId(before, id, oldTree) !== getGroupId(doc, id, tree))
      for (const brush of getBrushIds(doc, id)) updateMembership(cached, brush)
  }
  return cached
}

/** The brushes and point entities directly in a layer or group. The set holds until another document is asked about. */
export const getGroupMembers = (doc: MapDocument, group: GroupId): ReadonlySet<Id> =>
  getMembershipIndex(doc).members.get(group) ?? NO_MEMBERS

/** The layer or group, and all groups within it, each after its parent. */
export const getGroupSubtree = (tree: GroupTree, group: GroupId): GroupId[] => [
  group,
  ...(tree.children.get(group) ?? []).flatMap(({ id }) => getGroupSubtree(tree, id)),
]

/** The brushes and point entities of a layer or group, at any depth. */
export const getGroupObjects = (doc: MapDocument, group: GroupId): Id[] =>
  getGroupSubtree(getGroupTree(doc), group).flatMap((id) => [...getGroupMembers(doc, id)])

export const countGroupObjects = (doc: MapDocument, group: GroupId): number =>
  getGroupSubtree(getGroupTree(doc), group).reduce((count, id) => count + getGroupMembers(doc, id).size, 0)

/** Whether all that a layer or group holds, at any depth, is among `objects`. */
export const isGroupContainedIn = (doc: MapDocument, group: GroupId, objects: ReadonlySet<Id>): boolean =>
  getGroupSubtree(getGroupTree(doc), group).every((id) => getGroupMembers(doc, id).isSubsetOf(objects))

/** The groups, at any depth, of which every object is among `objects`. Layers are not counted. */
export function findCompleteGroups(doc: MapDocument, objects: ReadonlySet<Id>): Set<GroupId> {
  const tree = getGroupTree(doc)
  if (tree.children.size === 0) return new Set()
  const groupIds = new Set(sampleIdsByGroup(doc, doc, objects).map((id) => getGroupId(doc, id, tree)))
  const touched = new Set(
    [...groupIds].flatMap((groupId) => getGroupAncestors(tree, groupId).slice(0, -1)).map(({ id }) => id),
  )
  return new Set(touched.values().filter((group) => isGroupContainedIn(doc, group, objects)))
}

/** Ids for new layers and groups: none that is in use, or that a stray member still names. */
export function* generateGroupIds(doc: MapDocument): Generator<GroupId, never> {
  const { tree, maxGroupId } = getMembershipIndex(doc)
  for (let id = tree.groups.keys().reduce((most, used) => Math.max(most, used), maxGroupId); ;) {
    id = id < MAX_GROUP_ID ? id + 1 : 1
    if (!tree.groups.has(id)) yield id
  }
}
