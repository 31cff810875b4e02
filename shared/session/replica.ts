import type { MapDocument } from '../document/document.ts'
import { createSnapshot } from '../document/patch.ts'
import { applyRecord, encodeRecord, splitPatch } from '../formats/journal/journal-record.ts'
import { readMap } from '../formats/map/read-map.ts'
import type { Definitions } from '../games/definitions.ts'
import { DIALECTS, type DialectId } from '../games/dialects.ts'
import type { GameId } from '../games/game.ts'

/** One part of the difference between two versions of a map. */
export interface ReplicaUpdate {
  /** A journal record against an empty base. */
  readonly record: Uint8Array
  readonly dialectId: DialectId
  readonly game: GameId
  readonly nextId: number
  readonly isLast: boolean
  /** Left out if the replica has them already. */
  readonly definitions?: Definitions
}

const createEmptyDocument = (): MapDocument => readMap(new Uint8Array())

/** Yields the updates that turn a replica of `previous`, or a new one, into a replica of `doc`. Each is encoded on demand. */
export function* createReplicaUpdates(previous: MapDocument | undefined, doc: MapDocument): Generator<ReplicaUpdate> {
  if (previous === doc) return
  const empty = createEmptyDocument()
  const { brushes, entities } = previous ?? empty
  const changedIds = new Set([...doc.entities.diffIds(entities), ...doc.brushes.diffIds(brushes)])
  const patches = splitPatch(createSnapshot(doc, changedIds))
  for (const [index, patch] of patches.entries()) {
    yield {
      record: encodeRecord(patch, empty.base),
      dialectId: doc.dialect.id,
      game: doc.game,
      nextId: doc.nextId,
      isLast: index === patches.length - 1,
      ...(index === 0 && doc.definitions !== previous?.definitions && { definitions: doc.definitions }),
    }
  }
}

/** A replica has the map's objects under their ids. Its `base` is empty: it has no source text, and cannot be saved. */
export function applyReplicaUpdate(replica = createEmptyDocument(), update: ReplicaUpdate): MapDocument {
  const { record, dialectId, game, nextId, definitions = replica.definitions } = update
  return { ...applyRecord(replica, record), dialect: DIALECTS[dialectId], game, nextId, definitions }
}
