import type { Id } from '../../document/id-table.ts'
import { getProfile } from '../../games/profiles.ts'
import type { Box } from '../../geometry/box.ts'
import { add, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import type { CollisionWorld } from './collision-world.ts'

/** The duration of one simulation step, in seconds. */
export const TIME_STEP = 0.01

export interface Stance {
  readonly origin: Vec3
  readonly isCrouching: boolean
}

export interface Player extends Stance {
  readonly velocity: Vec3
  /** The normal of the surface just below the hull, which may be too steep to stand on. */
  readonly supportNormal: Vec3 | null
  /** A jump needs a new press of its key. */
  readonly wasJumpPressed: boolean
  /** The seconds until a ladder holds the player again, after a jump off one. */
  readonly ladderCooldown: number
  /** Towards the ledge, while the player jumps out of a liquid. */
  readonly waterJumpDirection: Vec3 | null
  /** What the pushers that the player touches add to `velocity`. */
  readonly baseVelocity: Vec3
  /** The pushers that work only once, and have. */
  readonly removedPusherIds: readonly Id[]
  /** The destination's yaw, if the last step ended in a teleport. */
  readonly teleportYaw: number | null
}

/** The controls during one step. */
export interface PlayerInput {
  /** From -1 to 1. */
  readonly forward: number
  readonly right: number
  readonly isJumpPressed: boolean
  readonly isCrouchPressed: boolean
  readonly isSpeedPressed: boolean
  /** In degrees. Yaw 0 looks along +X, and a positive pitch looks up. */
  readonly yaw: number
  readonly pitch: number
}

export const createPlayer = ({ origin, isCrouching }: Stance): Player => ({
  origin,
  isCrouching,
  velocity: ZERO,
  supportNormal: null,
  wasJumpPressed: false,
  ladderCooldown: 0,
  waterJumpDirection: null,
  baseVelocity: ZERO,
  removedPusherIds: [],
  teleportYaw: null,
})

export const getHull = ({ doc }: Pick<CollisionWorld, 'doc'>, isCrouching: boolean): Box =>
  (isCrouching ? getProfile(doc).movement.crouch?.hull : undefined) ?? getProfile(doc).playerHull

export const getEye = ({ rules }: CollisionWorld, { origin, isCrouching }: Stance): Vec3 =>
  add(origin, [0, 0, ((isCrouching && rules.crouch) || rules).eyeHeight])

export const isOnGround = ({ rules }: CollisionWorld, { supportNormal }: Player): boolean =>
  supportNormal !== null && supportNormal[2] >= rules.minFloorNormalZ
