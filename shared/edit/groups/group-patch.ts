// The one way to change layers, groups and membership, whatever the dialect stores them as.
import { findEntity, isObject, type MapDocument } from '../../document/document.ts'
import { ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import { getGroupId, getGroupTree } from '../../document/group-tree.ts'
import { DEFAULT_LAYER, INITIAL_DEFAULT_LAYER, isSameGroup, type Group, type GroupId } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { getOrCreateWorldspawn } from '../../document/object-builder.ts'
import { applyPatch, type Patch } from '../../document/patch.ts'
import { getAllObjectIds } from '../../document/selection.ts'
import { regroupByKeys, type GroupChange } from './group-patch-builder.ts'

/** The patch that makes the change. Brushes and point entities keep their ids. */
export function createGroupPatch(doc: MapDocument, change: Partial<GroupChange>): Patch {
  const whole: GroupChange = { put: [], removed: [], moves: new Map(), ...change }
  return doc.dialect.groupStorage === 'comments' ? regroupByComments(doc, whole) : regroupByKeys(doc, whole)
}

function regroupByComments(doc: MapDocument, { put, removed, moves }: GroupChange): Patch {
  const brushes: Patch['brushes'][number][] = []
  const entities = new Map<Id, Entity>()
  for (const [id, group] of moves) {
    const brush = doc.brushes.get(id)
    const owner = findEntity(doc, id)!
    const { group: old = DEFAULT_LAYER, ...rest } = owner
    if (brush && old === DEFAULT_LAYER && ownsWorldBrushes(owner)) {
      if (brush.group !== group) brushes.push({ ...brush, group })
    } else if (old !== group) entities.set(owner.id, group === DEFAULT_LAYER ? rest : { ...rest, group })
  }
  if (put.length + removed.length > 0) {
    const all = new Map(getGroupTree(doc).groups)
    for (const group of put) all.set(group.id, group)
    for (const id of removed) all.delete(id)
    const groups = [...all.values()].filter((group) => !isSameGroup(group, INITIAL_DEFAULT_LAYER))
    const world = getOrCreateWorldspawn(doc, doc.nextId)
    const { groups: _, ...rest } = entities.get(world.id) ?? world
    entities.set(world.id, groups.length ? { ...rest, groups } : rest)
  }
  return { brushes, entities: [...entities.values()], removed: [] }
}

/** How a map is organised, apart from how its dialect stores that. */
export interface GroupStructure {
  /** The default layer comes first. */
  readonly groups: readonly Group[]
  /** The brushes and point entities that are anywhere but directly in the default layer. */
  readonly groupIds: ReadonlyMap<Id, GroupId>
}

export function getGroupStructure(doc: MapDocument): GroupStructure {
  const tree = getGroupTree(doc)
  const entries = getAllObjectIds(doc).map((id) => [id, getGroupId(doc, id, tree)] as const)
  return {
    groups: [...tree.groups.values()],
    groupIds: new Map(entries.filter(([, group]) => group !== DEFAULT_LAYER)),
  }
}

/** The same brushes and point entities, under the same ids, with no trace of layers or groups. */
export function withoutGroupStructure(doc: MapDocument): MapDocument {
  const { groups, groupIds } = getGroupStructure(doc)
  const isPlain = isSameGroup(groups[0]!, INITIAL_DEFAULT_LAYER)
  const change: GroupChange = {
    put: isPlain ? [] : [INITIAL_DEFAULT_LAYER],
    removed: groups.slice(1).map(({ id }) => id),
    moves: new Map(groupIds.keys().map((id) => [id, DEFAULT_LAYER])),
  }
  return applyPatch(doc, createGroupPatch(doc, change))
}

/**
 * Organises a map that has no layers or groups yet. To carry them into another dialect, keep the objects' ids (or
 * renumber `groupIds`): `withGroupStructure(convert(withoutGroupStructure(doc)), getGroupStructure(doc))`. Links between groups are not carried.
 */
export function withGroupStructure(doc: MapDocument, { groups, groupIds }: GroupStructure): MapDocument {
  const put = groups.filter((group) => !isSameGroup(group, INITIAL_DEFAULT_LAYER))
  const moves = new Map(groupIds.entries().filter(([id]) => isObject(doc, id)))
  return applyPatch(doc, createGroupPatch(doc, { put, moves }))
}
