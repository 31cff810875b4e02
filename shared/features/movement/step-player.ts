// One fixed time step of the movement that Quake and its descendants share.
import { clamp, maxBy } from 'es-toolkit'
import {
  add,
  addScaled,
  cross,
  dot,
  length,
  mapAxes,
  normalize,
  scale,
  subtract,
  withAxis,
  ZERO,
  type Vec3,
} from '../../geometry/vec3.ts'
import { getOrientationVectors } from '../../queries/orientation.ts'
import { getHullDistance, POINT_HULL, type CollisionWorld } from './collision-world.ts'
import { getEye, getHull, isOnGround, TIME_STEP, type Player, type PlayerInput } from './player.ts'
import { clipToPlane, getHorizontalDirection, slideMove, stepMove } from './slide-move.ts'
import { applyPushers, applyTeleporters } from './triggers.ts'

const UP: Vec3 = [0, 0, 1]
/** For each axis. */
const MAX_VELOCITY = 2000
/** The most that the keys add along their direction in the air. */
const MAX_AIR_SPEED = 30
const GROUND_SNAP_DISTANCE = 2
/** A player who rises faster does not land. */
const MAX_LANDING_RISE_SPEED = 180
const LADDER_JUMP_SPEED = 270
const LADDER_COOLDOWN = 0.2
const SINK_SPEED = 60
const SWIM_UP_SPEED = 100
const WATER_JUMP = { reach: 24, probeHeight: 8, riseSpeed: 225, forwardSpeed: 50 }

/** The sum of the movement keys' directions, with the given speed for each axis. */
function getKeyVelocity(
  { forward, right, yaw }: PlayerInput,
  pitch: number,
  forwardSpeed: number,
  sideSpeed: number,
): Vec3 {
  const [forwardVector, upVector] = getOrientationVectors({ yaw, pitch, roll: 0 })
  return addScaled(scale(forwardVector, forward * forwardSpeed), cross(forwardVector, upVector), right * sideSpeed)
}

const getCrouchFactor = ({ rules }: CollisionWorld, { isCrouching }: Player): number =>
  (isCrouching && rules.crouch?.speedFactor) || 1

function getRequestedVelocity(world: CollisionWorld, player: Player, input: PlayerInput, pitch: number): Vec3 {
  const { forwardSpeed, sideSpeed, speedKeyFactor, maxSpeed } = world.rules
  const factor = input.isSpeedPressed ? speedKeyFactor : 1
  const velocity = getKeyVelocity(input, pitch, forwardSpeed * factor, sideSpeed * factor)
  return scale(velocity, Math.min(1, maxSpeed / length(velocity)) * getCrouchFactor(world, player))
}

/** Accelerates along `requested`, until the speed along it reaches its length or `speedLimit`. */
function accelerate({ rules }: CollisionWorld, velocity: Vec3, requested: Vec3, speedLimit = Infinity): Vec3 {
  const [direction, speed] = [normalize(requested), length(requested)]
  const deficit = Math.min(speed, speedLimit) - dot(velocity, direction)
  return addScaled(velocity, direction, clamp(deficit, 0, rules.acceleration * speed * TIME_STEP))
}

function applyFriction({ rules }: CollisionWorld, velocity: Vec3, stopSpeed: number): Vec3 {
  const speed = length(velocity)
  return scale(normalize(velocity), Math.max(0, speed - Math.max(speed, stopSpeed) * rules.friction * TIME_STEP))
}

/** On the ground the feet stay where they are. In the air the origin does, so crouching lifts the feet. */
function updateCrouch(world: CollisionWorld, player: Player, isCrouching: boolean): Player {
  if (!world.rules.crouch || isCrouching === player.isCrouching) return player
  const hull = getHull(world, isCrouching)
  const feetOffset = getHull(world, player.isCrouching).min[2] - hull.min[2]
  const origin = isOnGround(world, player) ? add(player.origin, [0, 0, feetOffset]) : player.origin
  return isCrouching || world.isClear(hull, origin) ? { ...player, origin, isCrouching } : player
}

/** Moves at `velocity` plus the pushers' horizontal velocity, and finds the surface below. */
function movePlayer(world: CollisionWorld, player: Player, velocity: Vec3, mode: 'ground' | 'air' | 'volume'): Player {
  const hull = getHull(world, player.isCrouching)
  const baseVelocity = withAxis(player.baseVelocity, 2, 0)
  const start = {
    origin: player.origin,
    velocity: mapAxes((axis) => clamp(velocity[axis] + baseVelocity[axis], -MAX_VELOCITY, MAX_VELOCITY)),
  }
  const motion =
    mode === 'air'
      ? slideMove(world, hull, start, TIME_STEP)
      : stepMove(world, hull, start, TIME_STEP, mode === 'ground')
  const moved = {
    ...player,
    origin: motion.origin,
    velocity: subtract(motion.velocity, baseVelocity),
    supportNormal: null,
  }
  const isLifted = mode === 'volume' || player.baseVelocity[2] > world.rules.gravity
  if (mode !== 'ground' && motion.velocity[2] > (isLifted ? 0 : MAX_LANDING_RISE_SPEED)) return moved
  const { end, normal } = world.trace(hull, motion.origin, [0, 0, -GROUND_SNAP_DISTANCE])
  const supported = { ...moved, supportNormal: normal }
  return isOnGround(world, supported)
    ? { ...supported, origin: end, velocity: withAxis(moved.velocity, 2, 0) }
    : supported
}

/** Half of the gravity comes before the move and half after it, which gives the exact parabola. */
function moveInAir(world: CollisionWorld, player: Player, requested: Vec3): Player {
  const halfGravity: Vec3 = [0, 0, ((player.baseVelocity[2] - world.rules.gravity) * TIME_STEP) / 2]
  // Air control does not climb a slope that is too steep to stand on.
  const control = player.supportNormal
    ? clipToPlane(requested, getHorizontalDirection(player.supportNormal))
    : requested
  const moved = movePlayer(
    world,
    player,
    add(accelerate(world, player.velocity, control, MAX_AIR_SPEED), halfGravity),
    'air',
  )
  return isOnGround(world, moved) ? moved : { ...moved, velocity: add(moved.velocity, halfGravity) }
}

function moveOnLand(world: CollisionWorld, player: Player, input: PlayerInput): Player {
  const { jumpSpeed, stopSpeed, gravity } = world.rules
  const requested = getRequestedVelocity(world, player, input, 0)
  if (!isOnGround(world, player)) return moveInAir(world, player, requested)
  const isJumping = input.isJumpPressed && !player.wasJumpPressed
  if (isJumping || player.baseVelocity[2] > gravity) {
    const velocity = withAxis(player.velocity, 2, isJumping ? jumpSpeed : 0)
    return moveInAir(world, { ...player, velocity, supportNormal: null }, requested)
  }
  const slowed = applyFriction(world, withAxis(player.velocity, 2, 0), stopSpeed)
  return movePlayer(world, player, accelerate(world, slowed, requested), 'ground')
}

/** The normal of the side of a touched ladder that the player is least deep behind. */
function findLadderNormal(world: CollisionWorld, { origin, isCrouching }: Player): Vec3 | undefined {
  const hull = getHull(world, isCrouching)
  const [ladder] = world.findOverlapping('ladder', hull, origin)
  const sides = ladder?.getPlanes().filter(({ normal }) => Math.abs(normal[2]) < world.rules.minFloorNormalZ) ?? []
  return maxBy(sides, (plane) => getHullDistance(plane, hull, origin))?.normal
}

/** Movement into a ladder becomes movement up it. `null` if no ladder holds the player. */
function moveOnLadder(world: CollisionWorld, player: Player, input: PlayerInput): Player | null {
  const { ladderSpeed, maxSpeed } = world.rules
  if (ladderSpeed === null || player.ladderCooldown > 0) return null
  const normal = findLadderNormal(world, player)
  if (!normal) return null
  if (input.isJumpPressed && !player.wasJumpPressed)
    return movePlayer(world, { ...player, ladderCooldown: LADDER_COOLDOWN }, scale(normal, LADDER_JUMP_SPEED), 'air')
  const speed = Math.min(ladderSpeed, maxSpeed) * getCrouchFactor(world, player)
  const requested = getKeyVelocity(input, input.pitch, speed, speed)
  const outwardSpeed = dot(requested, normal)
  if (outwardSpeed > 0 && isOnGround(world, player)) return null
  const ladderUp = normalize(addScaled(UP, normal, -normal[2]))
  return movePlayer(world, player, addScaled(requested, add(normal, ladderUp), -outwardSpeed), 'volume')
}

const isInLiquid = (world: CollisionWorld, point: Vec3): boolean =>
  world.findOverlapping('liquid', POINT_HULL, point).length > 0

/** The direction of a ledge ahead that a player at the surface can jump onto. */
function findWaterJumpDirection(world: CollisionWorld, player: Player, { forward, yaw }: PlayerInput): Vec3 | null {
  if (forward <= 0 || isInLiquid(world, getEye(world, player))) return null
  const [direction] = getOrientationVectors({ yaw, pitch: 0, roll: 0 })
  const traceAhead = (height: number): Vec3 | null =>
    world.trace(POINT_HULL, add(player.origin, [0, 0, height]), scale(direction, WATER_JUMP.reach)).normal
  const wallNormal = traceAhead(WATER_JUMP.probeHeight) ?? traceAhead(-WATER_JUMP.probeHeight)
  if (
    !wallNormal ||
    wallNormal[2] >= world.rules.minFloorNormalZ ||
    traceAhead(getHull(world, player.isCrouching).max[2])
  )
    return null
  return scale(getHorizontalDirection(wallNormal), -1)
}

/** Rises at a constant speed, until the feet leave the liquid or a ceiling is hit. */
function continueWaterJump(world: CollisionWorld, player: Player, direction: Vec3): Player {
  const velocity = withAxis(scale(direction, WATER_JUMP.forwardSpeed), 2, WATER_JUMP.riseSpeed)
  const moved = movePlayer(world, player, velocity, 'air')
  const feet = add(moved.origin, [0, 0, getHull(world, moved.isCrouching).min[2] + 1])
  const isContinued = moved.velocity[2] > WATER_JUMP.forwardSpeed && isInLiquid(world, feet)
  return { ...moved, waterJumpDirection: isContinued ? direction : null }
}

/** `null` unless the player is in a liquid up to the waist. */
function moveInLiquid(world: CollisionWorld, player: Player, input: PlayerInput): Player | null {
  if (player.waterJumpDirection) return continueWaterJump(world, player, player.waterJumpDirection)
  const { min, max } = getHull(world, player.isCrouching)
  if (!isInLiquid(world, add(player.origin, [0, 0, (min[2] + max[2]) / 2]))) return null
  const ledgeDirection = findWaterJumpDirection(world, player, input)
  if (ledgeDirection) return continueWaterJump(world, player, ledgeDirection)
  const isIdle = input.forward === 0 && input.right === 0
  const requested = isIdle ? withAxis(ZERO, 2, -SINK_SPEED) : getRequestedVelocity(world, player, input, input.pitch)
  const velocity = accelerate(
    world,
    applyFriction(world, player.velocity, 0),
    scale(requested, world.rules.swimSpeedFactor),
  )
  const riseSpeed = input.isJumpPressed ? Math.max(SWIM_UP_SPEED, velocity[2]) : velocity[2]
  return movePlayer(world, player, withAxis(velocity, 2, riseSpeed + player.baseVelocity[2] * TIME_STEP), 'volume')
}

/** The player after `TIME_STEP` seconds of `input`. The hull of `previous` must be clear of solid brushes. */
export function stepPlayer(world: CollisionWorld, previous: Player, input: PlayerInput): Player {
  const player = {
    ...updateCrouch(world, previous, input.isCrouchPressed),
    ladderCooldown: Math.max(0, previous.ladderCooldown - TIME_STEP),
    teleportYaw: null,
  }
  const moved =
    moveOnLadder(world, player, input) ?? moveInLiquid(world, player, input) ?? moveOnLand(world, player, input)
  return applyTeleporters(world, applyPushers(world, { ...moved, wasJumpPressed: input.isJumpPressed }))
}
