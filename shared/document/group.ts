/** Layers and groups draw their ids from one sequence, which is saved with the map and is not that of its objects. */
export type GroupId = number

/** Nine digits. */
export const MAX_GROUP_ID: GroupId = 999_999_999

/** Every map has this layer, which holds whatever is in no other. */
export const DEFAULT_LAYER: GroupId = 0

/** A layer or a group. Layers stand side by side; a group stands in a layer or in another group. */
export interface Group {
  readonly id: GroupId
  readonly kind: 'layer' | 'group'
  readonly name: string
  /** For a layer it means nothing, and is `DEFAULT_LAYER`. */
  readonly parent: GroupId
  readonly hidden: boolean
  readonly locked: boolean
  /** A layer that is left out of exports and compiles. */
  readonly omitted: boolean
}

export const GROUP_FLAGS = ['hidden', 'locked', 'omitted'] as const
export type GroupFlag = (typeof GROUP_FLAGS)[number]

export function createGroup(id: GroupId, kind: Group['kind'], name: string, parent = DEFAULT_LAYER): Group {
  return { id, kind, name, parent, hidden: false, locked: false, omitted: false }
}

export const INITIAL_DEFAULT_LAYER = createGroup(DEFAULT_LAYER, 'layer', 'Default Layer')

export const isSameGroup = (a: Group, b: Group): boolean =>
  (['id', 'kind', 'name', 'parent', ...GROUP_FLAGS] as const).every((field) => a[field] === b[field])
