import { getDefinition } from '../document/definitions.ts'
import { isPointEntity, type MapDocument } from '../document/document.ts'
import { getClassname, hasKey, ownsWorldBrushes, type Entity } from '../document/entity.ts'
import { indexKeys } from '../games/definitions.ts'
import type { EntityClass, FlagDefinition, KeyDefinition, KeyType } from '../games/entity-class.ts'
import { getLightKey } from './lights.ts'
import { getAngleConvention } from './orientation.ts'
import { isLinkKey, isNameKey } from './references.ts'

export interface FlagRow extends FlagDefinition {
  /** `mixed` if only some of the entities have it on. A missing key has every flag off, as in the games. */
  readonly state: 'on' | 'off' | 'mixed'
  /** False for a bit that is set and that no definition explains. */
  readonly isKnown: boolean
}

/**
 * A key, for all of the entities at once. Of lines that repeat a key it shows the one that counts; `getKeyRows` has all.
 * Its `type` chooses the editor: `setFlag` for `flags`, `colourOf` and `setColour` for `color255` and `color1`, `getOrientation`
 * and `setOrientation` for `angle`, and `setKey` for the rest.
 */
export interface InspectorRow extends KeyDefinition {
  /** `absent`: no entity has the key, so show the default, dimmed. `mixed`: they differ, or only some have it. */
  readonly state: 'present' | 'absent' | 'mixed'
  /** Empty unless the state is `present`. */
  readonly value: string
  /** False for a key that no definition of these classes has. */
  readonly isKnown: boolean
  readonly flags: readonly FlagRow[]
}

export interface EntityInspection {
  /** `null` if the entities' classes differ. */
  readonly className: string | null
  /** `null` if the classes differ, or if the class is not defined. */
  readonly definition: EntityClass | null
  /** The keys that every class has, in the definition's order, and then all others that an entity has. */
  readonly rows: readonly InspectorRow[]
}

/** A default that new entities must not get as a key is stated in the help alone, as a last sentence "40 unless set." */
const getEffectiveDefault = (key: KeyDefinition): string =>
  key.default || (/(?:^|\. )(-?[\d.]+) unless set\.$/.exec(key.help)?.[1] ?? '')

export const createKeyDefinition = (name: string, type: KeyType, label = name, help = ''): KeyDefinition => ({
  name,
  type,
  label,
  help,
  default: '',
  choices: [],
  flags: [],
})

const ORIGIN_KEY = createKeyDefinition('origin', 'string', 'Position', 'X, Y and Z.')

/** Logic and sound, for which a direction means nothing. */
const UNORIENTED_CLASS = /^(?:multi|game_|ambient_|trigger_(?:relay|auto|changetarget)$|info_(?:ctfdetect|null)$)/i

/** The bits of a flags value, which the games read as a whole number of 32 bits, possibly negative. */
export function parseFlagBits(value: string): bigint {
  const bits = BigInt(/^\s*\+?(-?\d{1,20})/.exec(value)?.[1] ?? 0)
  return bits < 0n ? BigInt.asUintN(32, bits) : bits
}

/** By name in lower case: the keys of the class, and those that FGDs tend to leave out. */
function getClassKeys(doc: MapDocument, entity: Entity): Map<string, KeyDefinition> {
  const keys = indexKeys(getDefinition(doc, entity))
  if (ownsWorldBrushes(entity)) return keys
  const lightKey = getLightKey(doc, entity)
  const declareKey = (name: string, type: KeyType, label: string) =>
    keys.set(name, { ...(keys.get(name) ?? createKeyDefinition(name, type, label)), type })
  if (lightKey) declareKey(lightKey, 'color255', 'Colour')
  const { newKey } = getAngleConvention(doc, entity)
  if (keys.has(newKey) || hasKey(entity, newKey) || !UNORIENTED_CLASS.test(getClassname(entity))) {
    declareKey(newKey, 'angle', 'Angles')
  }

  if (isPointEntity(doc, entity)) keys.getOrInsert(ORIGIN_KEY.name, ORIGIN_KEY)
  return keys
}

function inferKeyType({ name, type }: KeyDefinition): KeyType {
  if (type === 'target_source' && !isNameKey(name)) return 'target_destination'
  if (type !== 'string') return type
  if (isLinkKey(undefined, name)) return 'target_destination'
  return isNameKey(name) ? 'target_source' : name.toLowerCase() === 'spawnflags' ? 'flags' : type
}

/** A bit that the classes explain in different ways gets all of their labels. */
function buildFlagRows(keys: readonly KeyDefinition[], values: readonly string[]): FlagRow[] {
  const all = values.map(parseFlagBits)
  const getState = (bit: number): FlagRow['state'] => {
    const on = all.filter((bits) => (bits & BigInt(bit)) === BigInt(bit)).length
    return on === 0 ? 'off' : on === all.length ? 'on' : 'mixed'
  }
  const byBit = Map.groupBy(
    keys.flatMap(({ flags }) => flags),
    ({ bit }) => bit,
  )
  const rows = Array.from(byBit, ([bit, flags]) => {
    const label = [...new Set(flags.map((flag) => flag.label))].join(' / ')
    return { ...flags[0]!, label, state: getState(bit), isKnown: true }
  })
  const anyBits = all.reduce((union, bits) => union | bits, 0n)
  for (let bit = 1; bit <= 2 ** 31; bit *= 2) {
    if (byBit.has(bit) || !(anyBits & BigInt(bit))) continue
    rows.push({ bit, label: String(bit), help: '', isDefault: false, state: getState(bit), isKnown: false })
  }
  return rows.sort((a, b) => a.bit - b.bit)
}

interface KeyUsage {
  readonly spelling: string
  readonly values: Set<string>
  ownerCount: number
  last: Entity | null
}

function collectKeyUsage(entities: readonly Entity[]): Map<string, KeyUsage> {
  const usage = new Map<string, KeyUsage>()
  for (const entity of entities) {
    for (const { key } of entity.keys) {
      const name = key.toLowerCase()
      if (!usage.has(name)) usage.set(name, { spelling: key, values: new Set(), ownerCount: 0, last: null })
    }
    for (let line = entity.keys.length - 1; line >= 0; line--) {
      const { key, value } = entity.keys[line]!
      const use = usage.get(key.toLowerCase())!
      if (use.last === entity) continue
      use.last = entity
      use.ownerCount++
      use.values.add(value)
    }
  }
  return usage
}

/** What the inspector shows for one or more entities, such as `getKeyOwners` gives. The class itself has no row. */
export function inspectEntities(doc: MapDocument, entities: readonly Entity[]): EntityInspection {
  const samples = [...new Map(entities.map((entity) => [getClassname(entity).toLowerCase(), entity])).values()]
  const classKeys = samples.map((entity) => getClassKeys(doc, entity))
  const usage = collectKeyUsage(entities)
  const common = [...(classKeys[0]?.keys() ?? [])].filter((name) => classKeys.every((keys) => keys.has(name)))
  const names = new Set([...common, ...usage.keys()])
  names.delete('classname')

  const rows = Array.from(names, (name): InspectorRow => {
    const use = usage.get(name)
    const keys = classKeys.flatMap((own) => own.get(name) ?? [])
    const first = keys[0] ?? createKeyDefinition(use!.spelling, 'string')
    const agrees = (field: (key: KeyDefinition) => unknown): boolean =>
      new Set(keys.map((key) => JSON.stringify(field(key)))).size <= 1
    // `skin` is a list of liquids to one class and a number to another.
    const key = agrees(({ type, choices }) => [type, choices]) ? first : createKeyDefinition(first.name, 'string')
    const type = inferKeyType(key)
    const values = [...(use?.values ?? [])]
    const isInAll = use?.ownerCount === entities.length
    const state = !use ? 'absent' : isInAll && values.length === 1 ? 'present' : 'mixed'
    return {
      ...key,
      name: use?.spelling ?? key.name,
      label: key.label || (name === 'spawnflags' ? 'Flags' : key.name),
      default: agrees(getEffectiveDefault) ? getEffectiveDefault(key) : '',
      type,
      state,
      value: state === 'present' ? values[0]! : '',
      isKnown: keys.length > 0,
      flags: type === 'flags' ? buildFlagRows(keys, isInAll ? values : [...values, '']) : [],
    }
  })
  const only = samples.length === 1 ? samples[0] : undefined
  return { className: only ? getClassname(only) : null, definition: (only && getDefinition(doc, only)) ?? null, rows }
}
