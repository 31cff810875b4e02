// TrenchBroom makes each linked group again from whichever is edited, by way of `_tb_transformation`. So that key must
// follow a transform, and a group that no longer matches the others must leave them, or its changes would be lost there.
import { formatNumbers } from '../../base/numbers.ts'
import type { MapDocument } from '../../document/document.ts'
import { getNumbers, getProperty, hasKey, withProperty, type Entity } from '../../document/entity.ts'
import { findCompleteGroups } from '../../document/group-members.ts'
import { getGroupAncestors, getGroupId, getGroupTree, sampleIdsByGroup } from '../../document/group-tree.ts'
import type { GroupId } from '../../document/group.ts'
import type { Selection } from '../../document/selection.ts'
import { appendPatch, type Transaction } from '../../document/transaction.ts'
import { LINK_KEY, TRANSFORMATION_KEY, withoutKeys } from '../../document/trenchbroom-keys.ts'
import { createRows, type Affine } from '../../geometry/affine.ts'
import { composeTransforms } from '../../geometry/transforms.ts'
import { AXES, mapAxes, readVec3 } from '../../geometry/vec3.ts'
import { addWarning } from '../face-warnings.ts'

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

function withTransformation(entity: Entity, affine: Affine): Entity {
  const written = getNumbers(entity, TRANSFORMATION_KEY)
  const matrix = Float64Array.from(written.length === IDENTITY.length ? written : IDENTITY)
  const old = {
    rows: createRows((axis) => readVec3(matrix, axis * 4)),
    offset: mapAxes((axis) => matrix[axis * 4 + 3]!),
  }
  const { rows, offset } = composeTransforms(old, affine)
  const numbers = [...AXES.flatMap((axis) => [...rows[axis], offset[axis]]), ...IDENTITY.slice(12)]
  return withProperty(entity, TRANSFORMATION_KEY, formatNumbers(numbers))
}

/** The linked groups that are selected whole, as a transform leaves them. */
export function transformLinkedGroups(doc: MapDocument, { objects }: Selection, affine: Affine): Entity[] {
  const { entityIdByGroup, links } = getGroupTree(doc)
  if (entityIdByGroup.size === 0) return []
  return [...findCompleteGroups(doc, objects)].flatMap((id) => {
    const entity = doc.entities.get(entityIdByGroup.get(id)!)!
    return links.has(id) || hasKey(entity, TRANSFORMATION_KEY) ? withTransformation(entity, affine) : []
  })
}

/** `edit`, extended to unlink the groups of `before` inside which it changed something. */
export function unlinkEditedGroups(before: MapDocument, edit: Transaction): Transaction {
  const { doc, changed } = edit
  const [oldTree, tree] = [getGroupTree(before), getGroupTree(doc)]
  const touched = new Set<GroupId>()
  for (const id of oldTree.links.size ? sampleIdsByGroup(before, doc, changed) : []) {
    const group = oldTree.groupByEntityId.get(id) ?? tree.groupByEntityId.get(id)
    // A group's own name and state are not shared, but its place is part of its parent.
    const groupIds =
      group === undefined
        ? [getGroupId(before, id, oldTree), getGroupId(doc, id, tree)]
        : [oldTree.groups.get(group)?.parent, tree.groups.get(group)?.parent]
    if (group === undefined || groupIds[0] !== groupIds[1])
      for (const groupId of groupIds) if (groupId) touched.add(groupId)
  }
  const around = new Set(
    [...touched]
      .flatMap((id) => [...getGroupAncestors(oldTree, id), ...getGroupAncestors(tree, id)])
      .map(({ id }) => id),
  )
  const entities = [...around].flatMap((id) => {
    if (!oldTree.links.has(id) || !tree.links.has(id)) return []
    const old = before.entities.get(oldTree.entityIdByGroup.get(id)!)!
    const entity = doc.entities.get(tree.entityIdByGroup.get(id)!)!
    const isTransformed = getProperty(old, TRANSFORMATION_KEY) !== getProperty(entity, TRANSFORMATION_KEY)
    return isTransformed ? [] : withoutKeys(entity, LINK_KEY, TRANSFORMATION_KEY)
  })
  if (entities.length === 0) return edit
  const warning =
    entities.length === 1
      ? `The group ${getProperty(entities[0]!, '_tb_name')} was edited inside, so it is no longer linked to its copies.`
      : `${entities.length} groups were edited inside, so they are no longer linked to their copies.`
  return addWarning(appendPatch(edit, { entities }), warning)
}
