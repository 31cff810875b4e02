import { findKeyIndex, isSameKey, type Entity, type KeyLine } from '../../document/entity.ts'
import { getProfile } from '../../games/profiles.ts'
import { isMultiManager } from '../../queries/references.ts'
import { getKeyMarker } from '../merge/conflicts.ts'
import type { CheckContext, ProblemCheck } from './check.ts'
import { createEntityFix, createRemoveKeysFix } from './fixes.ts'

/** The compiler looks these up in lower case only. */
const COMPILER_KEY = /^(?:classname|origin|mapversion|targetname|target|style|angles|_light)$/i

const isMiscased = ({ key }: KeyLine): boolean => COMPILER_KEY.test(key) && key !== key.toLowerCase()

/** A `multi_manager` fires a target once for each line, and in a merge conflict the mapper chooses. */
const isOverridden = (line: KeyLine, entity: Entity, { doc }: CheckContext): boolean =>
  entity.keys[findKeyIndex(entity, line.key)] !== line && !isMultiManager(entity) && !getKeyMarker(doc, line)

/** Names the lines that pass the test. */
const createKeyCheck =
  (
    test: (line: KeyLine, entity: Entity, scene: CheckContext) => boolean,
    say: (keys: string, scene: CheckContext) => string,
  ): ProblemCheck['checkEntity'] =>
  (entity, scene) => {
    const keys = entity.keys.filter((line) => test(line, entity, scene)).map(({ key }) => `"${key.slice(0, 40)}"`)
    return keys.length ? say([...new Set(keys)].slice(0, 4).join(', '), scene) : undefined
  }

/** Removing a line that overrides another would bring that one to life. */
function isBlank(line: KeyLine, entity: Entity): boolean {
  return (
    !line.value &&
    !isSameKey(line.key, 'classname') &&
    !isMultiManager(entity) &&
    entity.keys.every((other) => other === line || !isSameKey(other.key, line.key))
  )
}

export const KEY_CHECKS: readonly ProblemCheck[] = [
  {
    id: 'long-key',
    title: 'Key or value too long',
    severity: 'warning',
    checkEntity: createKeyCheck(
      ({ key, value }, _, { doc }) =>
        (key.length > getProfile(doc).limits.maxKeyLength || value.length > getProfile(doc).limits.maxValueLength) &&
        !key.startsWith('_tb_'),
      (keys, { doc }) =>
        `${keys}: a key may have ${getProfile(doc).limits.maxKeyLength} characters, and a value ${getProfile(doc).limits.maxValueLength}.`,
    ),
  },
  {
    id: 'quote',
    title: 'Quote in a key or value',
    severity: 'warning',
    checkEntity: createKeyCheck(
      ({ key, value }) => (key + value).includes('"'),
      (keys) => `The game would end ${keys} at the quote.`,
    ),
    fixes: [
      createEntityFix('Use Apostrophes', (entity) => {
        const mend = (text: string): string => text.replaceAll(/\\?"/g, "'")
        return {
          ...entity,
          keys: entity.keys.map((line) => ({ ...line, key: mend(line.key), value: mend(line.value) })),
        }
      }),
    ],
  },
  {
    id: 'key-case',
    title: 'Key that the compiler overlooks',
    severity: null,
    checkEntity: createKeyCheck(isMiscased, (keys) => `The compiler finds ${keys} only in lower case.`),
    fixes: [
      createEntityFix('Write in Lower Case', (entity) => ({
        ...entity,
        keys: entity.keys.map((line) => (isMiscased(line) ? { ...line, key: line.key.toLowerCase() } : line)),
      })),
    ],
  },
  {
    id: 'empty-key',
    title: 'Key without a name',
    severity: 'warning',
    checkEntity: createKeyCheck(
      ({ key }) => !key.trim(),
      () => 'A line has a value but no key.',
    ),
    fixes: [createRemoveKeysFix('Remove the Line', ({ key }) => !key.trim())],
  },
  {
    id: 'repeated-key',
    title: 'Repeated key',
    severity: 'hint',
    checkEntity: createKeyCheck(isOverridden, (keys) => `Of the lines with ${keys}, the last one counts.`),
    fixes: [createRemoveKeysFix('Keep the Last', (line, entity, _, scene) => isOverridden(line, entity, scene))],
  },
  {
    id: 'empty-value',
    title: 'Key without a value',
    severity: 'hint',
    checkEntity: createKeyCheck(isBlank, (keys) => `Nothing is set for ${keys}.`),
    fixes: [createRemoveKeysFix('Remove the Key', isBlank)],
  },
]
