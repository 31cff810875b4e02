import type { Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import type { ThreeWayMatch } from './align.ts'

export interface EntityKey {
  readonly entity: ThreeWayMatch<Entity>
  /** In lower case. */
  readonly key: string
}

/** Changes that join one by one but are wrong together. Each side's version of all of them is marked as one conflict. */
export interface ForcedConflict {
  readonly message: string
  readonly brushes?: readonly ThreeWayMatch<Brush>[]
  readonly entities?: readonly ThreeWayMatch<Entity>[]
  readonly keys?: readonly EntityKey[]
}

/** A merged map, with the source of each of its objects by id. */
export interface CombinedMap {
  readonly doc: MapDocument
  readonly entities: ReadonlyMap<Id, ThreeWayMatch<Entity>>
  readonly brushes: ReadonlyMap<Id, ThreeWayMatch<Brush>>
}
