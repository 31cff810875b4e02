// An `origin` marks different points of the same thing in different games.
import { formatNumbers } from '../../base/numbers.ts'
import type { Task } from '../../base/task.ts'
import { buildDocumentIndexTask } from '../../document/document-index.ts'
import { getOwner, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, getVector, withProperty, type Entity } from '../../document/entity.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import type { MapFormat } from '../../formats/map/map-format.ts'
import { getClassBehaviour } from '../../games/class-behaviour.ts'
import { getProfile } from '../../games/profiles.ts'
import { moveBox, type Box } from '../../geometry/box.ts'
import { add, equal, scale, subtract, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { computeModelBounds } from '../../queries/brush-model.ts'
import { findCollidingBrushes, findUnobstructedOrigin } from '../../queries/collision.ts'
import { isWorldEntity } from '../../queries/contents.ts'
import { findTrainsByCorner } from '../../queries/trains.ts'
import type { EntityConversion } from './entities.ts'

const PLAYER_START_CLASS = /^info_(?:player_(?!intermission)|ctfspawn$)/i

function hasReadableOrigin(entity: Entity): boolean {
  const parts = (getProperty(entity, 'origin') ?? '0 0 0').trim().split(/\s+/)
  return parts.length === 3 && parts.every((part) => Number.isFinite(Number(part)))
}

const withOrigin = (entity: Entity, origin: Vec3): Entity =>
  equal(origin, getVector(entity, 'origin')) ? entity : withProperty(entity, 'origin', formatNumbers(origin))

const translateEntity = (entity: Entity, offset: Vec3): Entity =>
  withOrigin(entity, add(getVector(entity, 'origin'), offset))

/** The move of an origin that keeps the bottom of its hull in place. */
const computeHullOffset = (from: Box, to: Box): Vec3 => [0, 0, from.min[2] - to.min[2]]

const getHeight = ({ min, max }: Box): number => max[2] - min[2]

const listMovableEntities = (doc: MapDocument, matchesClass: (className: string) => boolean): Entity[] =>
  doc.entities
    .values()
    .filter((entity) => matchesClass(getClassname(entity)) && isPointEntity(doc, entity) && hasReadableOrigin(entity))

/** The players' feet stay where they were. Where a taller hull then reaches into the world, the start moves clear. */
function* movePlayerStarts({ doc, from, to, losses }: EntityConversion): Task<Entity[]> {
  const [oldHull, hull] = [getProfile(from).playerHull, getProfile(to).playerHull]
  const offset = computeHullOffset(oldHull, hull)
  const starts = listMovableEntities(doc, (name) => PLAYER_START_CLASS.test(name)).map((start) =>
    translateEntity(start, offset),
  )
  // Quake 2 lifts a player who appears, so its starts may be sunk into the floor.
  const mayCollide = getHeight(hull) > getHeight(oldHull) || from.dialect.extras === 'quake2'
  if (starts.length === 0 || !mayCollide) return starts

  // Doors and the like may be elsewhere, or absent, when a player appears.
  const removed = doc.brushes.values().flatMap((brush) => (isWorldEntity(doc, getOwner(doc, brush)) ? [] : brush.id))
  const world = applyPatch(doc, { ...EMPTY_PATCH, removed })
  const { index } = yield* buildDocumentIndexTask(world)
  return starts.map((start) => {
    const origin = findUnobstructedOrigin(world, index, hull, getVector(start, 'origin'), 1)
    if (findCollidingBrushes(world, index, moveBox(hull, origin)).length > 0) losses.add('starts', getClassname(start))
    return withOrigin(start, origin)
  })
}

function moveMonsters({ doc, from, to }: EntityConversion): Entity[] {
  const { monsterHull, conversion } = getProfile(to)
  const offset = computeHullOffset(getProfile(from).monsterHull, monsterHull)
  const isKnownMonster = (name: string): boolean => /^monster_/i.test(name) && conversion.stockClasses.test(name)
  return listMovableEntities(doc, isKnownMonster).map((monster) => translateEntity(monster, offset))
}

/** From the point of `train` that the source game puts on a path corner to the point that the target puts there. */
function computeAnchorOffset(train: Entity, { doc, from, to }: EntityConversion): Vec3 {
  const getAnchorFraction = (format: MapFormat): number =>
    getClassBehaviour(format, getClassname(train), 'solid').pathAnchor === 'minimumCorner' ? 0 : 0.5
  const bounds = computeModelBounds(doc, train)
  return bounds ? scale(subtract(bounds.max, bounds.min), getAnchorFraction(to) - getAnchorFraction(from)) : ZERO
}

function movePathCorners(conversion: EntityConversion): Entity[] {
  const { doc, losses } = conversion
  const offsets = new Map<Entity, Vec3>()
  const getOffset = (train: Entity): Vec3 =>
    offsets.getOrInsertComputed(train, () => computeAnchorOffset(train, conversion))
  return Array.from(findTrainsByCorner(doc), ([cornerId, trains]) => {
    const corner = doc.entities.get(cornerId)!
    const offset = getOffset(trains[0]!)
    if (trains.some((train) => !equal(getOffset(train), offset)))
      losses.add('sharedCorners', getProperty(corner, 'targetname'))
    return hasReadableOrigin(corner) ? translateEntity(corner, offset) : corner
  })
}

/** Moves the point entities so that players, monsters and trains are where the source game has them. */
export function* convertPositions(conversion: EntityConversion): Task<MapDocument> {
  const entities = [
    ...(yield* movePlayerStarts(conversion)),
    ...moveMonsters(conversion),
    ...movePathCorners(conversion),
  ]
  return applyPatch(conversion.doc, { ...EMPTY_PATCH, entities })
}
