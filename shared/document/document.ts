import type { Encoding } from '../base/encodings.ts'
import type { Definitions } from '../games/definitions.ts'
import type { Dialect } from '../games/dialects.ts'
import type { GameId } from '../games/game.ts'
import { getProfile } from '../games/profiles.ts'
import type { Brush } from './brush.ts'
import { getProperty, isWorldspawn, ownsWorldBrushes, type Entity } from './entity.ts'
import type { Id, IdTable } from './id-table.ts'

/** How the file that was opened spells things, so that new lines look like their neighbours. */
export interface FileStyle {
  readonly lineEnd: string
  readonly keyIndent: string
  readonly brushIndent: string
  readonly faceIndent: string
  /** Gearcraft writes plane points with six decimals. */
  readonly sixDecimalPoints: boolean
}

/** An `$include` line outside any brush. Like a comment, it is part of the source of whatever follows it. */
export interface IncludeLine {
  readonly start: number
  readonly end: number
  /** The entity that it stands in; `null` between entities. */
  readonly parent: Id | null
  /** Where the source that holds it starts, and the id that the next brush or entity was given. */
  readonly ownerStart: number
  readonly nextId: Id
}

/** The file that a document was read from. Edits and saves never change it. */
export interface BaseFile {
  readonly bytes: Uint8Array
  readonly encoding: Encoding
  readonly style: FileStyle
  /** Whatever precedes the first entity and follows the last. */
  readonly headEnd: number
  readonly tailStart: number
  readonly includes: readonly IncludeLine[]
  /** The brushes as they were read: the writer copies the text of those that the document still holds. */
  readonly brushes: IdTable<Brush>
  /** Likewise, for their keys. */
  readonly entities: IdTable<Entity>
}

/** A map. It is immutable, and shares all that did not change with the documents before it. */
export interface MapDocument {
  readonly dialect: Dialect
  /** Selects the profile: see `getProfile`. The reader detects it and the user may choose another. No edit changes it. */
  readonly game: GameId
  readonly base: BaseFile
  readonly entities: IdTable<Entity>
  readonly brushes: IdTable<Brush>
  /** For each entity that has brushes, their ids in rising order. */
  readonly members: IdTable<readonly Id[]>
  readonly nextId: Id
  /** They are no part of the file or of history. A map is read with none; see `withDefinitions`. */
  readonly definitions: Definitions
  /** Shared by all versions of the map. See `defineDocumentCache`. */
  readonly caches: Map<() => unknown, unknown>
}

export const getBrushIds = (doc: MapDocument, entity: Id): readonly Id[] => doc.members.get(entity) ?? []

export const getEntityBrushes = (doc: MapDocument, { id }: Entity): Brush[] =>
  getBrushIds(doc, id).map((one) => doc.brushes.get(one)!)

export const getOwner = (doc: MapDocument, brush: Brush): Entity => doc.entities.get(brush.entity)!

export const getEntitiesInOrder = (doc: MapDocument): Entity[] =>
  doc.entities.values().toSorted((a, b) => a.position - b.position)

export function getWorldspawn(doc: Pick<MapDocument, 'entities'>): Entity | undefined {
  const first = doc.entities.get(0)
  return first && isWorldspawn(first) ? first : doc.entities.values().find(isWorldspawn)
}

/** The WADs that the map names in its `wad` and `_wad` keys, as the mapper wrote them. */
export function getWadKey(doc: MapDocument): string {
  const world = getWorldspawn(doc)
  return getProfile(doc)
    .assets.wadKeys.flatMap((key) => (world && getProperty(world, key)) || [])
    .join(';')
}

/** An entity that stands at its `origin`, and is selected by its own id, not by its brushes. */
export const isPointEntity = (doc: MapDocument, entity: Entity): boolean =>
  !doc.members.get(entity.id) && !ownsWorldBrushes(entity)

/** Whether `id` is a brush or a point entity. */
export function isObject(doc: MapDocument, id: Id): boolean {
  const entity = doc.entities.get(id)
  return entity ? isPointEntity(doc, entity) : doc.brushes.get(id) !== undefined
}

/** The entity that has this `id`, or that owns the brush that has it. */
export const findEntity = (doc: MapDocument, id: Id): Entity | undefined =>
  doc.entities.get(doc.brushes.get(id)?.entity ?? id)
