import type { MapDocument } from './document.ts'
import { getGroupObjects } from './group-members.ts'
import { getGroupAncestors, getGroupId, getGroupTree } from './group-tree.ts'
import type { Group, GroupId } from './group.ts'
import type { Id } from './id-table.ts'
import { expandToEntity } from './selection.ts'

/** Which groups act as one thing. */
export interface GroupScope {
  /** The group that the mapper has entered. Neither it nor those around it do. */
  readonly openGroup: GroupId | null
  readonly ignoreGroups: boolean
}

export const CLOSED_GROUPS: GroupScope = { openGroup: null, ignoreGroups: false }

/** The outermost groups that act as one and hold any of `objects`, and those of `objects` that are in no such group. */
export function getSelectionUnits(
  doc: MapDocument,
  objects: Iterable<Id>,
  scope: GroupScope,
): { groups: Group[]; loose: Id[] } {
  const tree = getGroupTree(doc)
  if (scope.ignoreGroups || tree.children.size === 0) return { groups: [], loose: [...objects] }
  const open = scope.openGroup === null ? [] : getGroupAncestors(tree, scope.openGroup)
  const groups = new Set<Group>()
  const loose: Id[][] = []
  for (const [inner, ids] of Map.groupBy(objects, (id) => getGroupId(doc, id, tree))) {
    const outermost = getGroupAncestors(tree, inner).findLast(
      (group) => group.kind === 'group' && !open.includes(group),
    )
    if (outermost) groups.add(outermost)
    else loose.push(ids)
  }
  return { groups: [...groups], loose: loose.flat() }
}

/** What clicks on `parts` select: their groups, else their entities, else themselves. */
export function expandToUnits(doc: MapDocument, parts: Iterable<Id>, scope: GroupScope): Id[] {
  const { groups, loose } = getSelectionUnits(doc, parts, scope)
  const ids = new Set(groups.flatMap(({ id }) => getGroupObjects(doc, id)))
  for (const id of loose) if (!ids.has(id)) for (const part of expandToEntity(doc, id)) ids.add(part)
  return [...ids]
}
