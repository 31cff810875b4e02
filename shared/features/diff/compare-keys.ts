import type { Entity, KeyLine } from '../../document/entity.ts'

/** Keys whose values are names or text, in which `1.0` is not `1`. */
const TEXT_KEY_PATTERN = /name$|target|master|message|model|^map$/
const NUMBER = /^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i

/** The value with its numbers spelt one way. `key` is in lower case. */
function normalizeValue(key: string, value: string): string {
  if (!/[.e+\t]|-0| {2}|^ | $/i.test(value) || TEXT_KEY_PATTERN.test(key)) return value
  const words = value.trim().split(/\s+/)
  return words.every((word) => NUMBER.test(word)) ? words.map(Number).join(' ') : value
}

/** All lines of one key count as one thing, since each overrides those before it. By the key in lower case. */
export const groupLinesByKey = (entity: Entity | undefined): Map<string, KeyLine[]> =>
  Map.groupBy(entity?.keys ?? [], ({ key }) => key.toLowerCase())

/** What a key's lines say, to compare. */
export const normalizeKeyLines = (key: string, lines: readonly KeyLine[] | undefined): string | undefined =>
  lines?.map(({ value }) => normalizeValue(key, value)).join('\n')

export interface KeyChange {
  readonly key: string
  /** The values of its lines: one, unless the key is missing or repeated. */
  readonly before: readonly string[]
  readonly after: readonly string[]
}

const getLineValues = (lines: readonly KeyLine[] = []): string[] => lines.map(({ value }) => value)

/** Order, the case of keys and the spelling of numbers do not count. */
export function compareKeys(before: Entity, after: Entity): KeyChange[] {
  const isSame = (line: KeyLine, at: number): boolean =>
    line.key === after.keys[at]!.key && line.value === after.keys[at]!.value
  if (before.keys.length === after.keys.length && before.keys.every(isSame)) return []
  const a = groupLinesByKey(before)
  const b = groupLinesByKey(after)
  return [...new Set([...b.keys(), ...a.keys()])]
    .filter((key) => normalizeKeyLines(key, a.get(key)) !== normalizeKeyLines(key, b.get(key)))
    .map((key) => ({
      key: (b.get(key) ?? a.get(key))![0]!.key,
      before: getLineValues(a.get(key)),
      after: getLineValues(b.get(key)),
    }))
}

/** The share of their keys on which two entities agree, from 0 to 1. */
export function computeKeySimilarity(before: Entity, after: Entity): number {
  const all = new Set([...before.keys, ...after.keys].map(({ key }) => key.toLowerCase())).size
  return all ? 1 - compareKeys(before, after).length / all : 1
}
