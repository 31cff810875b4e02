import type { Brush } from '../../document/brush.ts'
import { getBrushIds, type MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  getProperty,
  isSameKey,
  isWorldspawn,
  ownsWorldBrushes,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { getGroupId, getGroupTree } from '../../document/group-tree.ts'
import { DEFAULT_LAYER, type Group, type GroupId } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { getOrCreateWorldspawn } from '../../document/object-builder.ts'
import type { Patch } from '../../document/patch.ts'
import {
  getGroupKind,
  isGroupingKey,
  PARENT_KEYS,
  parseStoredId,
  SORT_KEY,
  withGroupFlags,
  withoutKeys,
} from '../../document/trenchbroom-keys.ts'

export interface GroupChange {
  /** Layers and groups to add or replace. */
  readonly put: readonly Group[]
  /** Those to remove. Their members must be among `moves`, and their groups among `put` or `removed`. */
  readonly removed: readonly GroupId[]
  /** New places for brushes and point entities. A brush takes its entity along. */
  readonly moves: ReadonlyMap<Id, GroupId>
}

/** Such as `_phong`, which compilers apply to the brushes of a `func_group`. */
const hasOwnKeys = ({ keys }: Entity): boolean =>
  keys.some(({ key }) => !isGroupingKey(key) && !isSameKey(key, 'classname'))

/** `createGroupPatch` for the dialects that use TrenchBroom's keys. */
export function regroupByKeys(doc: MapDocument, { put, removed, moves }: GroupChange): Patch {
  const tree = getGroupTree(doc)
  const groupEntityIds = new Map(tree.entityIdByGroup)
  const entities = new Map<Id, Entity>()
  const brushes: Brush[] = []
  let nextId = doc.nextId

  for (const group of put) if (!tree.groups.has(group.id)) addGroupEntity(group)
  for (const group of put) writeGroupKeys(group)
  const removedIds = removed.map((id) => groupEntityIds.get(id)!)
  const moving = moves.keys().filter((id) => getGroupId(doc, id, tree) !== moves.get(id))
  for (const [owner, ids] of Map.groupBy(moving, (id) => doc.brushes.get(id)?.entity ?? id)) {
    for (const [group, some] of Map.groupBy(ids, (id) => moves.get(id)!)) moveMembers(owner, some, group)
  }
  detachOrphans(new Set(removed))
  for (const id of removedIds) entities.delete(id)
  const changed = entities.values().filter((entity) => entity !== doc.entities.get(entity.id))
  return { brushes, entities: [...changed], removed: removedIds }

  function getEntity(id: Id): Entity {
    return entities.get(id) ?? doc.entities.get(id)!
  }

  function setEntity(entity: Entity): Entity {
    entities.set(entity.id, entity)
    return entity
  }

  function addEntity(keys: readonly (readonly [string, string])[]): Entity {
    const id = nextId++
    return setEntity({ id, position: id, keys: createKeyLines(keys), source: null })
  }

  function getGroupEntity(group: GroupId): Entity {
    if (!groupEntityIds.has(group)) {
      const world = setEntity(getOrCreateWorldspawn(doc, nextId))
      if (world.id === nextId) nextId++
      groupEntityIds.set(group, world.id)
    }
    return getEntity(groupEntityIds.get(group)!)
  }

  function addGroupEntity({ id, kind, name }: Group): void {
    getGroupEntity(DEFAULT_LAYER)
    const keys: [string, string][] = [
      ['classname', 'func_group'],
      ['_tb_type', PARENT_KEYS[kind]],
      ['_tb_name', name],
      ['_tb_id', String(id)],
    ]
    if (kind === 'layer') {
      const sorted = [...groupEntityIds.values()].map(getEntity).filter((entity) => getProperty(entity, SORT_KEY))
      const sortIndex = sorted.reduce((next, entity) => Math.max(next, parseStoredId(entity, SORT_KEY) + 1), 0)
      keys.push([SORT_KEY, String(sortIndex)])
    }
    groupEntityIds.set(id, addEntity(keys).id)
  }

  function writeGroupKeys(group: Group): void {
    let entity = getGroupEntity(group.id)
    if (group.id !== DEFAULT_LAYER) entity = withProperty(entity, '_tb_name', group.name)
    if (group.kind === 'group') entity = withParentKeys(entity, group.parent)
    setEntity(withGroupFlags(entity, group))
  }

  function withParentKeys(entity: Entity, group: GroupId): Entity {
    if (group === DEFAULT_LAYER) return withoutKeys(entity, PARENT_KEYS.layer, PARENT_KEYS.group)
    // A group entity whose id was missing or used twice gets the one by which it is known.
    const kind = getGroupKind(setEntity(withProperty(getGroupEntity(group), '_tb_id', String(group))))!
    const detached = withoutKeys(entity, PARENT_KEYS[kind === 'layer' ? 'group' : 'layer'])
    return withProperty(detached, PARENT_KEYS[kind], String(group))
  }

  function moveMembers(ownerId: Id, ids: readonly Id[], group: GroupId): void {
    const owner = getEntity(ownerId)
    const isGroupEntity = isWorldspawn(owner) || tree.groupByEntityId.has(ownerId)
    if (!isGroupEntity && (!ownsWorldBrushes(owner) || ids.length === getBrushIds(doc, ownerId).length)) {
      setEntity(withParentKeys(owner, group))
      return
    }
    const ownKeys = owner.keys.filter(({ key }) => !isGroupingKey(key)).map(({ key, value }) => [key, value] as const)
    const keepsKeys = !isWorldspawn(owner) && hasOwnKeys(owner)
    const { id: entity } = keepsKeys ? setEntity(withParentKeys(addEntity(ownKeys), group)) : getGroupEntity(group)
    for (const id of ids) brushes.push({ ...doc.brushes.get(id)!, entity })
  }

  /** An empty `func_group` is nobody's member, but may name a group that goes. */
  function detachOrphans(removedGroupIds: ReadonlySet<GroupId>): void {
    if (removedGroupIds.size === 0) return
    for (const entity of doc.entities.values()) {
      const isStray = !entities.has(entity.id) && !tree.groupByEntityId.has(entity.id)
      if (isStray && removedGroupIds.has(getGroupId(doc, entity.id, tree)))
        setEntity(withParentKeys(entity, DEFAULT_LAYER))
    }
  }
}
