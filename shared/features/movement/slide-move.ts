import type { Box } from '../../geometry/box.ts'
import { addScaled, cross, dot, normalize, scale, withAxis, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import type { CollisionWorld } from './collision-world.ts'

const MAX_COLLISION_COUNT = 4
/** A velocity with a smaller component into a plane runs along it. */
const VELOCITY_EPSILON = 1e-8

export interface Motion {
  readonly origin: Vec3
  readonly velocity: Vec3
}

export const getHorizontalDirection = (vector: Vec3): Vec3 => normalize(withAxis(vector, 2, 0))

/** `vector` without its component into the plane with `normal`. */
export const clipToPlane = (vector: Vec3, normal: Vec3): Vec3 =>
  addScaled(vector, normal, -Math.min(0, dot(vector, normal)))

/** The part of `velocity` along one of the planes, or along the crease of two, that enters none of them. */
function clipToPlanes(velocity: Vec3, normals: readonly Vec3[]): Vec3 {
  const isFeasible = (candidate: Vec3): boolean => normals.every((normal) => dot(candidate, normal) > -VELOCITY_EPSILON)
  const alongPlane = normals.map((normal) => clipToPlane(velocity, normal)).find(isFeasible)
  if (alongPlane) return alongPlane
  const creases = normals.flatMap((first, index) =>
    normals.slice(index + 1).map((second) => normalize(cross(first, second))),
  )
  return creases.map((crease) => scale(crease, dot(crease, velocity))).find(isFeasible) ?? ZERO
}

/** Moves for `duration` seconds, sliding along what is hit. With `isOnGround`, a surface too steep to stand on is a wall. */
export function slideMove(
  world: CollisionWorld,
  hull: Box,
  start: Motion,
  duration: number,
  isOnGround = false,
): Motion {
  let { origin, velocity } = start
  let timeLeft = duration
  const normals: Vec3[] = []
  while (normals.length < MAX_COLLISION_COUNT) {
    const { end, fraction, normal } = world.trace(hull, origin, scale(velocity, timeLeft))
    origin = end
    if (!normal) break
    timeLeft *= 1 - fraction
    const isWall = isOnGround && velocity[2] === 0 && normal[2] < world.rules.minFloorNormalZ
    normals.push(isWall ? getHorizontalDirection(normal) : normal)
    velocity = clipToPlanes(start.velocity, normals)
  }
  return { origin, velocity }
}

/** As `slideMove`, but over a step where that leads further. */
export function stepMove(
  world: CollisionWorld,
  hull: Box,
  start: Motion,
  duration: number,
  isOnGround: boolean,
): Motion {
  const direct = slideMove(world, hull, start, duration, isOnGround)
  if (direct.velocity === start.velocity) return direct
  const { stepHeight, minFloorNormalZ } = world.rules
  const raisedOrigin = world.trace(hull, start.origin, [0, 0, stepHeight]).end
  const raised = slideMove(world, hull, { origin: raisedOrigin, velocity: start.velocity }, duration, isOnGround)
  const { end, normal } = world.trace(hull, raised.origin, [0, 0, start.origin[2] - raisedOrigin[2]])
  const getProgress = ([x, y]: Vec3): number => Math.hypot(x - start.origin[0], y - start.origin[1])
  const isLandingValid = normal ? normal[2] >= minFloorNormalZ : isOnGround
  return isLandingValid && getProgress(end) > getProgress(direct.origin)
    ? { origin: end, velocity: raised.velocity }
    : direct
}
