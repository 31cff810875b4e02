import { formatNumbers } from '../base/numbers.ts'
import { findKeyIndex, getVector, hasKey, withKeyLine, withProperty, type Entity } from '../document/entity.ts'
import { withoutKeys } from '../document/trenchbroom-keys.ts'
import type { AngleConvention } from '../games/angle-conventions.ts'
import { determinant, type Affine } from '../geometry/affine.ts'
import { transformDirection } from '../geometry/transforms.ts'
import { distance, equal, mapAxes, normalize, scale, ZERO } from '../geometry/vec3.ts'
import {
  computeOrientation,
  DOWN_ANGLES,
  getAngles,
  getOrientationVectors,
  getVerticalPitch,
  swapMangleOrder,
  UP_ANGLES,
  type Angles,
  type Orientation,
} from '../queries/orientation.ts'
import { wrapDegrees } from '../texturing/rotation.ts'

/** `rotation` is a rotation or a mirror. */
export function rotateOrientation(orientation: Orientation, rotation: Affine): Orientation {
  const isMirror = determinant(rotation) < 0
  if (rotation.rows[2][2] > 1 - 1e-12) {
    const [heading] = getOrientationVectors({ pitch: 0, yaw: orientation.yaw, roll: 0 })
    const { yaw } = computeOrientation(transformDirection(rotation, heading))
    return { pitch: orientation.pitch, yaw, roll: isMirror ? -orientation.roll : orientation.roll }
  }
  const [oldForward, oldUp] = getOrientationVectors(orientation)
  const up = transformDirection(rotation, oldUp)
  // An entity cannot be mirrored, so one of its directions must be negated. It stays upright.
  const isInverted = isMirror && up[2] * oldUp[2] < -1e-9
  return computeOrientation(transformDirection(rotation, oldForward), isInverted ? scale(up, -1) : up)
}

/** As `rotateOrientation`, with the forward direction that `affine`, which may also scale and shear, gives. */
function transformOrientation(orientation: Orientation, rotation: Affine, affine: Affine): Orientation {
  const rotated = rotateOrientation(orientation, rotation)
  const forward = normalize(transformDirection(affine, getOrientationVectors(orientation)[0]))
  const isRotationAlone = affine === rotation || distance(forward, getOrientationVectors(rotated)[0]) < 1e-7
  return isRotationAlone ? rotated : { ...computeOrientation(forward), roll: rotated.roll }
}

/** The angles to replace `old`. One that comes out the same keeps its number: a pitch of 270 does not become -90. */
function toAngles({ pitch, yaw, roll }: Orientation, convention: AngleConvention, old: Angles): Angles {
  const wasVertical = getVerticalPitch(old, convention) !== 0
  const isDirection = (convention.isMoveDirection && convention.readsUpAndDown) || wasVertical
  if (isDirection && Math.abs(pitch) === 90) {
    if (Math.abs(old[0]) === 90) return [pitch * convention.pitchSign, old[1], old[2]]
    return pitch > 0 ? UP_ANGLES : DOWN_ANGLES
  }
  const angles: Angles = [
    pitch * convention.pitchSign,
    wrapDegrees(yaw) || (convention.zeroIsNone ? 360 : 0),
    isDirection ? 0 : roll,
  ]
  if (wasVertical || (convention.zeroIsNone && equal(old, ZERO))) return angles
  const kept = mapAxes((axis) => (wrapDegrees(angles[axis] - old[axis]) === 0 ? old : angles)[axis])
  return getVerticalPitch(kept, convention) || (convention.zeroIsNone && equal(kept, ZERO)) ? angles : kept
}

function withNumbers(entity: Entity, key: string, numbers: readonly number[]): Entity {
  const old = getVector(entity, key)
  const isSame = hasKey(entity, key) && numbers.every((number, index) => number === old[index])
  return isSame ? entity : withProperty(entity, key, formatNumbers(numbers))
}

export const renameKey = (entity: Entity, oldKey: string, key: string): Entity =>
  withKeyLine(entity, findKeyIndex(entity, oldKey), { key })

const hasAngles = (entity: Entity, convention: AngleConvention): boolean =>
  hasKey(entity, 'angles') || (convention.angleIsYaw && hasKey(entity, 'angle'))

/** Changes whichever of `angles`, `angle`, `mangle` and a light's `pitch` the entity has, and adds a key if it must. */
function changeAngles(entity: Entity, convention: AngleConvention, change: (angles: Angles) => Angles): Entity {
  const usesMangle = hasKey(entity, 'mangle') || (convention.newKey === 'mangle' && !hasAngles(entity, convention))
  let changed = entity
  if (usesMangle) {
    const mangle = swapMangleOrder(convention, change(swapMangleOrder(convention, getVector(entity, 'mangle'))))
    changed = withNumbers(entity, 'mangle', mangle)
    if (!hasAngles(entity, convention)) return changed
  }

  const before = getAngles(entity, convention)
  const after = change(before)
  if (equal(before, after)) return changed
  const hasAngle = convention.angleIsYaw && hasKey(entity, 'angle')
  const hasPitch = convention.isLight && hasKey(entity, 'pitch')
  if (hasPitch) changed = withNumbers(changed, 'pitch', [after[0]])
  const isYawAlone = (hasPitch || after[0] === 0) && after[2] === 0
  if (!hasKey(entity, 'angles') && isYawAlone && (hasAngle || convention.newKey === 'angle')) {
    return withNumbers(changed, 'angle', [after[1]])
  }
  // The games read `angle` as angles without pitch or roll, which would undo the change.
  if (hasAngle && isYawAlone) changed = withNumbers(changed, 'angle', [after[1]])
  else if (hasAngle)
    changed = hasKey(entity, 'angles') ? withoutKeys(changed, 'angle') : renameKey(changed, 'angle', 'angles')
  // A `pitch` that overrides the first of the angles leaves it as it is, until the pitch changes.
  const pitch = after[0] === before[0] ? getVector(entity, 'angles')[0] : after[0]
  const angles: Angles = [pitch, after[1], after[2]]
  return hasKey(entity, 'angles')
    ? withNumbers(changed, 'angles', angles)
    : withProperty(changed, 'angles', formatNumbers(angles))
}

/** Whether the entity's keys give it no direction. */
export const isUnaimed = (entity: Entity, convention: AngleConvention): boolean =>
  !hasKey(entity, 'mangle') &&
  (!hasAngles(entity, convention) || (convention.zeroIsNone && equal(getAngles(entity, convention), ZERO)))

/** With `affine`, the direction follows its scale and shear too. An entity that has no direction stays as it is. */
export function rotateEntity(entity: Entity, convention: AngleConvention, rotation: Affine, affine = rotation): Entity {
  if (isUnaimed(entity, convention) && !convention.defaultsToEast) return entity
  // Only `angle` means up or down to a model.
  const hasAngle = convention.angleIsYaw && !convention.isMoveDirection && hasKey(entity, 'angle')
  const reading = hasAngle ? { ...convention, readsUpAndDown: true } : convention
  return changeAngles(entity, reading, (angles) => {
    const vertical = getVerticalPitch(angles, reading)
    const old = { pitch: vertical || angles[0] * reading.pitchSign, yaw: vertical ? 0 : angles[1], roll: angles[2] }
    return toAngles(transformOrientation(old, rotation, affine), reading, angles)
  })
}

export const withOrientation = (entity: Entity, convention: AngleConvention, orientation: Orientation): Entity =>
  changeAngles(entity, convention, (old) => toAngles(orientation, convention, old))
