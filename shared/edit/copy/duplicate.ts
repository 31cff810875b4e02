import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import { getFaces } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { ownsWorldBrushes } from '../../document/entity.ts'
import { findCompleteGroups } from '../../document/group-members.ts'
import type { Id } from '../../document/id-table.ts'
import { ObjectBuilder } from '../../document/object-builder.ts'
import {
  getSelectedBrushes,
  getSelectedPointEntities,
  groupByOwner,
  sortSelection,
  type Selection,
} from '../../document/selection.ts'
import { joinTransactions, type Transaction } from '../../document/transaction.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { renameInnerLinks } from '../entities/names.ts'
import { copyGroups } from '../groups/copy-groups.ts'
import { moveObjects } from '../move.ts'

/** Copies the selection, moves the copies and selects them. Copies of part of a brush entity or a group stay in it. */
export const duplicateObjects = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  offset: Vec3,
  textureLock: boolean,
): Task<Transaction> {
  const objects = new ObjectBuilder(doc)
  const copies = new Map<Id, Id>()
  const originals = sortSelection(selection)
  for (const { owner, brushes, whole } of groupByOwner(doc, getSelectedBrushes(doc, originals))) {
    const entity = whole && !ownsWorldBrushes(owner) ? objects.addBrushEntity(owner.keys) : owner.id
    for (const brush of brushes) {
      yield (0.5 * copies.size) / originals.objects.size
      copies.set(brush.id, objects.addBrush(entity, getFaces(brush), brush.detail))
    }
  }
  for (const entity of getSelectedPointEntities(doc, originals))
    copies.set(entity.id, objects.addPointEntity(entity.keys))
  const made = yield* scaleProgress(objects.toTransactionTask('Duplicate'), 0.5, 0.8)
  const added = renameInnerLinks({ ...made, addedIds: [] })
  const whole = findCompleteGroups(doc, selection.objects)
  const copied = copyGroups(doc, added, copies, ({ id }) => (whole.has(id) ? 'copy' : id))
  const moved = yield* scaleProgress(moveObjects.asTask(copied.doc, copied.selection, offset, textureLock), 0.8, 1)
  return joinTransactions(copied.label, [copied, moved])
})
