// The layers and groups of a map in any dialect. They are derived from the document, and follow it at the cost of what
// changed. To change them, see `shared/edit/groups/group-patch.ts`.
import type { Brush } from './brush.ts'
import { defineDocumentCache } from './caches.ts'
import { getOwner, getWorldspawn, type MapDocument } from './document.ts'
import { getProperty, isWorldspawn, ownsWorldBrushes, type Entity } from './entity.ts'
import { createGroup, DEFAULT_LAYER, INITIAL_DEFAULT_LAYER, type Group, type GroupId } from './group.ts'
import type { Id } from './id-table.ts'
import {
  getGroupFlags,
  getGroupKind,
  LINK_KEY,
  PARENT_KEYS,
  parseStoredId,
  SORT_KEY,
  TRANSFORMATION_KEY,
} from './trenchbroom-keys.ts'

export interface GroupTree {
  /** The default layer, the other layers in their order, then the groups. Every chain of parents ends at a layer. */
  readonly groups: ReadonlyMap<GroupId, Group>
  readonly children: ReadonlyMap<GroupId, readonly Group[]>
  /** Outside Nightfire: the `func_group` that stands for each, and the other way round. */
  readonly entityIdByGroup: ReadonlyMap<GroupId, Id>
  readonly groupByEntityId: ReadonlyMap<Id, GroupId>
  /** Outside Nightfire: what an id in `_tb_layer` or `_tb_group` means. */
  readonly groupByStoredId: Readonly<Record<Group['kind'], ReadonlyMap<number, GroupId>>>
  /** TrenchBroom's linked groups, each with all that share its link, itself included. */
  readonly links: ReadonlyMap<GroupId, readonly GroupId[]>
}

const treeCache = new WeakMap<object, GroupTree>()
const NO_GROUPS: readonly Group[] = []

interface RecentLookups {
  /** The entities from which a tree was last derived. */
  entities?: MapDocument['entities']
  /** Consecutive brushes usually have the same owner, whose keys are thus parsed once. */
  owner?: { readonly tree: GroupTree; readonly entity: Entity; readonly groupId: GroupId }
}

const getRecentLookups = defineDocumentCache((): RecentLookups => ({}))

/** The very same object for as long as no layer or group changes. */
export function getGroupTree(doc: MapDocument): GroupTree {
  if (doc.dialect.groupStorage === 'comments')
    return treeCache.getOrInsertComputed(getWorldspawn(doc)?.groups ?? NO_GROUPS, (stored) =>
      buildTree(stored as Group[]),
    )
  const { entities } = doc
  let tree = treeCache.get(entities)
  if (tree) return tree
  const recent = getRecentLookups(doc)
  const before = recent.entities
  const isSame = before
    ?.diffIds(entities)
    .every((id) => serializeTreeKeys(before.get(id)) === serializeTreeKeys(entities.get(id)))
  tree = before && isSame ? treeCache.get(before)! : buildTreeFromKeys(doc)
  treeCache.set(entities, tree)
  recent.entities = entities
  return tree
}

/** All that the tree takes from the entity. */
function serializeTreeKeys(entity: Entity | undefined): string {
  if (!entity || !(getGroupKind(entity) || isWorldspawn(entity))) return ''
  return entity.keys.map(({ key, value }) => (key === TRANSFORMATION_KEY ? '' : `${key}\n${value}\n`)).join('')
}

function buildTreeFromKeys(doc: MapDocument): GroupTree {
  const getSortIndex = (entity: Entity): number =>
    Number.parseInt(getProperty(entity, SORT_KEY) ?? '', 10) + 1 || 2 ** 31
  const groupEntities = doc.entities
    .values()
    .filter(getGroupKind)
    .sort((a, b) => getSortIndex(a) - getSortIndex(b))
  const entityIdByGroup = new Map<GroupId, Id>()
  const groupByEntityId = new Map<Id, GroupId>()
  const groupByStoredId = { layer: new Map<number, GroupId>(), group: new Map<number, GroupId>() }
  let maxId = groupEntities.reduce((highest, entity) => Math.max(highest, parseStoredId(entity, '_tb_id')), 0)
  for (const entity of groupEntities) {
    const storedId = parseStoredId(entity, '_tb_id')
    // Maps that were joined by hand use some ids twice.
    const id = storedId === 0 || entityIdByGroup.has(storedId) ? ++maxId : storedId
    entityIdByGroup.set(id, entity.id)
    groupByEntityId.set(entity.id, id)
    const names = groupByStoredId[getGroupKind(entity)!]
    if (storedId) names.getOrInsert(storedId, id)
  }
  const world = getWorldspawn(doc)
  const groups = groupEntities.map((entity): Group => {
    const kind = getGroupKind(entity)!
    const parent = kind === 'group' ? getStoredParent(groupByStoredId, entity) : DEFAULT_LAYER
    const name = getProperty(entity, '_tb_name') ?? ''
    return { ...createGroup(groupByEntityId.get(entity.id)!, kind, name, parent), ...getGroupFlags(entity, kind) }
  })
  const links = new Map<GroupId, GroupId[]>()
  for (const [link, linkedEntities] of Map.groupBy(groupEntities, (entity) => getProperty(entity, LINK_KEY))) {
    const ids = linkedEntities.map(({ id }) => groupByEntityId.get(id)!)
    if (link && ids.length > 1) for (const id of ids) links.set(id, ids)
  }
  const first = { ...INITIAL_DEFAULT_LAYER, ...(world && getGroupFlags(world, 'layer')) }
  return { ...buildTree([first, ...groups]), entityIdByGroup, groupByEntityId, groupByStoredId, links }
}

const getStoredParent = (groupByStoredId: GroupTree['groupByStoredId'], entity: Entity): GroupId =>
  groupByStoredId.layer.get(parseStoredId(entity, PARENT_KEYS.layer)) ??
  groupByStoredId.group.get(parseStoredId(entity, PARENT_KEYS.group)) ??
  DEFAULT_LAYER

/** Deeper nesting would overflow the stack. */
export const MAX_GROUP_DEPTH = 64

/** A group whose parent is missing, or whose ancestors are cyclic or too deep, is moved to the default layer. */
function buildTree(stored: readonly Group[]): GroupTree {
  const groups = new Map([[DEFAULT_LAYER, INITIAL_DEFAULT_LAYER]])
  for (const group of stored) if (group.kind === 'layer') groups.set(group.id, group)
  for (const group of stored) groups.getOrInsert(group.id, group)
  for (const group of groups.values()) {
    let ancestor = groups.get(group.parent)
    const isOrphan = !ancestor
    let depth = 0
    for (; ancestor?.kind === 'group' && depth < MAX_GROUP_DEPTH; depth++) ancestor = groups.get(ancestor.parent)
    if (isOrphan || depth === MAX_GROUP_DEPTH) groups.set(group.id, { ...group, parent: DEFAULT_LAYER })
  }
  const inner = groups.values().filter(({ kind }) => kind === 'group')
  return {
    groups,
    children: Map.groupBy(inner, ({ parent }) => parent),
    entityIdByGroup: new Map(),
    groupByEntityId: new Map(),
    groupByStoredId: { layer: new Map(), group: new Map() },
    links: new Map(),
  }
}

/** Whether the map has any layer or group besides the default layer. */
export const hasGroups = (doc: MapDocument): boolean => getGroupTree(doc).groups.size > 1

function getGroupIdFromKeys(doc: MapDocument, tree: GroupTree, entity: Entity): GroupId {
  const recent = getRecentLookups(doc)
  if (recent.owner?.entity !== entity || recent.owner.tree !== tree) {
    const groupId = tree.groupByEntityId.get(entity.id) ?? getStoredParent(tree.groupByStoredId, entity)
    recent.owner = { tree, entity, groupId }
  }
  return recent.owner.groupId
}

/** One of `ids` for each run of brushes that have the same group in both documents, and all the others. */
export function sampleIdsByGroup(before: MapDocument, doc: MapDocument, ids: Iterable<Id>): Id[] {
  const sampledIds: Id[] = []
  let last: Brush | undefined
  const matchesLast = (brush: Brush | undefined): boolean =>
    brush !== undefined && brush.entity === last?.entity && brush.group === last.group
  for (const id of ids) {
    const old = before.brushes.get(id)
    const brush = doc.brushes.get(id)
    if (matchesLast(old) && matchesLast(brush)) continue
    sampledIds.push(id)
    last = old
    if (!matchesLast(brush)) last = undefined
  }
  return sampledIds
}

/** The innermost group of a brush or an entity, else its layer. The brushes of an entity are where it is. */
export function getGroupId(doc: MapDocument, id: Id, tree = getGroupTree(doc)): GroupId {
  if (tree.groups.size === 1) return DEFAULT_LAYER
  const brush = doc.brushes.get(id)
  const entity = brush ? getOwner(doc, brush) : doc.entities.get(id)
  if (!entity) return DEFAULT_LAYER
  if (doc.dialect.groupStorage === 'keys') return getGroupIdFromKeys(doc, tree, entity)
  const storedId = brush?.group && ownsWorldBrushes(entity) ? brush.group : (entity.group ?? DEFAULT_LAYER)
  return tree.groups.has(storedId) ? storedId : DEFAULT_LAYER
}

/** The group, the groups around it from the inside out, and last their layer. */
export function getGroupAncestors({ groups }: GroupTree, id: GroupId): Group[] {
  const chain = [groups.get(id) ?? groups.get(DEFAULT_LAYER)!]
  while (chain.at(-1)!.kind === 'group') chain.push(groups.get(chain.at(-1)!.parent)!)
  return chain
}

export const getLayers = (doc: MapDocument): Group[] =>
  [...getGroupTree(doc).groups.values()].filter(({ kind }) => kind === 'layer')

export const getLayer = (doc: MapDocument, id: Id): Group =>
  getGroupAncestors(getGroupTree(doc), getGroupId(doc, id)).at(-1)!

/** Whether exports and compiles leave the brush or entity out. Worldspawn itself always stays. */
export function isOmitted(doc: MapDocument, id: Id): boolean {
  if (!getLayer(doc, id).omitted) return false
  const entity = doc.entities.get(id)
  return !entity || !isWorldspawn(entity)
}
