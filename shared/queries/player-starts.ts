import type { MapDocument } from '../document/document.ts'
import { getClassname, type Entity } from '../document/entity.ts'

/** The entities at which a player spawns, those for a single player first. */
export function findPlayerStarts(doc: MapDocument): Entity[] {
  const isSinglePlayer = (entity: Entity): number => Number(/_start$/i.test(getClassname(entity)))
  return doc.entities
    .values()
    .filter((entity) => /^info_(?:player_|ctfspawn$)/i.test(getClassname(entity)))
    .toSorted((a, b) => isSinglePlayer(b) - isSinglePlayer(a))
}
