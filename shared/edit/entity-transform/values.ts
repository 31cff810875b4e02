// The rules for keys whose values stand alone: lengths, positions, directions and boxes.
import { getNumbers, getVector, hasKey, type Entity } from '../../document/entity.ts'
import type { ValueRule } from '../../games/transform-rules.ts'
import { determinant, transformPoint } from '../../geometry/affine.ts'
import { createBoxFromCorners } from '../../geometry/box.ts'
import { isAxisPermutation, transformDirection } from '../../geometry/transforms.ts'
import { AXES, createAxisVector, equal, length, scale, withAxis, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { computeOrientation, getOrientationVectors } from '../../queries/orientation.ts'
import { wrapDegrees } from '../../texturing/rotation.ts'
import {
  getNumber,
  isKeySet,
  isSameDirection,
  roundKeyNumber,
  validateNumbers,
  withKeyNumbers,
  type EntityTransformContext,
} from './context.ts'

type RuleOf<Type extends ValueRule['type']> = Extract<ValueRule, { type: Type }>

const UP: Vec3 = [0, 0, 1]

const getDirection = (yaw: number, pitch: number): Vec3 => getOrientationVectors({ pitch, yaw, roll: 0 })[0]

function transformLengths(context: EntityTransformContext, entity: Entity, { keys, axis }: RuleOf<'length'>): Entity {
  const { affine, modelAffine, scalesLengths } = context
  if (!scalesLengths) return entity
  const column = axis === undefined ? null : transformDirection(modelAffine, createAxisVector(axis))
  const factor = column ? length(column) : Math.cbrt(Math.abs(determinant(affine)))
  // A model that keeps its direction is mirrored in its Y axis. The other two lengths have no side.
  const sign = axis === 1 && determinant(modelAffine) < 0 ? -1 : 1
  if (roundKeyNumber(factor * sign) === 1) return entity
  return keys.reduce(
    (changed, key) =>
      validateNumbers(context, entity, key, 1)
        ? withKeyNumbers(context, changed, key, [getNumber(entity, key) * factor * sign])
        : changed,
    entity,
  )
}

/** Sets a yaw, which takes the opened file's number again if they differ by whole turns. */
function withYaw(
  context: EntityTransformContext,
  entity: Entity,
  key: string,
  numbers: number[],
  index: number,
): Entity {
  const equivalent = [entity, context.doc.base.entities.get(entity.id)]
    .map((version) => (version && getNumbers(version, key)[index]) ?? 0)
    .find((yaw) => roundKeyNumber(wrapDegrees(yaw - numbers[index]! + 180)) === 180)
  return withKeyNumbers(context, entity, key, numbers.with(index, equivalent ?? wrapDegrees(numbers[index]!)))
}

function transformYaw(context: EntityTransformContext, entity: Entity, { keys }: RuleOf<'yaw'>): Entity {
  const key = keys.find((name) => hasKey(entity, name)) ?? keys.at(-1)!
  const index = key.endsWith('angles') ? 1 : 0
  const numbers = index === 1 ? [...getVector(entity, key)] : [getNumber(entity, key)]
  if (!validateNumbers(context, entity, key, numbers.length)) return entity
  const direction = transformDirection(context.rotation, getDirection(numbers[index]!, 0))
  if (Math.abs(direction[2]) > 1e-9) {
    context.report(`its ${key} holds a horizontal direction only`)
    return entity
  }
  return withYaw(context, entity, key, numbers.with(index, computeOrientation(direction).yaw), index)
}

function transformLightDirection(
  context: EntityTransformContext,
  entity: Entity,
  { keys, brightnessKeys }: RuleOf<'lightDirection'>,
): Entity {
  const storedKeys = keys.filter((key) => hasKey(entity, key))
  const hasDefaultDirection = storedKeys.length === 0 && brightnessKeys.some((key) => isKeySet(entity, key))
  return (hasDefaultDirection ? keys.slice(0, 1) : storedKeys).reduce((changed, key) => {
    // The roll may be left out.
    const numbers = getNumbers(entity, key, '0 -90 0')
    if (!validateNumbers(context, entity, key, numbers.length === 2 ? 2 : 3)) return changed
    const oldDirection = getDirection(numbers[0]!, numbers[1]!)
    const direction = transformDirection(context.affine, oldDirection)
    if (isSameDirection(direction, oldDirection)) return changed
    const { yaw, pitch } = computeOrientation(direction)
    // A pitch of 300 does not become -60.
    const keepsPitch = isSameDirection(direction, getDirection(yaw, numbers[1]!))
    return withYaw(context, changed, key, numbers.with(0, yaw).with(1, keepsPitch ? numbers[1]! : pitch), 0)
  }, entity)
}

function transformAngularVelocity(context: EntityTransformContext, entity: Entity, key: string): Entity {
  const { rotation } = context
  const [pitch, yaw, roll] = getVector(entity, key)
  const velocity: Vec3 = [roll, pitch, yaw]
  if (!validateNumbers(context, entity, key, 3) || equal(velocity, ZERO)) return entity
  const result = scale(transformDirection(rotation, velocity), Math.sign(determinant(rotation)))
  // Rates of Euler angles form a vector only while one angle changes, or where no axes are exchanged.
  const isExact =
    result.filter((rate) => roundKeyNumber(rate) !== 0).length === 1 ||
    AXES.every((axis) => Math.abs(rotation.rows[axis][axis]) === 1)
  if (!isExact) context.report(`its ${key} cannot hold that axis exactly`)
  return withKeyNumbers(context, entity, key, [result[1], result[2], result[0]])
}

/** The box belongs to a model, which is never scaled and stays upright. */
function transformBox(context: EntityTransformContext, entity: Entity, { minKey, maxKey }: RuleOf<'box'>): Entity {
  const { rotation } = context
  if (![minKey, maxKey].every((key) => validateNumbers(context, entity, key, 3))) return entity
  const [min, max] = [getVector(entity, minKey), getVector(entity, maxKey)]
  if (!isAxisPermutation(rotation) || rotation.rows[2][2] === 0) {
    const isCentredSquare = min[0] === min[1] && max[0] === max[1] && min[0] === -max[0]
    if (!isCentredSquare) context.report(`the box of its ${minKey} and ${maxKey} stays along the world's axes`)
    return entity
  }
  const transformCorner = (corner: Vec3): Vec3 => withAxis(transformDirection(rotation, corner), 2, corner[2])
  const box = createBoxFromCorners(transformCorner(min), transformCorner(max))
  return withKeyNumbers(context, withKeyNumbers(context, entity, minKey, box.min), maxKey, box.max)
}

export function transformValue(context: EntityTransformContext, entity: Entity, rule: ValueRule): Entity {
  const { affine, report } = context
  const keepsDirection = (direction: Vec3): boolean => isSameDirection(transformDirection(affine, direction), direction)
  switch (rule.type) {
    case 'length':
      return transformLengths(context, entity, rule)
    case 'position': {
      const position = getVector(entity, rule.key)
      if (!validateNumbers(context, entity, rule.key, 3) || equal(position, ZERO)) return entity
      return withKeyNumbers(context, entity, rule.key, transformPoint(affine, position))
    }
    case 'yaw':
      return transformYaw(context, entity, rule)
    case 'lightDirection':
      return transformLightDirection(context, entity, rule)
    case 'angularVelocity':
      return transformAngularVelocity(context, entity, rule.key)
    case 'box':
      return transformBox(context, entity, rule)
    case 'fixedAxes':
      if (!rule.axes.every((axis) => keepsDirection(createAxisVector(axis)))) report(rule.reason)
      return entity
    case 'externalGeometry': {
      const isRigid = affine.rows.every((row) => roundKeyNumber(length(row)) === 1) && determinant(affine) > 0
      if (!isRigid || !keepsDirection(UP)) report('the map that it inserts is only moved and rotated about Z')
      return entity
    }
  }
}
