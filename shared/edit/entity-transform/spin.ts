import type { Entity } from '../../document/entity.ts'
import type { SpinRule } from '../../games/transform-rules.ts'
import { determinant } from '../../geometry/affine.ts'
import { transformDirection } from '../../geometry/transforms.ts'
import { dot, getDominantAxis, mapAxes, scale, type Axis, type Vec3 } from '../../geometry/vec3.ts'
import { getOrientation, getOrientationVectors } from '../../queries/orientation.ts'
import {
  getNumber,
  isKeySet,
  isSameDirection,
  validateNumbers,
  withKeyNumbers,
  withSpawnflags,
  type EntityTransformContext,
} from './context.ts'

/** The game adds to the roll, the pitch or the yaw, so the X and Y axes depend on the entity's angles. */
function getWorldAxis({ doc }: EntityTransformContext, entity: Entity, axis: Axis): Vec3 {
  if (axis === 2) return [0, 0, 1]
  const { pitch, yaw } = getOrientation(doc, entity)
  return getOrientationVectors(axis === 0 ? { pitch, yaw, roll: 0 } : { pitch: 0, yaw: yaw + 90, roll: 0 })[0]
}

/** Under a matrix M the axis becomes det(M)·M·axis. `entity` is `original` with its angles transformed. */
export function transformSpin(
  context: EntityTransformContext,
  original: Entity,
  entity: Entity,
  { xFlag, yFlag, reverseFlag, amountKey, oneWayFlags, irreversibleKey }: SpinRule,
): Entity {
  const { affine, report } = context
  if (!validateNumbers(context, entity, 'spawnflags', 1)) return entity
  const flags = getNumber(entity, 'spawnflags')
  const oldAxis = flags & xFlag ? 0 : flags & yFlag ? 1 : 2
  const expected = scale(
    transformDirection(affine, getWorldAxis(context, original, oldAxis)),
    Math.sign(determinant(affine)),
  )
  const components = mapAxes((axis) => dot(expected, getWorldAxis(context, entity, axis)))
  const isAlong = (axis: Axis): boolean =>
    isSameDirection(expected, scale(getWorldAxis(context, entity, axis), components[axis]))
  const newAxis = isAlong(oldAxis) ? oldAxis : getDominantAxis(...components)
  if (!isAlong(newAxis)) report('it can rotate only about X, Y or Z, and uses the nearest of them')

  const isTwoWay = oneWayFlags !== undefined && !(flags & oneWayFlags)
  if (isTwoWay && (oldAxis === 2) !== (newAxis === 2)) report('a door opens away from the player only about Z')
  let changed =
    newAxis === oldAxis ? entity : withSpawnflags(context, entity, xFlag | yFlag, [xFlag, yFlag, 0][newAxis]!)
  if (components[newAxis] > 0) return changed

  if (reverseFlag) changed = withSpawnflags(context, changed, reverseFlag, ~flags & reverseFlag)
  // A two-way door already follows the player's mirrored position. Reverse alone would open it towards the player.
  const negatesAmount = !reverseFlag || (isTwoWay && oldAxis === 2 && newAxis === 2)
  if (!negatesAmount || !amountKey || !validateNumbers(context, entity, amountKey, 1)) return changed
  if (irreversibleKey && isKeySet(entity, irreversibleKey)) {
    report(`it cannot be reversed without inverting its ${irreversibleKey}, and rotates the opposite way`)
    return changed
  }
  return withKeyNumbers(context, changed, amountKey, [-getNumber(entity, amountKey)])
}
