import { defineDocumentCache } from '../document/caches.ts'
import { isPointEntity, type MapDocument } from '../document/document.ts'
import { getVector, type Entity } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import { createTranslation, type Affine } from '../geometry/affine.ts'
import { getBoxCentre, type Box } from '../geometry/box.ts'
import { subtract, type Vec3 } from '../geometry/vec3.ts'
import { computeModelBounds } from './brush-model.ts'
import { findTargets } from './links.ts'
import { getEntityBehaviour } from './orientation.ts'
import { isPathCorner } from './references.ts'

const getTrainCache = defineDocumentCache(
  (): { entities?: MapDocument['entities']; trains?: Map<Id, Entity[]> } => ({}),
)

/** By the id of each path corner that a train visits, those trains. A corner that is missing here is a plain point. */
export function findTrainsByCorner(doc: MapDocument): ReadonlyMap<Id, readonly Entity[]> {
  const cache = getTrainCache(doc)
  if (cache.entities === doc.entities) return cache.trains!
  const trainsByCorner = new Map<Id, Entity[]>()
  for (const train of doc.entities.values()) {
    if (isPointEntity(doc, train) || !getEntityBehaviour(doc, train).pathAnchor) continue
    const visited = new Set([train])
    for (const entity of visited) {
      for (const corner of findTargets(doc, entity, 'target').filter(isPathCorner)) visited.add(corner)
      if (entity !== train) trainsByCorner.getOrInsertComputed(entity.id, () => []).push(train)
    }
  }
  Object.assign(cache, { entities: doc.entities, trains: trainsByCorner })
  return trainsByCorner
}

/** The point of `bounds`, those of the train's model, that the game puts on each corner. */
export const getPathAnchor = (doc: MapDocument, train: Entity, bounds: Box): Vec3 =>
  getEntityBehaviour(doc, train).pathAnchor === 'minimumCorner' ? bounds.min : getBoxCentre(bounds)

/** Takes the brushes of `train` to where they are when it stands at `corner`. `null` if they have no volume. */
export function getTrainPlacement(doc: MapDocument, train: Entity, corner: Entity): Affine | null {
  const bounds = computeModelBounds(doc, train)
  return bounds && createTranslation(subtract(getVector(corner, 'origin'), getPathAnchor(doc, train, bounds)))
}
