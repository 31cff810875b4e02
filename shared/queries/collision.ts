// Where an entity's box fits among the brushes.
import type { Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import { moveBox, type Box } from '../geometry/box.ts'
import { buildBoxSolid } from '../geometry/build-solid.ts'
import { getBoxPlanes } from '../geometry/plane.ts'
import { areSolidsTouching } from '../geometry/proximity.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { roundFloatError, UNBOUNDED_EXTENT } from '../geometry/tolerances.ts'
import { add, addScaled, distance, normalize, subtract, withAxis, type Vec3 } from '../geometry/vec3.ts'
import { isBlocking } from './contents.ts'

/** The upward part of its normal. */
const MIN_FLOOR_NORMAL_Z = 0.7
/** A box that is sunk in by less only touches. */
const COLLISION_MARGIN: Vec3 = [0.1, 0.1, 0.1]

function isCollidable(doc: MapDocument, id: Id): boolean {
  const brush = doc.brushes.get(id)
  return brush !== undefined && isBlocking(doc, brush, 'player')
}

/** The solid and clip brushes that reach into the box. */
export function findCollidingBrushes(doc: MapDocument, index: SpatialIndex, { min, max }: Box): Brush[] {
  const inner = { min: add(min, COLLISION_MARGIN), max: subtract(max, COLLISION_MARGIN) }
  return index
    .findNear(getBoxPlanes(inner, 0))
    .filter((id) => isCollidable(doc, id) && areSolidsTouching(buildBoxSolid(inner), index.getSolid(id)!))
    .map((id) => doc.brushes.get(id)!)
}

const MAX_DISPLACEMENT = 64
/** Straight ways before slanting ones, and up first, as on stairs. */
const SEARCH_DIRECTIONS = [0, 1, -1]
  .flatMap((x) => [0, 1, -1].flatMap((y) => [0, 1, -1].map((z): Vec3 => [x, y, z])))
  .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
  .slice(1)

/**
 * The nearest origin, in steps of the grid, at which `box` around it is in no brush; `origin` if none is near. The way
 * there leads through no wall, which could have the void behind it.
 */
export function findUnobstructedOrigin(
  doc: MapDocument,
  index: SpatialIndex,
  box: Box,
  origin: Vec3,
  grid: number,
): Vec3 {
  const isClear = (position: Vec3): boolean => findCollidingBrushes(doc, index, moveBox(box, position)).length === 0
  if (isClear(origin)) return origin
  const foot = add(origin, [0, 0, box.min[2] + COLLISION_MARGIN[2]])
  const isReached = (position: Vec3): boolean => {
    const ray = { origin: foot, direction: normalize(subtract(position, origin)) }
    const hit = index.findFirstHit(ray, (id) => isCollidable(doc, id))
    return !hit || hit.distance > distance(position, origin)
  }
  const stride = Math.min(Math.max(grid, 4), 16)
  for (let shift = stride; shift <= MAX_DISPLACEMENT; shift += stride) {
    const clear = SEARCH_DIRECTIONS.map((direction) => addScaled(origin, direction, shift)).find(
      (position) => isClear(position) && isReached(position),
    )
    if (clear) return clear
  }
  return origin
}

export interface FloorHit {
  readonly level: number
  readonly normal: Vec3
  /** `Infinity` in the open. */
  readonly ceiling: number
}

/**
 * The lowest floor from `base` up to `point`, so that a room beats its roof, or else the first below. Where something
 * stands on that floor, the top of it.
 */
export function findFloor(doc: MapDocument, index: SpatialIndex, point: Vec3, base: number): FloorHit | undefined {
  let ceiling = Infinity
  const tops = index
    .findAllHits({ origin: withAxis(point, 2, UNBOUNDED_EXTENT), direction: [0, 0, -1] }, (id) => isCollidable(doc, id))
    .map(({ id, face }): FloorHit => {
      const solid = index.getSolid(id)!
      const plane = solid.getPlane(face)
      const { normal } = plane
      const top = {
        level: roundFloatError((plane.distance - normal[0] * point[0] - normal[1] * point[1]) / normal[2]),
        normal,
        ceiling,
      }
      ceiling = Math.min(ceiling, solid.box!.min[2])
      return top
    })
    .filter(({ normal }) => normal[2] >= MIN_FLOOR_NORMAL_Z)
  const below = tops.filter(({ level }) => level <= point[2])
  const ground = below.findLast(({ level }) => level >= base) ?? below[0]
  return ground && tops.findLast((top) => top.level >= ground.level && top.level < top.ceiling)
}
