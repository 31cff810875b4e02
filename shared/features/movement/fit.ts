// Where the player's hull fits.
import { minBy } from 'es-toolkit'
import type { Box } from '../../geometry/box.ts'
import { UNBOUNDED_EXTENT } from '../../geometry/tolerances.ts'
import { add, createAxisVector, distance, withAxis, type Axis, type Vec3 } from '../../geometry/vec3.ts'
import { POINT_HULL, type CollisionWorld, type Trace } from './collision-world.ts'
import { getEye, getHull, type Stance } from './player.ts'

const AXIS_ORDERS: readonly (readonly Axis[])[] = [
  [0, 1, 2],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
]

/**
 * Grows a box from the point `anchor` to the size of `hull`, one axis at a time, as near to `preferredOrigin` as the
 * brushes allow. The result contains `anchor`, so it is never behind a wall.
 */
function growHull(
  world: CollisionWorld,
  hull: Box,
  anchor: Vec3,
  preferredOrigin: Vec3,
  axes: readonly Axis[],
): Vec3 | null {
  let box = POINT_HULL
  let origin = anchor
  for (const axis of axes) {
    const size = hull.max[axis] - hull.min[axis]
    const min = world.trace(box, origin, createAxisVector(axis, -size)).end[axis] - hull.min[axis]
    const max = world.trace(box, origin, createAxisVector(axis, size)).end[axis] - hull.max[axis]
    if (min > max) return null
    origin = withAxis(origin, axis, Math.min(max, Math.max(min, preferredOrigin[axis])))
    box = { min: withAxis(box.min, axis, hull.min[axis]), max: withAxis(box.max, axis, hull.max[axis]) }
  }
  return world.isClear(hull, origin) ? origin : null
}

/** A stance whose hull contains `anchor`, standing if possible, near the origin that `getPreferredOrigin` gives for it. */
function fitAroundPoint(
  world: CollisionWorld,
  anchor: Vec3,
  getPreferredOrigin: (isCrouching: boolean) => Vec3,
): Stance | null {
  if (!world.isClear(POINT_HULL, anchor)) return null
  for (const isCrouching of world.rules.crouch ? [false, true] : [false]) {
    const [hull, preferred] = [getHull(world, isCrouching), getPreferredOrigin(isCrouching)]
    const candidates = AXIS_ORDERS.map((axes) => growHull(world, hull, anchor, preferred, axes)).filter(
      (origin) => origin !== null,
    )
    const origin = minBy(candidates, (candidate) => distance(candidate, preferred))
    if (origin) return { origin, isCrouching }
  }
  return null
}

/** The stance nearest to a standing player at `origin`, whose hull may be partly in a brush. */
export function fitAtOrigin(world: CollisionWorld, origin: Vec3): Stance | null {
  const standing = { origin, isCrouching: false }
  if (world.isClear(getHull(world, false), origin)) return standing
  return fitAroundPoint(world, origin, () => origin) ?? fitAroundPoint(world, getEye(world, standing), () => origin)
}

/** The stance whose eye is nearest to `eye`. */
export const fitAtEye = (world: CollisionWorld, eye: Vec3): Stance | null =>
  fitAroundPoint(world, eye, (isCrouching) =>
    withAxis(eye, 2, 2 * eye[2] - getEye(world, { origin: eye, isCrouching })[2]),
  )

export const traceToFloor = (world: CollisionWorld, hull: Box, origin: Vec3): Trace =>
  world.trace(hull, origin, [0, 0, -UNBOUNDED_EXTENT])

export interface FloorFit extends Stance {
  readonly verdict: 'stand' | 'crouch' | 'too-steep' | 'blocked' | 'no-floor'
  /** The free height above the floor at that point; `Infinity` in the open. */
  readonly headroom: number
}

/** Whether a player can be on the floor below `point`. The hull moves sideways by up to half its width to fit. */
export function fitOnFloor(world: CollisionWorld, point: Vec3): FloorFit {
  const getOriginAbove = (feet: Vec3, isCrouching: boolean): Vec3 =>
    add(feet, [0, 0, -getHull(world, isCrouching).min[2]])
  const createMisfit = (verdict: FloorFit['verdict'], feet: Vec3, headroom: number): FloorFit => ({
    verdict,
    headroom,
    origin: getOriginAbove(feet, false),
    isCrouching: false,
  })
  if (!world.isClear(POINT_HULL, point)) return createMisfit('blocked', point, 0)
  const floor = traceToFloor(world, POINT_HULL, point)
  if (!floor.normal) return createMisfit('no-floor', point, Infinity)

  const ceiling = world.trace(POINT_HULL, floor.end, [0, 0, UNBOUNDED_EXTENT])
  const headroom = ceiling.normal ? ceiling.end[2] - floor.end[2] : Infinity
  const anchor = add(floor.end, [0, 0, Math.min(world.rules.stepHeight, headroom / 2)])
  const stance = fitAroundPoint(world, anchor, (isCrouching) => getOriginAbove(floor.end, isCrouching))
  if (!stance) return createMisfit('blocked', floor.end, headroom)
  const isTooSteep = floor.normal[2] < world.rules.minFloorNormalZ
  return { ...stance, headroom, verdict: isTooSteep ? 'too-steep' : stance.isCrouching ? 'crouch' : 'stand' }
}
