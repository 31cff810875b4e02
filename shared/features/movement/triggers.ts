import { getNumbers, getProperty, getVector, type Entity } from '../../document/entity.ts'
import { growBox } from '../../geometry/box.ts'
import { add, equal, scale, withAxis, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { findTargets } from '../../queries/links.ts'
import { getAngleConvention, getAngles, getOrientation, getOrientationVectors } from '../../queries/orientation.ts'
import { hasSpawnFlag, type BrushRole } from './brush-roles.ts'
import type { CollisionWorld } from './collision-world.ts'
import { fitAtOrigin } from './fit.ts'
import { createPlayer, getHull, type Player } from './player.ts'

/** The engines grow an entity's bounds by this, so a trigger that is flush with a wall is touched. */
const TOUCH_MARGIN = 1
const PUSH_ONCE_FLAG = 1

function findTouched(world: CollisionWorld, role: BrushRole, { origin, isCrouching }: Player): Set<Entity> {
  const brushes = world.findOverlapping(role, growBox(getHull(world, isCrouching), TOUCH_MARGIN), origin)
  return new Set(brushes.map(({ owner }) => owner))
}

/** `null` if `pusher` is disabled or has no direction. */
function getPushVelocity({ doc, rules }: CollisionWorld, pusher: Entity): Vec3 | null {
  const { defaultSpeed, speedFactor, startsOffFlag } = rules.pusher
  const convention = getAngleConvention(doc, pusher)
  if (hasSpawnFlag(pusher, startsOffFlag) || (convention.zeroIsNone && equal(getAngles(pusher, convention), ZERO)))
    return null
  const [direction] = getOrientationVectors(getOrientation(doc, pusher))
  return scale(direction, (getNumbers(pusher, 'speed')[0] || defaultSpeed) * speedFactor)
}

export function applyPushers(world: CollisionWorld, player: Player): Player {
  let { velocity, removedPusherIds } = player
  let baseVelocity = ZERO
  for (const pusher of findTouched(world, 'pusher', player)) {
    const push = removedPusherIds.includes(pusher.id) ? null : getPushVelocity(world, pusher)
    if (!push) continue
    const isSingleUse = hasSpawnFlag(pusher, PUSH_ONCE_FLAG)
    if (isSingleUse) removedPusherIds = [...removedPusherIds, pusher.id]
    if (world.rules.pusher.setsVelocity) velocity = push
    else if (isSingleUse) velocity = add(velocity, push)
    else baseVelocity = add(baseVelocity, push)
  }
  // A player who leaves a pusher keeps its horizontal momentum.
  if (baseVelocity === ZERO) velocity = add(velocity, withAxis(player.baseVelocity, 2, 0))
  const supportNormal = velocity[2] > Math.max(0, player.velocity[2]) ? null : player.supportNormal
  return { ...player, velocity, baseVelocity, removedPusherIds, supportNormal }
}

/** A teleporter does nothing if its destination is missing or has no room for the player. */
export function applyTeleporters(world: CollisionWorld, player: Player): Player {
  const { doc } = world
  const { originHeight, exitSpeed, noPlayersFlag, isDisabledByName } = world.rules.teleporter
  for (const teleporter of findTouched(world, 'teleporter', player)) {
    if (hasSpawnFlag(teleporter, noPlayersFlag) || (isDisabledByName && getProperty(teleporter, 'targetname'))) continue
    const destination = findTargets(doc, teleporter, 'target').find((target) => getProperty(target, 'origin'))
    const stance = destination && fitAtOrigin(world, add(getVector(destination, 'origin'), [0, 0, originHeight]))
    if (!stance) continue
    const orientation = getOrientation(doc, destination)
    return {
      ...createPlayer(stance),
      velocity: scale(getOrientationVectors(orientation)[0], exitSpeed),
      wasJumpPressed: player.wasJumpPressed,
      removedPusherIds: player.removedPusherIds,
      teleportYaw: orientation.yaw,
    }
  }
  return player
}
