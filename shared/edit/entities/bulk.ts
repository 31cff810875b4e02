// The report's edits. Nothing changes until the `result` is committed, so the `count` can be shown first.
import type { MapDocument } from '../../document/document.ts'
import { isSameKey, isWorldspawn, withProperty, type Entity, type KeyLine } from '../../document/entity.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { validateStorableText } from '../../formats/map/storable.ts'
import { getReferences, getTargetnames } from '../../queries/references.ts'
import { createSearchPattern } from '../../queries/search-entities.ts'
import { getValueType, isNumberList, isNumericType } from '../../queries/value-types.ts'
import { changeEntities, validateClassname, validateKeyName } from './keys.ts'

export interface BulkEdit {
  /** How many of the given entities would change. References that follow a new name come on top. */
  readonly count: number
  readonly result: EditResult
}

export interface TextReplacement {
  /** Found in any case, and never a pattern. */
  readonly find: string
  readonly replacement: string
  /** Only in the values of this key. Otherwise in all of them but the class and the numeric ones. */
  readonly key?: string
  /** Only where `find` is the whole value. */
  readonly whole?: boolean
}

/** A key of no known type counts as numeric if its value is. TrenchBroom's keys hold the groups. */
function isTextLine(doc: MapDocument, entity: Entity, { key, value }: KeyLine): boolean {
  const type = getValueType(doc, entity, key)
  return !/^(?:classname$|_tb_)/i.test(key) && !isNumericType(type) && !(type === 'text' && isNumberList(value))
}

function planBulkEdit(
  doc: MapDocument,
  selection: Selection,
  entities: readonly Entity[],
  label: string,
  change: (entity: Entity) => Entity,
): BulkEdit {
  const changes = new Map(
    entities.map((entity) => [entity, change(entity)] as const).filter(([old, now]) => old !== now),
  )
  for (const [old, now] of changes) {
    const line = now.keys.find((one) => isSameKey(one.key, 'classname') && !old.keys.includes(one))
    const validationError = line && validateClassname(doc, [old], line.value)
    if (validationError) return { count: 0, result: validationError }
  }
  const result = changeEntities(doc, selection, [...changes.keys()], label, (entity) => changes.get(entity)!)
  const count =
    'error' in result ? 0 : [...changes.keys()].filter((old) => result.doc.entities.get(old.id) !== old).length
  return { count, result }
}

/** Sets `key` on entities such as `searchEntities` finds. Worldspawn is left out unless it is the only one. */
export function setInBulk(
  doc: MapDocument,
  selection: Selection,
  entities: readonly Entity[],
  key: string,
  value: string,
): BulkEdit {
  const validationError = validateKeyName(doc, key) ?? validateStorableText(doc, value)
  if (validationError) return { count: 0, result: validationError }
  const chosen = entities.length === 1 ? entities : entities.filter((entity) => !isWorldspawn(entity))
  return planBulkEdit(doc, selection, chosen, `Set ${key}`, (entity) => withProperty(entity, key, value))
}

/**
 * Replaces text in the values of `entities`. `skippedEntities` were excluded from the replacement and keep their names,
 * so a replacement in all keys leaves the references to those names unchanged.
 */
export function replaceInBulk(
  doc: MapDocument,
  selection: Selection,
  entities: readonly Entity[],
  { find, replacement, key, whole }: TextReplacement,
  skippedEntities: readonly Entity[] = [],
): BulkEdit {
  const validationError = find ? validateStorableText(doc, replacement) : { error: 'Type the text to be replaced.' }
  if (validationError) return { count: 0, result: validationError }
  const pattern = createSearchPattern(find, whole, 'g')
  function replaceInLine(entity: Entity, line: KeyLine): KeyLine {
    if (key && !isSameKey(line.key, key)) return line
    const value = line.value.replace(pattern, () => replacement)
    return value === line.value || (!key && !isTextLine(doc, entity, line)) ? line : { ...line, value }
  }
  const preservedNames = new Set(key ? [] : skippedEntities.flatMap(getTargetnames))
  return planBulkEdit(doc, selection, entities, 'Replace in Entities', (entity) => {
    const keys = entity.keys.map((line) => replaceInLine(entity, line))
    for (const { name, line, isInKey } of preservedNames.size > 0 ? getReferences(doc, entity) : []) {
      if (!isInKey && preservedNames.has(name)) keys[line] = entity.keys[line]!
    }
    return keys.every((line, index) => line === entity.keys[index]) ? entity : { ...entity, keys }
  })
}
