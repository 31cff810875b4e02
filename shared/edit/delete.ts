import type { Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { findKeyIndex, isWorldspawn, ownsWorldBrushes, type Entity } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import { EMPTY_SELECTION, getSelectedBrushes, groupByOwner, type Selection } from '../document/selection.ts'
import { createTransaction, type Transaction } from '../document/transaction.ts'

/** TrenchBroom's layers and groups have a `_tb_id`, by which other entities belong to them. */
export const isKeptWhenEmpty = (entity: Entity): boolean =>
  isWorldspawn(entity) || (ownsWorldBrushes(entity) && findKeyIndex(entity, '_tb_id') >= 0)

/** The entities that are removed when they lose `brushes`. */
export const findEmptiedEntityIds = (doc: MapDocument, brushes: readonly Brush[]): Id[] =>
  groupByOwner(doc, brushes)
    .filter(({ owner, whole }) => whole && !isKeptWhenEmpty(owner))
    .map(({ owner }) => owner.id)

/** A brush entity goes with its last brush. */
export function deleteObjects(doc: MapDocument, selection: Selection, label = 'Delete'): Transaction {
  const emptied = findEmptiedEntityIds(doc, getSelectedBrushes(doc, selection))
  return createTransaction(doc, label, { removed: [...selection.objects, ...emptied] }, EMPTY_SELECTION)
}
