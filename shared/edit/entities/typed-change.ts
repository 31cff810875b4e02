import { isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, withProperty, type Entity, type KeyLine } from '../../document/entity.ts'
import type { EditError } from '../../document/transaction.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { isNameKey } from '../../queries/references.ts'
import { getValueType, validateValue } from '../../queries/value-types.ts'
import { changeClass } from './change-class.ts'

/** Only free text keeps the spaces around it, and a link to a name that has them. */
function trimValue(doc: MapDocument, entity: Entity, line: KeyLine): KeyLine {
  const value = line.value.trim()
  if (value === line.value) return line
  const type = getValueType(doc, entity, line.key)
  const isExactLink = type === 'name' && !isNameKey(line.key) && getLinkIndex(doc).idsByName.has(line.value)
  return type === 'text' || isExactLink ? line : { ...line, value }
}

/**
 * Applies the rules of types to a change of one entity: the lines that it wrote are trimmed and validated, and a new class
 * brings its defaults. Lines that it left alone are not validated, so one bad value does not block other edits.
 */
export function applyValueTypes(doc: MapDocument, before: Entity, after: Entity): Entity | EditError {
  const oldLines = new Set(before.keys)
  const keys = after.keys.map((line) => (oldLines.has(line) ? line : trimValue(doc, after, line)))
  for (const { key, value } of keys.filter((line) => !oldLines.has(line))) {
    const expected = validateValue(getValueType(doc, after, key), value)
    if (expected) return { error: `${key} cannot be "${value}". It must be ${expected}.` }
  }
  const trimmed = { ...after, keys }
  if (isPointEntity(doc, after) && getProperty(trimmed, 'origin') === '' && getProperty(before, 'origin')) {
    return { error: 'origin cannot be empty. It must be three numbers.' }
  }
  const [oldClass, newClass] = [getClassname(before), getClassname(trimmed)]
  if (oldClass !== newClass) return changeClass(doc, withProperty(trimmed, 'classname', oldClass), newClass)
  const isUnchanged =
    keys.length === before.keys.length &&
    keys.every((line, index) => line.key === before.keys[index]!.key && line.value === before.keys[index]!.value)
  return isUnchanged ? before : trimmed
}
