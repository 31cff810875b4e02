import { isSameKey } from '../../document/entity.ts'
import { getGroupKind, LINK_KEY, PARENT_KEYS, TRANSFORMATION_KEY } from '../../document/trenchbroom-keys.ts'
import type { MatchedMaps, ObjectChange } from './changes.ts'
import { findRenamedReferences } from './renames.ts'

export const MEMBERSHIP_KEYS: readonly string[] = Object.values(PARENT_KEYS)
export const LINKED_GROUP_KEYS: readonly string[] = [LINK_KEY, TRANSFORMATION_KEY]
/** The keys that make a `func_group` a TrenchBroom layer or group. */
export const GROUP_IDENTITY_KEYS: readonly string[] = ['classname', '_tb_type', '_tb_id']

/** The sets of keys, in lower case, that are valid only together in the entity of `change`. */
function listCoupledKeys(maps: MatchedMaps, { before, after }: ObjectChange): (readonly string[])[] {
  const isGroup = getGroupKind(maps.before.entities.get(before!)!) ?? getGroupKind(maps.after.entities.get(after!)!)
  return [
    MEMBERSHIP_KEYS,
    LINKED_GROUP_KEYS,
    isGroup ? GROUP_IDENTITY_KEYS : [],
    ...findRenamedReferences(maps, before!).map(({ oldKey, newKey }) => [oldKey.toLowerCase(), newKey.toLowerCase()]),
  ]
}

/**
 * Splits a changed entity into changes that can be reverted separately: one for each key or set of coupled keys, and one
 * for its layer comments. Any other `change` is returned whole.
 */
export function splitChange(maps: MatchedMaps, change: ObjectChange): ObjectChange[] {
  const isRegrouped = change.how.includes('regrouped')
  if (change.keys.length + Number(isRegrouped) < 2) return [change]
  const coupledKeys = listCoupledKeys(maps, change)
  const keySets = Map.groupBy(
    change.keys,
    ({ key }) => coupledKeys.find((set) => set.includes(key.toLowerCase())) ?? key,
  )
  const parts = Array.from(keySets.values(), (keys): ObjectChange => {
    const offset = isSameKey(keys[0]!.key, 'origin') ? change.offset : null
    return { ...change, keys, offset, how: [offset ? 'moved' : 'keys'] }
  })
  return isRegrouped ? [...parts, { ...change, keys: [], offset: null, how: ['regrouped'] }] : parts
}
