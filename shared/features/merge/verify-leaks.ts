import type { Brush } from '../../document/brush.ts'
import { isPointEntity, type MapDocument } from '../../document/document.ts'
import { getProperty, type Entity } from '../../document/entity.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { GameId } from '../../games/game.ts'
import { getSignedDistance } from '../../geometry/plane.ts'
import type { Solid } from '../../geometry/solid.ts'
import { MIN_CUT_THICKNESS } from '../../geometry/tolerances.ts'
import { distance, equal, type Vec3 } from '../../geometry/vec3.ts'
import { collectHull, findLeak, isSealingId } from '../leaks/find-leak.ts'
import { floodFill } from '../leaks/flood.ts'
import { createSealingSolid } from '../leaks/sealing-solids.ts'
import type { MapAlignment, ThreeWayMatch } from './align.ts'
import { hasSamePlanes } from './brush-transform.ts'
import { getObjectMarker } from './conflicts.ts'
import type { CombinedMap, ForcedConflict } from './forced-conflicts.ts'
import type { MergeSide } from './markers.ts'
import { getOtherSide, MERGE_SIDES, type MergeVersion } from './versions.ts'

/** The walls and the entity origins that decide whether a map leaks. Both versions of a conflict have one match. */
interface MergeHull {
  readonly walls: readonly { readonly match: ThreeWayMatch<Brush>; readonly brush: Brush; readonly solid: Solid }[]
  readonly occupants: readonly { readonly match: ThreeWayMatch<Entity>; readonly origin: Vec3 }[]
}

type ObjectMatch = ThreeWayMatch<Brush | Entity>

/** For each round of the search, how near the leak a change must be. The growth limits the number of flood fills. */
const SEARCH_MARGINS = [...Array.from({ length: 16 }, () => MIN_CUT_THICKNESS), 32, 128, 512, 2048, Infinity]

/** Whether the side removed or changed a wall, or placed an entity. Otherwise the merge is as sealed as the other side. */
function canCauseLeak({ docs, brushes, entities }: MapAlignment, side: MergeSide): boolean {
  const placesEntity = ({ base, [side]: own }: ThreeWayMatch<Entity>): boolean =>
    !!own && getProperty(own, 'origin') !== (base && getProperty(base, 'origin'))
  const isWallIn = (version: MergeVersion, brush: ThreeWayMatch<Brush>): boolean =>
    !!brush[version] && isSealingId(docs[version], brush[version].id)
  const changesWall = (brush: ThreeWayMatch<Brush>): boolean =>
    !!brush.base &&
    !(isWallIn(side, brush) && hasSamePlanes(brush.base, brush[side]!)) &&
    (isWallIn('base', brush) || isWallIn(getOtherSide(side), brush))
  return entities.all.some(placesEntity) || brushes.all.some(changesWall)
}

function buildHull(
  doc: MapDocument,
  getBrush: (id: number) => ThreeWayMatch<Brush>,
  getEntity: (id: number) => ThreeWayMatch<Entity>,
): MergeHull {
  const { walls, occupants } = collectHull(doc)
  return {
    walls: walls.map((brush) => ({ match: getBrush(brush.id), brush, solid: getBrushSolid(doc, brush) })),
    occupants: occupants.map(({ id, origin }) => ({ match: getEntity(id), origin })),
  }
}

/** The path from an entity to the void, if there is one. */
function findLeakPath({ walls, occupants }: MergeHull, game: GameId): readonly Vec3[] | null {
  const result = floodFill(
    walls.map(({ solid }) => createSealingSolid(solid)),
    occupants.map(({ origin }, id) => ({ id, origin })),
    game,
  )
  return result.kind === 'leak' ? result.path : null
}

/** Whether the polyline `path` enters `solid` with its planes moved out by `margin`. */
function intersectsPath(solid: Solid, path: readonly Vec3[], margin: number): boolean {
  const planes = solid.getPlanes()
  return path.slice(1).some((end, index) => {
    let [enter, leave] = [0, 1]
    for (const plane of planes) {
      const [from, to] = [getSignedDistance(plane, path[index]!) - margin, getSignedDistance(plane, end) - margin]
      if (from > 0 && to > 0) return false
      if (from > 0) enter = Math.max(enter, from / (from - to))
      else if (to > 0) leave = Math.min(leave, from / (from - to))
    }
    return enter <= leave
  })
}

/** The walls of `side` that `merged` lacks, and the occupants of `merged` that `side` lacks. */
function findDifferences(merged: MergeHull, side: MergeHull): MergeHull {
  const mergedWalls = Map.groupBy(merged.walls, ({ match }) => match)
  const sideOrigins = new Map(side.occupants.map(({ match, origin }) => [match, origin]))
  return {
    walls: side.walls.filter(
      ({ match, brush }) => !mergedWalls.get(match)?.some((wall) => hasSamePlanes(wall.brush, brush)),
    ),
    occupants: merged.occupants.filter(
      ({ match, origin }) => !sideOrigins.has(match) || !equal(sideOrigins.get(match)!, origin),
    ),
  }
}

/** Adds objects to `selected` until the merged map is sealed with the side's version of them. Returns whether it added any. */
function selectLeakCauses(merged: MergeHull, side: MergeHull, game: GameId, selected: Set<ObjectMatch>): boolean {
  const initialSize = selected.size
  const differences = findDifferences(merged, side)
  const isSelected = ({ match }: { match: ObjectMatch }): boolean => selected.has(match)
  const resolve = <T extends { match: ObjectMatch }>(joined: readonly T[], own: readonly T[]): T[] => [
    ...joined.filter((object) => !isSelected(object)),
    ...own.filter(isSelected),
  ]
  for (const margin of SEARCH_MARGINS) {
    const leakPath = findLeakPath(
      { walls: resolve(merged.walls, side.walls), occupants: resolve(merged.occupants, side.occupants) },
      game,
    )
    if (!leakPath) break
    const walls = differences.walls.filter((wall) => !isSelected(wall) && intersectsPath(wall.solid, leakPath, margin))
    const occupants = differences.occupants.filter(({ origin }) => distance(origin, leakPath[0]!) <= margin)
    for (const { match } of [...walls, ...(walls.length === 0 || margin > MIN_CUT_THICKNESS ? occupants : [])])
      selected.add(match)
  }
  return selected.size > initialSize
}

/** If the merged map leaks and neither side does, a conflict over the changes that cause it. Either choice seals the map. */
export function findLeakConflicts(maps: MapAlignment, joined: CombinedMap): ForcedConflict[] {
  const { docs } = maps
  const { game } = joined.doc
  if (!MERGE_SIDES.every((side) => canCauseLeak(maps, side))) return []
  const { walls, occupants } = buildHull(
    joined.doc,
    (id) => joined.brushes.get(id)!,
    (id) => joined.entities.get(id)!,
  )
  // Resolving another conflict may remove an entity, so those do not count.
  const markedEntities = joined.doc.entities.values().filter((entity) => getObjectMarker(joined.doc, entity))
  const marked = new Set(markedEntities.map(({ id }) => joined.entities.get(id)))
  const merged = { walls, occupants: occupants.filter(({ match }) => !marked.has(match)) }
  const leakPath = findLeakPath(merged, game)
  if (!leakPath || MERGE_SIDES.some((side) => findLeak(docs[side]).kind === 'leak')) return []

  const hulls = MERGE_SIDES.map((side) =>
    buildHull(
      docs[side],
      (id) => maps.brushes.byId[side][id]!,
      (id) => maps.entities.byId[side][id]!,
    ),
  )
  const selected = new Set<ObjectMatch>()
  // An object that is selected for one side changes what the other choice gives.
  for (let isGrowing = true; isGrowing;)
    isGrowing = hulls.map((hull) => selectLeakCauses(merged, hull, game, selected)).includes(true)
  const entities = maps.entities.all.filter((entity) => selected.has(entity))
  const isMoved = (entity: ThreeWayMatch<Entity>): boolean =>
    MERGE_SIDES.every((side) => entity[side] && isPointEntity(docs[side], entity[side])) &&
    getProperty(entity.ours!, 'origin') !== getProperty(entity.theirs!, 'origin')
  return [
    {
      message: `Neither side leaks, but these changes together do, from ${leakPath[0]!.map(Math.round).join(' ')}.`,
      brushes: maps.brushes.all.filter((brush) => selected.has(brush)),
      entities: entities.filter((entity) => !isMoved(entity)),
      keys: entities.filter(isMoved).map((entity) => ({ entity, key: 'origin' })),
    },
  ]
}
