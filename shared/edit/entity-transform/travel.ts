// The games derive a mover's travel from its bounds. These rules set the keys so that the travel is transformed.
import { hasKey, type Entity } from '../../document/entity.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import type { LiftRule, SecretDoorRule, SlideRule } from '../../games/transform-rules.ts'
import { getBoxSize } from '../../geometry/box.ts'
import { transformDirection } from '../../geometry/transforms.ts'
import { cross, dot, length, mapAxes, scale, type Vec3 } from '../../geometry/vec3.ts'
import { computeModelBounds } from '../../queries/brush-model.ts'
import { getOrientation, getOrientationVectors } from '../../queries/orientation.ts'
import {
  getNumber,
  isSameDirection,
  validateNumbers,
  withKeyNumbers,
  withSpawnflags,
  type EntityTransformContext,
} from './context.ts'

/** The size of the entity's model before and after the transform. `null` if the distances must stay. */
function computeModelSizes(
  { doc, affine, scalesLengths }: EntityTransformContext,
  entity: Entity,
): { oldSize: Vec3; newSize: Vec3 } | null {
  const bounds = scalesLengths && computeModelBounds(doc, entity)
  return bounds ? { oldSize: getBoxSize(bounds), newSize: getBoxSize(computeModelBounds(doc, entity, affine)!) } : null
}

function getTravelAxes({ doc }: EntityTransformContext, entity: Entity): Record<'forward' | 'right' | 'up', Vec3> {
  const [forward, up] = getOrientationVectors(getOrientation(doc, entity))
  return { forward, right: cross(forward, up), up }
}

/** `entity` is `original` with its angles transformed. */
export function transformSlide(
  context: EntityTransformContext,
  original: Entity,
  entity: Entity,
  { defaultLip, extent }: SlideRule,
): Entity {
  const sizes = computeModelSizes(context, entity)
  if (!sizes || !validateNumbers(context, entity, 'lip', 1)) return entity
  const computeExtent = (direction: Vec3, size: Vec3): number =>
    Math.abs(dot(extent === 'projection' ? mapAxes((axis) => Math.abs(direction[axis])) : direction, size))
  const oldDirection = getTravelAxes(context, original).forward
  const oldTravel = computeExtent(oldDirection, sizes.oldSize) - (getNumber(entity, 'lip') || defaultLip)
  const travel = oldTravel * length(transformDirection(context.affine, oldDirection))
  const lip = computeExtent(getTravelAxes(context, entity).forward, sizes.newSize) - travel
  return withKeyNumbers(context, entity, 'lip', [lip], defaultLip)
}

/** `entity` is `original` with its angles transformed. */
export function transformSecretDoor(
  context: EntityTransformContext,
  original: Entity,
  entity: Entity,
  { leftFlag, downFlag }: SecretDoorRule,
): Entity {
  const sizes = computeModelSizes(context, entity)
  const isReadable = ['spawnflags', 't_width', 't_length'].every((key) => validateNumbers(context, entity, key, 1))
  if (!sizes || !isReadable) return entity
  const [oldAxes, newAxes] = [getTravelAxes(context, original), getTravelAxes(context, entity)]
  const getFirstDirection = ({ right, up }: typeof oldAxes, flags: number): Vec3 =>
    flags & downFlag ? scale(up, -1) : scale(right, flags & leftFlag ? -1 : 1)
  const transformMove = (key: string, direction: Vec3): Vec3 => {
    const distance = getNumber(entity, key) || Math.abs(dot(direction, sizes.oldSize))
    return transformDirection(context.affine, scale(direction, distance))
  }
  // The defaults depend on the direction, so a distance that an earlier transform added can equal its default again.
  const opened = context.doc.base.entities.get(entity.id)
  const withMove = (door: Entity, key: string, direction: Vec3, move: Vec3): Entity => {
    const cleared = opened && !hasKey(opened, key) ? withoutKeys(door, key) : door
    return withKeyNumbers(context, cleared, key, [dot(move, direction)], Math.abs(dot(direction, sizes.newSize)))
  }

  const oldFlags = getNumber(entity, 'spawnflags')
  const oldDirection = getFirstDirection(oldAxes, oldFlags)
  const expected = transformDirection(context.affine, oldDirection)
  const [rightward, upward] = [dot(expected, newAxes.right), dot(expected, newAxes.up)]
  // There is no flag for a first move upwards: that is a move down by a negative distance.
  const isVertical = Math.abs(upward) > Math.abs(rightward)
  const flags = isVertical ? downFlag | (oldFlags & downFlag && oldFlags & leftFlag) : rightward < 0 ? leftFlag : 0
  const direction = getFirstDirection(newAxes, flags)
  if (!isSameDirection(expected, scale(direction, dot(expected, direction))))
    context.report('its first move can only be sideways or vertical, at a right angle to the second')

  const flagged = withSpawnflags(context, entity, leftFlag | downFlag, flags)
  const widened = withMove(flagged, 't_width', direction, transformMove('t_width', oldDirection))
  return withMove(widened, 't_length', newAxes.forward, transformMove('t_length', oldAxes.forward))
}

export function transformLift(context: EntityTransformContext, entity: Entity, { defaultInset }: LiftRule): Entity {
  const up = transformDirection(context.affine, [0, 0, 1])
  if (!isSameDirection(up, [0, 0, up[2]])) {
    context.report('a platform moves only vertically')
    return entity
  }
  const sizes = computeModelSizes(context, entity)
  if (!sizes || !validateNumbers(context, entity, 'height', 1)) return entity
  const height = (getNumber(entity, 'height') || sizes.oldSize[2] - defaultInset) * up[2]
  return withKeyNumbers(context, entity, 'height', [height], sizes.newSize[2] - defaultInset)
}
