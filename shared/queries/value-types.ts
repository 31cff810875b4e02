// The one validator for each type of value. Edits refuse what it refuses, and the problem checks report it.
import { isDecimal } from '../base/numbers.ts'
import { getDefinition } from '../document/definitions.ts'
import type { MapDocument } from '../document/document.ts'
import { getClassname, type Entity } from '../document/entity.ts'
import { findKey } from '../games/definitions.ts'
import type { KeyDefinition } from '../games/entity-class.ts'
import { isLinkKey, isManagerTarget, isNameKey } from './references.ts'

interface NumberFormat {
  /** The allowed counts of numbers. */
  readonly counts: readonly number[]
  readonly isWhole?: boolean
  /** Completes "It must be …". */
  readonly expected: string
}

const NUMBER = 'a number, such as 100 or 1.5'

const NUMBER_FORMATS = {
  number: { counts: [1], expected: NUMBER },
  // FGDs declare fractions and vectors as `integer` too.
  numberOrVector: { counts: [1, 3], expected: NUMBER },
  vector: { counts: [3], expected: 'three numbers, such as 0 128 -16.5' },
  colour: { counts: [1, 3, 4], expected: 'a colour, such as 255 128 0, or one with a brightness' },
  flags: { counts: [1], isWhole: true, expected: 'a whole number, such as 0 or 2049' },
} as const satisfies Record<string, NumberFormat>

/** A `name` is that of an entity or a class. */
export type ValueType = keyof typeof NUMBER_FORMATS | 'name' | 'path' | 'text'

/** The engines and the compilers read these keys on every class, whatever an FGD declares. */
const FIXED_TYPES = new Map<string, ValueType>([
  ['classname', 'name'],
  ['origin', 'vector'],
  ['angles', 'vector'],
  ['mangle', 'vector'],
  ['angle', 'number'],
  ['spawnflags', 'flags'],
  ['_light', 'colour'],
  ['_color', 'colour'],
  ['wad', 'path'],
  ['_wad', 'path'],
  ['_external_map', 'path'],
])

/** For classes whose further keys are a list: the type of each entry's value. */
const LIST_ENTRY_TYPES = new Map<string, ValueType>([
  ['multi_manager', 'number'],
  ['game_player_equip', 'number'],
  ['info_texlights', 'colour'],
])

/** The MESS preprocessor replaces these before a compile. */
const MACRO_EXPRESSION = /^[^{]*\{.*\}/

const isFiniteNumber = (text: string): boolean => isDecimal(text) && Number.isFinite(Number(text))

const isWholeNumber = (text: string): boolean => /^[-+]?\d+(?:\.0*)?$/.test(text)

const splitWords = (value: string): string[] => value.trim().split(/\s+/)

/** Whether `value` has one or more numbers, and nothing else. */
export const isNumberList = (value: string): boolean => splitWords(value).every(isFiniteNumber)

function getDeclaredType({ type, choices, default: defaultValue }: KeyDefinition): ValueType {
  if (type === 'studio' || type === 'sprite' || type === 'sound') return 'path'
  // Some FGDs declare a name as a number, as its default shows.
  if (defaultValue && !isNumberList(defaultValue)) return 'text'
  if (type === 'choices')
    return choices.length && choices.every(({ value }) => !value || isDecimal(value)) ? 'number' : 'text'
  if (type === 'color255' || type === 'color1') return 'colour'
  if (type === 'integer' || type === 'angle') return 'numberOrVector'
  if (type === 'float') return 'number'
  return type === 'vector' || type === 'flags' ? type : 'text'
}

export function getValueType(doc: MapDocument, entity: Entity, key: string): ValueType {
  const fixedType = FIXED_TYPES.get(key.toLowerCase())
  if (fixedType) return fixedType
  const definition = getDefinition(doc, entity)
  const entryType = LIST_ENTRY_TYPES.get(getClassname(entity).toLowerCase())
  if (entryType && isManagerTarget(definition, key)) return entryType
  if (isNameKey(key) || isLinkKey(definition, key)) return 'name'
  const declared = findKey(definition, key)
  return declared ? getDeclaredType(declared) : 'text'
}

export const isNumericType = (type: ValueType): type is keyof typeof NUMBER_FORMATS => type in NUMBER_FORMATS

/**
 * What a value of `type` must be, if `value` is not that. The games would read it as 0, or up to the first comma, with
 * no message. An empty value is valid, and stands for the default.
 */
export function validateValue(type: ValueType, value: string): string | null {
  if (!isNumericType(type) || !value.trim() || MACRO_EXPRESSION.test(value)) return null
  const { counts, isWhole, expected }: NumberFormat = NUMBER_FORMATS[type]
  const words = splitWords(value)
  const isValid = counts.includes(words.length) && words.every(isWhole ? isWholeNumber : isFiniteNumber)
  return isValid ? null : expected
}
