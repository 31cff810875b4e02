import { mapAxes, type Vec3 } from '../geometry/vec3.ts'
import type { BlockSource } from './brush.ts'
import type { Group, GroupId } from './group.ts'
import type { Id } from './id-table.ts'

export interface KeyLine {
  readonly key: string
  readonly value: string
  /** The text that the line was read from, with the comments before it. It stays when key or value change. */
  readonly source: readonly [start: number, end: number] | null
}

export interface Entity {
  readonly id: Id
  /** Entities are written by rising position. */
  readonly position: number
  /** As in the file: in order, with their spelling and their duplicates. */
  readonly keys: readonly KeyLine[]
  /** What its membership comment says, in a Nightfire map. To learn where any entity is, ask `groupOf`. */
  readonly group?: GroupId
  /** The layers and groups that the comments of a Nightfire map's worldspawn list. Ask `getGroupTree` for those of any map. */
  readonly groups?: readonly Group[]
  readonly source: BlockSource | null
}

export const isSameKey = (a: string, b: string): boolean =>
  a === b || (a.length === b.length && a.toLowerCase() === b.toLowerCase())

/** The line that counts for `key`: the last one, matched without case. -1 if there is none. */
export function findKeyIndex({ keys }: Entity, key: string): number {
  let index = keys.length - 1
  while (index >= 0 && !isSameKey(keys[index]!.key, key)) index--
  return index
}

export const hasKey = (entity: Entity, key: string): boolean => findKeyIndex(entity, key) >= 0

export function getProperty(entity: Entity, key: string): string | undefined {
  // Reading an array at -1 is a slow search for a property of that name.
  const index = findKeyIndex(entity, key)
  return index < 0 ? undefined : entity.keys[index]!.value
}

export const getClassname = (entity: Entity): string => getProperty(entity, 'classname') ?? ''

export const isWorldspawn = (entity: Entity): boolean => isSameKey(getClassname(entity), 'worldspawn')

/** Whether the entity's brushes are part of the world. Quake's compilers merge `func_group` into it. */
export const ownsWorldBrushes = (entity: Entity): boolean =>
  isWorldspawn(entity) || isSameKey(getClassname(entity), 'func_group')

/** Reads numbers as the games do: whatever is unreadable is 0. `fallback` stands in for a missing or empty value. */
export function getNumbers(entity: Entity, key: string, fallback = ''): number[] {
  const parts = (getProperty(entity, key) || fallback).match(/\S+/g) ?? []
  return parts.map((part) => Number.parseFloat(part)).map((value) => (Number.isFinite(value) ? value : 0))
}

/** The first three numbers. Those that are missing are 0. */
export function getVector(entity: Entity, key: string): Vec3 {
  const numbers = getNumbers(entity, key)
  return mapAxes((axis) => numbers[axis] ?? 0)
}

export const createKeyLines = (pairs: readonly (readonly [string, string])[]): KeyLine[] =>
  pairs.map(([key, value]) => ({ key, value, source: null }))

/** Sets the line that counts for `key`, keeping its spelling, or adds one. */
export function withProperty(entity: Entity, key: string, value: string): Entity {
  const index = findKeyIndex(entity, key)
  return index >= 0
    ? withKeyLine(entity, index, { value })
    : { ...entity, keys: [...entity.keys, { key, value, source: null }] }
}

/** `entity` with `change` applied to its line at `index`; the same object if that line is missing or unchanged. */
export function withKeyLine(entity: Entity, index: number, change: Partial<KeyLine>): Entity {
  const line = entity.keys[index]
  if (!line) return entity
  const { key = line.key, value = line.value } = change
  return key === line.key && value === line.value
    ? entity
    : { ...entity, keys: entity.keys.with(index, { ...line, key, value }) }
}
