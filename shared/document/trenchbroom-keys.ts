// Outside Nightfire, a layer or group is a `func_group` that holds its world brushes, and other entities name it.
import { getProperty, isSameKey, isWorldspawn, ownsWorldBrushes, withProperty, type Entity } from './entity.ts'
import { GROUP_FLAGS, type Group, type GroupFlag } from './group.ts'

export const PARENT_KEYS = { layer: '_tb_layer', group: '_tb_group' } as const
export const LINK_KEY = '_tb_linked_group_id'
export const TRANSFORMATION_KEY = '_tb_transformation'
export const SORT_KEY = '_tb_layer_sort_index'

/** TrenchBroom stores no state for a group, and passes over keys that it does not know. */
const FLAG_KEYS: Readonly<Record<Group['kind'], Partial<Record<GroupFlag, string>>>> = {
  layer: { hidden: '_tb_layer_hidden', locked: '_tb_layer_locked', omitted: '_tb_layer_omit_from_export' },
  group: { hidden: '_brushfire_hidden', locked: '_brushfire_locked' },
}

/** Whether the key says something about layers and groups, and so means nothing in another map. */
export const isGroupingKey = (key: string): boolean =>
  /^_(?:tb_(?:type|name|id|group|layer(?:_\w+)?|linked_group_id|transformation)|brushfire_(?:hidden|locked))$/i.test(
    key,
  )

/** What the entity stands for, if it is a layer or a group. */
export function getGroupKind(entity: Entity): Group['kind'] | undefined {
  const type = getProperty(entity, '_tb_type')
  if (type === undefined || !ownsWorldBrushes(entity) || isWorldspawn(entity)) return undefined
  return type === PARENT_KEYS.layer ? 'layer' : type === PARENT_KEYS.group ? 'group' : undefined
}

/** 0 if the key is missing or holds no id. */
export function parseStoredId(entity: Entity, key: string): number {
  const value = getProperty(entity, key)
  return value !== undefined && /^\s*\d{1,9}\s*$/.test(value) ? Number(value) : 0
}

export function getGroupFlags(entity: Entity, kind: Group['kind']): Record<GroupFlag, boolean> {
  const has = (key: string | undefined): boolean => key !== undefined && getProperty(entity, key) === '1'
  const { hidden, locked, omitted } = FLAG_KEYS[kind]
  return { hidden: has(hidden), locked: has(locked), omitted: has(omitted) }
}

export function withoutKeys(entity: Entity, ...names: string[]): Entity {
  const keys = entity.keys.filter(({ key }) => !names.some((name) => isSameKey(key, name)))
  return keys.length === entity.keys.length ? entity : { ...entity, keys }
}

export function withGroupFlags(entity: Entity, group: Group): Entity {
  const stored = getGroupFlags(entity, group.kind)
  return GROUP_FLAGS.reduce((changed, flag) => {
    const key = FLAG_KEYS[group.kind][flag]
    if (!key || stored[flag] === group[flag]) return changed
    return group[flag] ? withProperty(changed, key, '1') : withoutKeys(changed, key)
  }, entity)
}
