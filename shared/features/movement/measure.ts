import type { GameProfile } from '../../games/profile.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import { atan2Degrees, length, subtract, type Vec3 } from '../../geometry/vec3.ts'

/** How a player gets from one edge to another, with no floor between them. */
export type Traversal = 'level' | 'step' | 'drop' | 'jump' | 'crouch-jump' | 'too-high' | 'too-far'

export interface Measurement {
  readonly length: number
  readonly run: number
  /** Negative downwards. */
  readonly rise: number
  /** In degrees, from 0 to 90. */
  readonly slope: number
  /** Whether a ramp with that slope is a floor. */
  readonly isWalkable: boolean
  readonly traversal: Traversal
  readonly reverseTraversal: Traversal
}

/** A jump is a straight one at full running speed. The hull leaves with its back on one edge, and lands with its front. */
function classifyTraversal({ movement, playerHull }: GameProfile, run: number, rise: number): Traversal {
  const { stepHeight, jumpSpeed, gravity, crouch, forwardSpeed, speedKeyFactor, maxSpeed } = movement
  const gap = run - (playerHull.max[0] - playerHull.min[0])
  if (gap <= 0 && rise <= stepHeight) return rise === 0 ? 'level' : rise < -stepHeight ? 'drop' : 'step'
  const speed = Math.min(maxSpeed, forwardSpeed * Math.max(1, speedKeyFactor))
  function getReach(height: number): number {
    const discriminant = roundFloatError(jumpSpeed ** 2 - 2 * gravity * height)
    return discriminant < 0 ? -Infinity : (speed * (jumpSpeed + Math.sqrt(discriminant))) / gravity
  }
  if (gap <= getReach(rise)) return 'jump'
  const crouchedReach = getReach(rise - (crouch ? crouch.hull.min[2] - playerHull.min[2] : 0))
  return gap <= crouchedReach ? 'crouch-jump' : crouchedReach < 0 ? 'too-high' : 'too-far'
}

export function measureSegment(profile: GameProfile, from: Vec3, to: Vec3): Measurement {
  const offset = subtract(to, from)
  const [run, rise] = [roundFloatError(Math.hypot(offset[0], offset[1])), roundFloatError(offset[2])]
  return {
    length: length(offset),
    run,
    rise,
    slope: atan2Degrees(Math.abs(rise), run),
    isWalkable: run >= profile.movement.minFloorNormalZ * length(offset),
    traversal: classifyTraversal(profile, run, rise),
    reverseTraversal: classifyTraversal(profile, run, -rise),
  }
}
