import type { MapDocument } from '../../document/document.ts'
import { findKeyIndex, getProperty, isSameKey, withProperty, type Entity, type KeyLine } from '../../document/entity.ts'
import { getValueType, validateValue } from '../../queries/value-types.ts'
import type { ProblemCheck } from './check.ts'
import { createEntityFix } from './fixes.ts'

const MAX_SHOWN_LENGTH = 60
/** For keys that no definition declares: one word that ends in a file extension. */
const FILE_PATH = /^\S+\.[a-z]\w{1,3}$/i

type LineFilter = (line: KeyLine) => boolean

const isOrigin: LineFilter = ({ key }) => isSameKey(key, 'origin')

const isEffective = (entity: Entity, line: KeyLine): boolean => entity.keys[findKeyIndex(entity, line.key)] === line

function createValueCheck(isChecked: LineFilter): Pick<ProblemCheck, 'checkEntity' | 'fixes'> {
  const validateLine = (doc: MapDocument, entity: Entity, { key, value }: KeyLine): string | null =>
    validateValue(getValueType(doc, entity, key), value)
  const findInvalidLines = (doc: MapDocument, entity: Entity): KeyLine[] =>
    entity.keys.filter((line) => isChecked(line) && validateLine(doc, entity, line) && isEffective(entity, line))
  // `255,128,0` is a list, and `1,000` may be a thousand.
  const replaceDecimalCommas = (doc: MapDocument, entity: Entity): Entity =>
    findInvalidLines(doc, entity).reduce(
      (changed, { key, value }) => withProperty(changed, key, value.replaceAll(/(?<=\d),(?=\d)(?!\d{3}\b)/g, '.')),
      entity,
    )
  return {
    checkEntity: (entity, { doc }) =>
      findInvalidLines(doc, entity)
        .map(
          (line) =>
            `Its ${line.key} is "${line.value.slice(0, MAX_SHOWN_LENGTH)}", and must be ${validateLine(doc, entity, line)}.`,
        )
        .join(' '),
    fixes: [
      createEntityFix(
        'Use Decimal Points',
        (entity, _, { doc }) => replaceDecimalCommas(doc, entity),
        ({ doc }, { object }) =>
          findInvalidLines(doc, replaceDecimalCommas(doc, doc.entities.get(object!)!)).length === 0,
      ),
    ],
  }
}

/** A `message` has backslashes for its line breaks, and the compiler drops TrenchBroom's keys. */
function isBackslashPath(doc: MapDocument, entity: Entity, line: KeyLine): boolean {
  const { key, value } = line
  if (!value.includes('\\') || /^(?:message$|_tb_)/i.test(key) || !isEffective(entity, line)) return false
  return getValueType(doc, entity, key) === 'path' || FILE_PATH.test(value)
}

export const VALUE_CHECKS: readonly ProblemCheck[] = [
  { id: 'invalid-origin', title: 'Position that cannot be read', severity: 'error', ...createValueCheck(isOrigin) },
  {
    id: 'invalid-value',
    title: 'Value that cannot be read',
    severity: 'warning',
    ...createValueCheck((line) => !isOrigin(line)),
  },
  {
    id: 'backslash-path',
    title: 'Backslash in a path',
    severity: null,
    checkAllEntities: ({ doc }) =>
      doc.entities.values().flatMap((entity) =>
        entity.keys
          .filter((line) => isBackslashPath(doc, entity, line))
          .map(({ key, value }) => ({
            object: entity.id,
            subject: key,
            message: `Its ${key} is ${value.slice(0, MAX_SHOWN_LENGTH)}. The compiler and the game read \\n and the like as escapes.`,
          })),
      ),
    fixes: [
      createEntityFix('Use Slashes', (entity, { subject }) =>
        withProperty(entity, subject!, getProperty(entity, subject!)!.replaceAll('\\', '/')),
      ),
    ],
  },
]
