import type { MapDocument } from '../../document/document.ts'
import { findKeyIndex, ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { getReferences, isNameKey } from '../../queries/references.ts'
import type { MapAlignment, ThreeWayMatch } from './align.ts'
import type { EntityKey } from './forced-conflicts.ts'
import { mapVersions, type ThreeWay } from './versions.ts'

/** A key that defines or references a name. */
export interface NameUse extends EntityKey {
  /** The value equals a name, but the key is not a known link key. Mods define their own. */
  readonly isUncertain?: boolean
}

/** The uses of one name in one map, by entity. */
export type NameUses = ReadonlyMap<ThreeWayMatch<Entity>, readonly NameUse[]>

export interface NameTable {
  readonly definitions: ReadonlyMap<string, NameUses>
  readonly references: ReadonlyMap<string, NameUses>
}

const NON_LINK_KEY = /^(?:classname|message|model|map|texture|noise\d*|globalname|_tb_.*)$/i
const NUMERIC_VALUE = /^[-+\d. ]*$/

export const NO_USES: NameUses = new Map()

export const listUses = (uses: NameUses | undefined): NameUse[] => [...(uses?.values() ?? [])].flat()

export const includesUse = (uses: NameUses | undefined, { entity, key }: EntityKey): boolean =>
  uses?.get(entity)?.some((use) => use.key === key) ?? false

export function buildNameTable(doc: MapDocument, getMatch: (id: Id) => ThreeWayMatch<Entity>): NameTable {
  const definitions = new Map<string, Map<ThreeWayMatch<Entity>, NameUse[]>>()
  const references: typeof definitions = new Map()
  const addUse = (table: typeof definitions, name: string, id: Id, key: string, isUncertain = false): void => {
    const entity = getMatch(id)
    const uses = table.getOrInsert(name, new Map()).getOrInsert(entity, [])
    uses.push({ entity, key: key.toLowerCase(), isUncertain })
  }
  const entities = doc.entities.values().filter((entity) => !ownsWorldBrushes(entity))
  for (const entity of entities) {
    entity.keys.forEach(({ key, value }, line) => {
      if (value && isNameKey(key) && findKeyIndex(entity, key) === line) addUse(definitions, value, entity.id, key)
    })
  }
  for (const entity of entities) {
    const known = getReferences(doc, entity)
    for (const { name, key } of known) addUse(references, name, entity.id, key)
    entity.keys.forEach(({ key, value }, line) => {
      if (!definitions.has(value) || isNameKey(key) || NON_LINK_KEY.test(key) || NUMERIC_VALUE.test(value)) return
      if (findKeyIndex(entity, key) === line && !known.some((reference) => reference.line === line))
        addUse(references, value, entity.id, key, true)
    })
  }
  return { definitions, references }
}

const cache = new WeakMap<MapAlignment, ThreeWay<NameTable>>()

export function getNameTables(maps: MapAlignment): ThreeWay<NameTable> {
  return cache.getOrInsertComputed(maps, () =>
    mapVersions((version) => buildNameTable(maps.docs[version], (id) => maps.entities.byId[version][id]!)),
  )
}
