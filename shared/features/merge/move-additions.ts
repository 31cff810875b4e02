// What one side added to a brush entity, a group or a room follows the other side's move of it.
import { formatNumbers } from '../../base/numbers.ts'
import { formatCount } from '../../base/text-format.ts'
import type { Brush } from '../../document/brush.ts'
import { getBrushIds, getOwner, isPointEntity, type MapDocument } from '../../document/document.ts'
import {
  getProperty,
  getVector,
  hasKey,
  isWorldspawn,
  ownsWorldBrushes,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { getGroupObjects } from '../../document/group-members.ts'
import { getGroupId, getGroupTree } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { applyPatch } from '../../document/patch.ts'
import { computeBounds, getBrushSolid } from '../../document/solids.ts'
import { getEntityBehaviour } from '../../queries/orientation.ts'
import { transformPoint, type Affine } from '../../geometry/affine.ts'
import { getBoxCentre } from '../../geometry/box.ts'
import { SpatialIndex } from '../../geometry/spatial-index.ts'
import { MIN_CUT_THICKNESS } from '../../geometry/tolerances.ts'
import { AXES, createAxisVector, distance, type Vec3 } from '../../geometry/vec3.ts'
import { findTrainsByCorner } from '../../queries/trains.ts'
import { computeFingerprints } from '../diff/fingerprints.ts'
import { computeBrushPlanes } from '../diff/planes.ts'
import { replaceDocuments, type MapAlignment, type ThreeWayMatch } from './align.ts'
import { applyTransform, detectTextureLock, findRigidTransform, hasSamePlanes, mapsPointTo } from './brush-transform.ts'
import type { ForcedConflict } from './forced-conflicts.ts'
import { createFragmentLookup } from './fragments.ts'
import type { MergeSide } from './markers.ts'
import { CAPITALIZED_PRONOUNS, getOtherSide, MERGE_SIDES, PRONOUNS, mapSides } from './versions.ts'

const RAY_DIRECTIONS = AXES.flatMap((axis) => [createAxisVector(axis, 1), createAxisVector(axis, -1)])
/** An object is in a room that moved if at least so many of its six rays hit walls that did. */
const MIN_MOVED_WALL_COUNT = 4

/** How the other side moved the brushes that an addition belongs to. */
interface ObjectMotion {
  readonly container: 'entity' | 'group' | 'room'
  /** `null` if the brushes moved in different ways, so that the addition has no single right position. */
  readonly transform: Affine | null
  readonly brushes: readonly ThreeWayMatch<Brush>[]
}

/** Finds the motions that affect the additions of `side`. Ids are those of that side's map. */
function createMotionFinder({ docs, entities, brushes: brushMatches }: MapAlignment, side: MergeSide) {
  const mover = getOtherSide(side)
  // Where `side` moved a brush too, its additions are in place already, or the brush is a conflict.
  const movedBrushes = new Set(
    brushMatches.all.filter(
      ({ base, [mover]: moved, [side]: own }) =>
        base &&
        moved &&
        !hasSamePlanes(base, moved) &&
        !(own && (findRigidTransform(base, own) || hasSamePlanes(own, moved))),
    ),
  )
  const containerMotions = new Map<ThreeWayMatch<Entity> | number, ObjectMotion | null>()
  let wallIndex: SpatialIndex | undefined

  /** `ids` are one point entity, one brush, or the brushes of a new entity. */
  function findMotion(ids: readonly Id[]): ObjectMotion | null {
    if (movedBrushes.size === 0) return null

    const doc = docs[side]
    const brush = doc.brushes.get(ids[0]!)
    const owner = brush && entities.byId[side][brush.entity]
    if (owner?.base && !ownsWorldBrushes(owner.base)) return findEntityMotion(owner)
    const isPlainGroup = owner?.base && !isWorldspawn(owner.base) && !getProperty(owner.base, '_tb_type')
    const containerMotion = isPlainGroup ? findEntityMotion(owner) : findGroupMotion(getGroupId(doc, ids[0]!))
    const bounds = computeBounds(doc, ids)
    return (
      containerMotion ??
      (bounds && findRoomMotion(brush ? getBoxCentre(bounds) : getVector(doc.entities.get(ids[0]!)!, 'origin')))
    )
  }

  function findEntityMotion(entity: ThreeWayMatch<Entity>): ObjectMotion | null {
    return findContainerMotion(entity, 'entity', () => getBrushIds(docs.base, entity.base!.id))
  }

  function findGroupMotion(groupId: number): ObjectMotion | null {
    const { base } = docs
    if (getGroupTree(base).groups.get(groupId)?.kind !== 'group') return null
    return findContainerMotion(groupId, 'group', () => getGroupObjects(base, groupId))
  }

  function findContainerMotion(
    key: ThreeWayMatch<Entity> | number,
    container: ObjectMotion['container'],
    getBaseIds: () => readonly Id[],
  ): ObjectMotion | null {
    return containerMotions.getOrInsertComputed(key, () => {
      const brushes = getBaseIds()
        .flatMap((id) => brushMatches.byId.base[id] ?? [])
        .filter((brush) => brush[mover])
      const isMoved = brushes.length > 0 && brushes.every((brush) => movedBrushes.has(brush))
      const transform = isMoved ? findSharedTransform(brushes, brushes.length) : null
      return transform || (isMoved && isDisplaced(brushes)) ? { container, transform, brushes } : null
    })
  }

  /** Whether both ends of the brushes' bounds moved in one direction. Resizing keeps one end, or moves them apart. */
  function isDisplaced(brushes: readonly ThreeWayMatch<Brush>[]): boolean {
    const [before, after] = (['base', mover] as const).map((version) =>
      computeBounds(
        docs[version],
        brushes.map((brush) => brush[version]!.id),
      ),
    )
    return (
      !!before &&
      !!after &&
      AXES.some(
        (axis) => (after.min[axis] - before.min[axis]) * (after.max[axis] - before.max[axis]) > MIN_CUT_THICKNESS,
      )
    )
  }

  function findRoomMotion(origin: Vec3): ObjectMotion | null {
    if (movedBrushes.size < MIN_MOVED_WALL_COUNT) return null
    const index = (wallIndex ??= indexWorldBrushes(docs.base))
    const walls = RAY_DIRECTIONS.flatMap(
      (direction) => brushMatches.byId.base[index.findFirstHit({ origin, direction })?.id ?? -1] ?? [],
    )
    const brushes = walls.filter((wall) => movedBrushes.has(wall))
    // Where most of the map moved, an object on its outside follows too, though few of its rays hit.
    const isMapMostlyMoved = movedBrushes.size * 2 > docs.base.brushes.size
    const isEnclosed = findSharedTransform(brushes, MIN_MOVED_WALL_COUNT) !== null
    const transform = isEnclosed || isMapMostlyMoved ? findSharedTransform(brushes, walls.length) : null
    return isEnclosed || transform ? { container: 'room', transform, brushes } : null
  }

  /** The rigid transform that at least `minCount` of `brushes` underwent. */
  function findSharedTransform(brushes: readonly ThreeWayMatch<Brush>[], minCount: number): Affine | null {
    if (brushes.length < minCount) return null
    const pairs = brushes.map((brush) => [brush.base!, brush[mover]!] as const)
    const centres = pairs.map((pair) => pair.map((brush) => computeBrushPlanes(brush).centre))
    const isShared = (transform: Affine | null): boolean =>
      transform !== null &&
      centres.filter(([before, after]) => mapsPointTo(transform, before!, after!)).length >= minCount
    return (
      pairs
        .values()
        .take(RAY_DIRECTIONS.length)
        .map((pair) => findRigidTransform(...pair))
        .find(isShared) ?? null
    )
  }

  return { findMotion, findEntityMotion }
}

type MotionFinder = ReturnType<typeof createMotionFinder>

function indexWorldBrushes(doc: MapDocument): SpatialIndex {
  const index = new SpatialIndex()
  for (const brush of doc.brushes.values())
    if (ownsWorldBrushes(getOwner(doc, brush))) index.set(brush.id, getBrushSolid(doc, brush))
  return index
}

function listFragments(maps: MapAlignment, side: MergeSide): ThreeWayMatch<Brush>[] {
  const findFragments = createFragmentLookup(maps)
  return maps.brushes.all.flatMap(({ base, [side]: own }) =>
    base && !(own && hasSamePlanes(base, own)) ? findFragments(base, side) : [],
  )
}

/** The ids of what only `side` placed, in the units that move as one. The pieces of a cut brush are no additions. */
function listAdditions(maps: MapAlignment, side: MergeSide): (readonly Id[])[] {
  const { docs, brushes, entities } = maps
  const other = getOtherSide(side)
  const isAdded = (match: ThreeWayMatch<unknown>): boolean => !match.base && !match[other]
  const fragments = new Set(brushes.all.some((brush) => brush[side] && isAdded(brush)) ? listFragments(maps, side) : [])
  return docs[side].entities.values().flatMap((entity) => {
    const match = entities.byId[side][entity.id]!
    if (isPointEntity(docs[side], entity)) return isAdded(match) ? [[entity.id]] : []
    const isBrushEntity = !ownsWorldBrushes(entity)
    const ids = getBrushIds(docs[side], entity.id).filter((id) => {
      const brush = brushes.byId[side][id]!
      if (isAdded(brush)) return !fragments.has(brush)
      // An existing brush that joined the entity, and that the other side left in place.
      const hasJoined = isBrushEntity && match.base && brush.base && brush.base.entity !== match.base.id
      return hasJoined && brush[other] && hasSamePlanes(brush.base!, brush[other])
    })
    return isBrushEntity ? (ids.length ? [ids] : []) : ids.map((id) => [id])
  })
}

/** The brush entities to which only `side` added an `origin` key that is their pivot, with that pivot moved. */
function moveAddedPivots({ docs, entities }: MapAlignment, side: MergeSide, getFinder: () => MotionFinder): Entity[] {
  return entities.all.flatMap((match) => {
    const { base, [side]: own, [getOtherSide(side)]: other } = match
    if (!base || !own || !other) return []
    if (hasKey(base, 'origin') || !hasKey(own, 'origin') || hasKey(other as Entity, 'origin')) return []
    const isPivot = !ownsWorldBrushes(base) && getEntityBehaviour(docs[side], own).brushOrigin === 'pivot'
    const transform = isPivot && getFinder().findEntityMotion(match)?.transform
    return transform
      ? withProperty(own, 'origin', formatNumbers(transformPoint(transform, getVector(own, 'origin'))))
      : []
  })
}

/** The brushes of the trains that visit a corner in `ids`, and that the other side gave `transform` too. */
function findCarriedTrainBrushes(
  { docs, entities }: MapAlignment,
  side: MergeSide,
  finder: MotionFinder,
  ids: readonly Id[],
  transform: Affine,
): Id[] {
  const trains = new Set(ids.flatMap((id) => findTrainsByCorner(docs[side]).get(id) ?? []))
  return [...trains].flatMap(({ id }) => {
    const match = entities.byId[side][id]!
    const trainTransform = match.base && finder.findEntityMotion(match)?.transform
    const isCarried =
      trainTransform && AXES.every((axis) => distance(trainTransform.rows[axis], transform.rows[axis]) < 1e-6)
    return isCarried ? getBrushIds(docs[side], id) : []
  })
}

interface MovedSide {
  readonly doc: MapDocument
  /** The additions that have no single right position. */
  readonly unresolved: readonly { readonly ids: readonly Id[]; readonly message: string }[]
}

function moveSideAdditions(maps: MapAlignment, side: MergeSide, repairs: string[]): MovedSide {
  const mover = getOtherSide(side)
  let finder: MotionFinder | undefined
  const getFinder = (): MotionFinder => (finder ??= createMotionFinder(maps, side))
  const additions = listAdditions(maps, side).flatMap((ids) => {
    const motion = getFinder().findMotion(ids)
    return motion ? [{ ids, ...motion }] : []
  })
  const pivots = moveAddedPivots(maps, side, getFinder)
  let doc = pivots.length ? applyPatch(maps.docs[side], { entities: pivots }) : maps.docs[side]
  const unresolved = []
  for (const batch of Map.groupBy(additions, ({ container, transform }) =>
    JSON.stringify([container, transform]),
  ).values()) {
    const { container, transform, brushes } = batch[0]!
    if (!transform) {
      const message = `${CAPITALIZED_PRONOUNS[side]} added this, and ${PRONOUNS[mover]} moved and changed its ${container}. If you keep it, check its position.`
      unresolved.push(...batch.map(({ ids }) => ({ ids, message })))
      continue
    }
    const ids = batch.flatMap((addition) => addition.ids)
    const targets = computeFingerprints(maps.docs[mover], new Set(brushes.map((brush) => brush[mover]!.id))).brushes
    const baseIds = brushes.map((brush) => brush.base!.id)
    const textureLock = detectTextureLock(maps.docs.base, baseIds, transform, targets)
    const warnings: string[] = []
    // Where a corner goes depends on the new shape of its train, which the join takes from the other side.
    const trainBrushIds = findCarriedTrainBrushes(maps, side, getFinder(), ids, transform)
    const withTrains =
      trainBrushIds.length > 0 && applyTransform(doc, [...ids, ...trainBrushIds], transform, textureLock)
    doc = applyTransform(doc, ids, transform, textureLock, warnings)
    if (withTrains) doc = applyPatch(doc, { entities: ids.flatMap((id) => withTrains.entities.get(id) ?? []) })
    repairs.push(
      `moved ${formatCount(ids.length, 'object')} that ${PRONOUNS[side]} added, along with the ${container} that ${PRONOUNS[mover]} moved.`,
      ...warnings,
    )
  }
  return { doc, unresolved }
}

/** Appends a message to `repairs` for each set of objects that it moves. */
export function moveAdditions(
  original: MapAlignment,
  repairs: string[],
): { maps: MapAlignment; conflicts: ForcedConflict[] } {
  const moved = mapSides((side) => moveSideAdditions(original, side, repairs))
  const maps = replaceDocuments(original, { ours: moved.ours.doc, theirs: moved.theirs.doc })
  const conflicts = MERGE_SIDES.flatMap((side) =>
    moved[side].unresolved.map(({ ids, message }) => ({
      message,
      brushes: ids.flatMap((id) => maps.brushes.byId[side][id] ?? []),
      entities: ids.flatMap((id) => maps.entities.byId[side][id] ?? []),
    })),
  )
  return { maps, conflicts }
}
