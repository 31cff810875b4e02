import { getDefinition } from '../../document/definitions.ts'
import { isPointEntity, type MapDocument } from '../../document/document.ts'
import {
  getClassname,
  getNumbers,
  getProperty,
  hasKey,
  isSameKey,
  isWorldspawn,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import { parseFlagBits } from '../../queries/inspect-entities.ts'
import { isNumberList } from '../../queries/value-types.ts'
import { createDefaultKeys } from './new-entity.ts'
import { applyTeamColours, TEAM_KEY } from './teams.ts'

const FLAGS_KEY = 'spawnflags'
/** Each of these overrides the others, or a part of them. */
const ORIENTATION_KEYS = ['angle', 'angles', 'mangle', 'pitch']

/** What a new entity of the class and the team of `entity` would be. */
function createDefaultEntity(doc: MapDocument, entity: Entity): Entity {
  const keys = createDefaultKeys(doc, getClassname(entity), isPointEntity(doc, entity) ? 'point' : 'solid')
  const defaults = { ...entity, keys }
  const team = getProperty(entity, TEAM_KEY)
  return team && hasKey(defaults, TEAM_KEY) ? applyTeamColours(withProperty(defaults, TEAM_KEY, team)) : defaults
}

/** `10` and `10.0` are the same value. */
function haveSameValue(a: Entity, b: Entity, key: string): boolean {
  const [first, second] = [getProperty(a, key), getProperty(b, key)]
  if (first === undefined || second === undefined) return false
  return (
    first === second || ([first, second].every(isNumberList) && getNumbers(a, key).join() === getNumbers(b, key).join())
  )
}

/** Switches the flags whose default differs between the classes, and leaves the others. */
function withDefaultFlags(entity: Entity, oldDefaults: Entity, newDefaults: Entity): Entity {
  const getBits = (owner: Entity): bigint => parseFlagBits(getProperty(owner, FLAGS_KEY) ?? '')
  const differing = getBits(oldDefaults) ^ getBits(newDefaults)
  const bits = (getBits(entity) & ~differing) | (getBits(newDefaults) & differing)
  if (bits === getBits(entity)) return entity
  return bits ? withProperty(entity, FLAGS_KEY, String(bits)) : withoutKeys(entity, FLAGS_KEY)
}

/**
 * Gives `entity` another class with its defaults, and drops the values that are still the old class's defaults. A class
 * without a definition may read any of the keys, so for that one all of them stay.
 */
export function changeClass(doc: MapDocument, entity: Entity, className: string): Entity {
  const renamed = withProperty(entity, 'classname', className)
  const definition = getDefinition(doc, renamed)
  if (!definition || isWorldspawn(renamed)) return renamed
  const reclassed = withProperty(entity, 'classname', definition.name)
  if (isSameKey(getClassname(entity), className)) return reclassed

  const [oldDefaults, newDefaults] = [createDefaultEntity(doc, entity), createDefaultEntity(doc, reclassed)]
  const listKeys = ({ keys }: Entity): string[] =>
    keys.map(({ key }) => key).filter((key) => !isSameKey(key, 'classname') && !isSameKey(key, FLAGS_KEY))
  const kept = listKeys(oldDefaults)
    .filter((key) => haveSameValue(entity, oldDefaults, key) && !haveSameValue(entity, newDefaults, key))
    .reduce((changed, key) => withoutKeys(changed, key), reclassed)
  const hasOwnOrientation = ORIENTATION_KEYS.some((key) => hasKey(kept, key) && !haveSameValue(kept, newDefaults, key))
  const completed = listKeys(newDefaults)
    .filter((key) => !hasKey(kept, key) && !(hasOwnOrientation && ORIENTATION_KEYS.includes(key.toLowerCase())))
    .reduce((changed, key) => withProperty(changed, key, getProperty(newDefaults, key)!), kept)
  return withDefaultFlags(completed, oldDefaults, newDefaults)
}
