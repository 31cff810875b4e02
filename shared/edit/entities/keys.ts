import { getWorldspawn, isPointEntity, type MapDocument } from '../../document/document.ts'
import {
  hasKey,
  isSameKey,
  isWorldspawn,
  ownsWorldBrushes,
  withKeyLine,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { getOrCreateWorldspawn } from '../../document/object-builder.ts'
import { selectObjects, type Selection } from '../../document/selection.ts'
import { createTransaction, type EditError, type EditResult } from '../../document/transaction.ts'
import { validateKeyValue, validateStorableText } from '../../formats/map/storable.ts'
import { updateRenamedReferences } from './names.ts'
import { SECOND_WORLD_ERROR, validateClassKind } from './new-entity.ts'
import { applyValueTypes } from './typed-change.ts'

/** A row of the key table. A key that an entity repeats has a row for each of its lines. */
export interface KeyRef {
  readonly key: string
  /** How many later lines have the same key. The line with none is the one that counts. */
  readonly overriddenBy: number
}

export interface KeyRow extends KeyRef {
  /** `null` if the entities differ in it, or only some have it. */
  readonly value: string | null
}

/** The entities whose keys are shown: those of the selection, or worldspawn when nothing is selected. */
export function getKeyOwners(doc: MapDocument, { objects, faces }: Selection): Entity[] {
  const ids = new Set<Id>()
  for (const id of faces.size ? faces.keys() : objects) ids.add(doc.brushes.get(id)?.entity ?? id)
  const owners = [...ids].map((id) => doc.entities.get(id)!)
  // World brushes that are selected along with entities must not carry an edit into their group or into worldspawn.
  const entities = owners.filter((entity) => !ownsWorldBrushes(entity))
  const groups = owners.filter((entity) => !isWorldspawn(entity))
  return [entities, groups, owners].find(({ length }) => length > 0) ?? [getOrCreateWorldspawn(doc, doc.nextId)]
}

export function getKeyRows(entities: readonly Entity[]): KeyRow[] {
  const rows = entities.flatMap(({ keys }) => {
    const remaining = Map.groupBy(keys, ({ key }) => key.toLowerCase())
    return keys.map(({ key, value }) => {
      const repeats = remaining.get(key.toLowerCase())!
      repeats.pop()
      return { key, overriddenBy: repeats.length, value }
    })
  })
  const rowsByKey = Map.groupBy(rows, ({ key, overriddenBy }) => `${overriddenBy} ${key.toLowerCase()}`)
  return Array.from(rowsByKey.values(), (matches) => {
    const first = matches[0]!
    const isShared = matches.length === entities.length && matches.every(({ value }) => value === first.value)
    return isShared ? first : { ...first, value: null }
  })
}

function findLineIndex({ keys }: Entity, { key, overriddenBy }: KeyRef): number {
  let toSkip = overriddenBy
  return keys.findLastIndex((line) => isSameKey(line.key, key) && toSkip-- === 0)
}

/** Passes each of `owners` through `change` and `applyValueTypes`. References follow the names that it changes. */
export function changeEntities(
  doc: MapDocument,
  selection: Selection,
  owners: readonly Entity[],
  label: string,
  change: (entity: Entity) => Entity,
): EditResult {
  const entities: Entity[] = []
  for (const owner of owners) {
    const changed = change(owner)
    const typed = changed === owner ? owner : applyValueTypes(doc, owner, changed)
    if ('error' in typed) return typed
    if (typed !== owner) entities.push(typed)
  }
  const transaction = updateRenamedReferences(doc, createTransaction(doc, label, { entities }, selection))
  // An entity that became a `func_group` has no shape left to select.
  const shapeless = entities.filter(
    (entity) => selection.objects.has(entity.id) && !isPointEntity(transaction.doc, entity),
  )
  if (shapeless.length === 0) return transaction
  const shapelessIds = new Set(shapeless.map(({ id }) => id))
  return { ...transaction, selection: selectObjects(selection.objects.difference(shapelessIds)) }
}

const isClassLine = (ref: KeyRef): boolean => isSameKey(ref.key, 'classname') && ref.overriddenBy === 0
const MISSING_CLASS_ERROR: EditError = { error: 'Every entity needs a classname.' }

export const validateKeyName = (doc: MapDocument, key: string): EditError | null =>
  key.trim() ? validateStorableText(doc, key) : { error: 'A key needs a name.' }

export function validateClassname(doc: MapDocument, owners: readonly Entity[], text: string): EditError | null {
  const className = text.trim()
  if (!className) return MISSING_CLASS_ERROR
  const becomesWorld = isSameKey(className, 'worldspawn')
  if (owners.some(isWorldspawn)) return becomesWorld ? null : { error: "The world's class must stay worldspawn." }
  if (becomesWorld) return owners.length > 1 || getWorldspawn(doc) ? SECOND_WORLD_ERROR : null
  const kinds = new Set(owners.map((entity) => (isPointEntity(doc, entity) ? 'point' : 'solid')))
  return [...kinds].map((kind) => validateClassKind(doc, className, kind)).find(Boolean) ?? null
}

/**
 * Sets the value on every shown entity, adding the key to those that lack it. References follow a new `targetname` (see
 * `updateRenamedReferences`), so commit that once it is complete: a half-typed name could merge with another entity's.
 */
export function setKey(doc: MapDocument, selection: Selection, ref: KeyRef, value: string): EditResult {
  const owners = getKeyOwners(doc, selection)
  const validationError =
    validateKeyName(doc, ref.key) ??
    validateKeyValue(doc, value) ??
    (isClassLine(ref) ? validateClassname(doc, owners, value) : null)
  if (validationError) return validationError
  return changeEntities(doc, selection, owners, `Set ${ref.key}`, (entity) => {
    if (ref.overriddenBy === 0) return withProperty(entity, ref.key, value)
    return withKeyLine(entity, findLineIndex(entity, ref), { value })
  })
}

export function renameKey(doc: MapDocument, selection: Selection, ref: KeyRef, text: string): EditResult {
  const key = text.trim()
  const validationError = isClassLine(ref) && !isSameKey(key, ref.key) ? MISSING_CLASS_ERROR : validateKeyName(doc, key)
  if (validationError) return validationError
  const owners = getKeyOwners(doc, selection)
  const hasCollision = (entity: Entity): boolean => findLineIndex(entity, ref) >= 0 && hasKey(entity, key)
  if (!isSameKey(key, ref.key) && owners.some(hasCollision)) {
    return { error: `There is a key named ${key} already. Change that one, or choose another name.` }
  }
  if (isSameKey(key, 'classname') && !isSameKey(key, ref.key)) {
    for (const entity of owners) {
      const line = entity.keys[findLineIndex(entity, ref)]
      const badClass = line && validateClassname(doc, owners, line.value)
      if (badClass) return badClass
    }
  }
  return changeEntities(doc, selection, owners, `Rename ${ref.key}`, (entity) =>
    withKeyLine(entity, findLineIndex(entity, ref), { key }),
  )
}

export function removeKey(doc: MapDocument, selection: Selection, ref: KeyRef): EditResult {
  if (isClassLine(ref)) return MISSING_CLASS_ERROR
  return changeEntities(doc, selection, getKeyOwners(doc, selection), `Remove ${ref.key}`, (entity) => {
    const index = findLineIndex(entity, ref)
    return index < 0 ? entity : { ...entity, keys: entity.keys.toSpliced(index, 1) }
  })
}
