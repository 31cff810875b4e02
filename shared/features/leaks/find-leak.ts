import { defineTask, type Task } from '../../base/task.ts'
import { getFaces, type Brush } from '../../document/brush.ts'
import { getBrushIds, getOwner, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, getNumbers, getProperty, getVector, type Entity } from '../../document/entity.ts'
import { getGroupTree, hasGroups, isOmitted } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { listIncludes } from '../../formats/map/includes.ts'
import { getProfile } from '../../games/profiles.ts'
import { equal, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { findOriginBrushCentre, isOriginBrush } from '../../queries/brush-model.ts'
import { isBlocking, isHullEntity } from '../../queries/contents.ts'
import { floodFill, type LeakResult, type Occupant } from './flood.ts'
import { toIncludedId, type IncludedMap } from './included-maps.ts'
import { createSealingSolid } from './sealing-solids.ts'

/** The entity's origin, if the compiler floods from it. An origin brush takes precedence over the `origin` key. */
export function getFloodOrigin(doc: MapDocument, entity: Entity, { ignoresOriginBrushes = false } = {}): Vec3 | null {
  const { floodsFromBrushEntities, floodsFromZero, noFloodKey, noFloodClasses } = getProfile(doc).solidity
  if (isHullEntity(doc, entity) || !(floodsFromBrushEntities || isPointEntity(doc, entity))) return null
  if ((noFloodKey && getNumbers(entity, noFloodKey)[0]) || noFloodClasses?.test(getClassname(entity))) return null
  const originBrushCentre = ignoresOriginBrushes ? null : findOriginBrushCentre(doc, entity)
  const origin = originBrushCentre ?? (getProperty(entity, 'origin') ? getVector(entity, 'origin') : null)
  return origin && (floodsFromZero || !equal(origin, ZERO)) ? origin : null
}

interface LeakHull {
  readonly walls: Brush[]
  readonly occupants: Occupant[]
}

function* collectMapHull(doc: MapDocument): Task<LeakHull> {
  const walls: Brush[] = []
  const occupants: Occupant[] = []
  const mayOmit = hasGroups(doc)
  let seen = 0
  for (const entity of doc.entities.values()) {
    const origin = getFloodOrigin(doc, entity)
    if (origin && !(mayOmit && isOmitted(doc, entity.id))) occupants.push({ id: entity.id, origin })
    if (!isHullEntity(doc, entity)) continue
    for (const id of getBrushIds(doc, entity.id)) {
      if (++seen % 256 === 0) yield seen / doc.brushes.size
      const brush = doc.brushes.get(id)!
      if (isBlocking(doc, brush, 'void') && getBrushSolid(doc, brush).volume > 0 && !(mayOmit && isOmitted(doc, id)))
        walls.push(brush)
    }
  }
  return { walls, occupants }
}

/** What decides whether a map leaks. Layers that are left out of compiles are left out here. */
export const collectHull = defineTask(function* (
  doc: MapDocument,
  includedMaps: readonly IncludedMap[] = [],
): Task<LeakHull> {
  const { walls, occupants } = yield* collectMapHull(doc)
  for (const [mapIndex, included] of includedMaps.entries()) {
    const hull = yield* collectMapHull(included.doc)
    for (const wall of hull.walls) walls.push(wall)
    for (const { id, origin } of hull.occupants) occupants.push({ id: toIncludedId(mapIndex, id), origin })
  }
  return { walls, occupants }
})

/** Whether any entity can reach the void, by the rules of the game's compiler. The editor runs `floodFill` in a worker. */
export function findLeak(doc: MapDocument, includedMaps: readonly IncludedMap[] = []): LeakResult {
  const { walls, occupants } = collectHull(doc, includedMaps)
  return floodFill(walls.map((brush) => getBrushSolid(doc, brush)).map(createSealingSolid), occupants, doc.game)
}

export function isSealingId(doc: MapDocument, id: Id): boolean {
  const brush = doc.brushes.get(id)
  return brush !== undefined && isBlocking(doc, brush, 'void') && !isOmitted(doc, id)
}

const describeFloodOrigin = (doc: MapDocument, entity: Entity): string =>
  isOmitted(doc, entity.id) ? '' : (getFloodOrigin(doc, entity)?.join() ?? '')

/** After a larger edit it is quicker to search again than to look at each change. */
const MAX_COMPARED_IDS = 2000

/** False for edits that leave the walls and the occupants as they were, such as most of textures and keys. */
export function mayChangeLeakResult(before: MapDocument, after: MapDocument, changed: readonly Id[]): boolean {
  function describeLeakInput(doc: MapDocument, id: Id): string {
    const entity = doc.entities.get(id)
    if (entity) return isHullEntity(doc, entity) ? 'hull' : describeFloodOrigin(doc, entity)
    const brush = doc.brushes.get(id)
    if (brush && isOriginBrush(doc, brush)) return describeFloodOrigin(doc, getOwner(doc, brush))
    return isSealingId(doc, id)
      ? getFaces(brush!)
          .map(({ points }) => points)
          .join()
      : ''
  }
  if (listIncludes(before).length !== listIncludes(after).length) return true
  if (changed.length > MAX_COMPARED_IDS || getGroupTree(before) !== getGroupTree(after)) return true
  return changed.some((id) => describeLeakInput(before, id) !== describeLeakInput(after, id))
}
