// These edits keep the brushes' ids, and so the selection. An entity that loses its last brush goes.
import type { Brush } from '../../document/brush.ts'
import { findEntity, getOwner, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, isWorldspawn, ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import { getGroupId, hasGroups } from '../../document/group-tree.ts'
import { DEFAULT_LAYER } from '../../document/group.ts'
import type { Id } from '../../document/id-table.ts'
import { getOrCreateWorldspawn } from '../../document/object-builder.ts'
import { getSelectedBrushes, groupByOwner, type Selection } from '../../document/selection.ts'
import {
  appendPatch,
  createTransaction,
  type EditError,
  type EditResult,
  type Transaction,
} from '../../document/transaction.ts'
import { findEmptiedEntityIds } from '../delete.ts'
import { createGroupPatch } from '../groups/group-patch.ts'
import { changeClass } from './change-class.ts'
import { createDefaultKeys, validateNewEntity } from './new-entity.ts'

const NO_BRUSHES_ERROR: EditError = { error: 'Select some brushes first.' }

function reparentBrushes(
  doc: MapDocument,
  selection: Selection,
  label: string,
  all: readonly Brush[],
  to: Entity,
): Transaction {
  const moving = all.filter(({ entity }) => entity !== to.id)
  const removed = findEmptiedEntityIds(doc, moving)
  const brushes = moving.map((brush) => ({ ...brush, entity: to.id, group: DEFAULT_LAYER }))
  const entities = moving.length && doc.entities.get(to.id) !== to ? [to] : []
  const reparented = createTransaction(doc, label, { brushes, entities, removed }, selection)
  if (!hasGroups(doc) || (doc.entities.get(to.id) && !isWorldspawn(to))) return reparented
  // World brushes stay in their layers and groups, and a new entity is where its first brush was.
  const placed = isWorldspawn(to) ? moving : moving.slice(0, 1)
  const moves = new Map(placed.map(({ id }) => [id, getGroupId(doc, id)]))
  return appendPatch(reparented, createGroupPatch(reparented.doc, { moves }))
}

/**
 * Turns the selected brushes into one entity with its defaults. If they are exactly one brush entity already, that one
 * changes its class with `changeClass`, and so keeps its links.
 */
export function createBrushEntity(doc: MapDocument, selection: Selection, className: string): EditResult {
  const brushes = getSelectedBrushes(doc, selection)
  const validationError = brushes.length ? validateNewEntity(doc, className, 'solid') : NO_BRUSHES_ERROR
  if (validationError) return validationError
  const label = `Make ${className}`
  const id = doc.nextId
  const fresh: Entity = { id, position: id, keys: createDefaultKeys(doc, className, 'solid'), source: null }
  const [{ owner, whole } = { owner: fresh, whole: false }, other] = groupByOwner(doc, brushes)
  if (other || !whole || ownsWorldBrushes(owner)) return reparentBrushes(doc, selection, label, brushes, fresh)

  const entity = changeClass(doc, owner, className)
  return createTransaction(doc, label, { entities: entity === owner ? [] : [entity] }, selection)
}

/** Moves the selected brushes into a brush entity. `target` is its id, or that of one of its brushes. */
export function addToEntity(doc: MapDocument, selection: Selection, target: Id): EditResult {
  const entity = findEntity(doc, target)
  if (!entity || isPointEntity(doc, entity)) return { error: 'Choose an entity that is made of brushes.' }
  const brushes = getSelectedBrushes(doc, selection)
  return brushes.length
    ? reparentBrushes(doc, selection, `Add to ${getClassname(entity)}`, brushes, entity)
    : NO_BRUSHES_ERROR
}

/** Those of the selected brushes that are in a `func_group` are of the world already, and stay in their group. */
export function moveToWorld(doc: MapDocument, selection: Selection): EditResult {
  const brushes = getSelectedBrushes(doc, selection).filter((brush) => !ownsWorldBrushes(getOwner(doc, brush)))
  if (brushes.length === 0) return { error: 'Select brushes that belong to an entity first.' }
  return reparentBrushes(doc, selection, 'Move to World', brushes, getOrCreateWorldspawn(doc, doc.nextId))
}
