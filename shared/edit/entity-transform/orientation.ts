// An entity's angles under a transform, by the role that its class gives them.
import { getProperty, getVector, hasKey, withProperty, type Entity } from '../../document/entity.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import type { AngleConvention } from '../../games/angle-conventions.ts'
import type { ClassBehaviour } from '../../games/transform-rules.ts'
import { composeTransforms, invertRotation, transformDirection } from '../../geometry/transforms.ts'
import { AXES, createAxisVector, distance, equal, ZERO } from '../../geometry/vec3.ts'
import { findModelPivot } from '../../queries/brush-model.ts'
import {
  computeOrientation,
  createOrientationTransform,
  getOrientationVectors,
  readOrientation,
} from '../../queries/orientation.ts'
import { isUnaimed, renameKey, rotateEntity, withOrientation } from '../angles.ts'
import { isKeySet, isSameDirection, validateNumbers, type EntityTransformContext } from './context.ts'

/** The keys that hold the orientation, each with its count of numbers. */
const listAngleKeys = ({ angleIsYaw, isLight }: AngleConvention): (readonly [key: string, count: number])[] => [
  ['angles', 3],
  ['mangle', 3],
  ...(angleIsYaw ? [['angle', 1] as const] : []),
  ...(isLight ? [['pitch', 1] as const] : []),
]

function hasSameOrientation(a: Entity, b: Entity, convention: AngleConvention): boolean {
  if (!convention.defaultsToEast && isUnaimed(a, convention) !== isUnaimed(b, convention)) return false
  const [vectorsA, vectorsB] = [a, b].map((entity) => getOrientationVectors(readOrientation(entity, convention)))
  const ignoresRoll = convention.isLight || (convention.isMoveDirection && convention.readsUpAndDown)
  return vectorsA!.slice(0, ignoresRoll ? 1 : 2).every((vector, index) => distance(vector, vectorsB![index]!) < 1e-7)
}

/**
 * Gives an entity that faces as it did in the opened file that file's keys again: 270 is -90 once more, and a key that a
 * rotation added goes.
 */
function restoreOpenedAngles({ doc }: EntityTransformContext, entity: Entity, convention: AngleConvention): Entity {
  const opened = doc.base.entities.get(entity.id)
  if (!opened || !hasSameOrientation(opened, entity, convention)) return entity
  const hasBoth = hasKey(entity, 'mangle') && (hasKey(entity, 'angles') || hasKey(entity, 'angle'))
  if (hasBoth && !hasSameOrientation(withoutKeys(opened, 'mangle'), withoutKeys(entity, 'mangle'), convention))
    return entity
  const wasRenamed = convention.angleIsYaw && hasKey(opened, 'angle') && !hasKey(opened, 'angles')
  return listAngleKeys(convention).reduce(
    (restored, [key]) =>
      hasKey(opened, key) ? withProperty(restored, key, getProperty(opened, key)!) : withoutKeys(restored, key),
    wasRenamed && !hasKey(entity, 'angle') ? renameKey(entity, 'angles', 'angle') : entity,
  )
}

/** The game rotates the brushes by R. For the result to be transformed by M, that must become M·R·M⁻¹. */
function transformRestRotation(context: EntityTransformContext, entity: Entity, convention: AngleConvention): Entity {
  const { doc, affine, rotation } = context
  const orientation = readOrientation(entity, convention)
  if (equal([orientation.pitch, orientation.yaw, orientation.roll], ZERO) || !findModelPivot(doc, entity)) return entity
  const oldRotation = createOrientationTransform(orientation)
  const newRotation = composeTransforms(invertRotation(rotation), oldRotation, rotation)
  const [expected, actual] = [composeTransforms(oldRotation, affine), composeTransforms(affine, newRotation)]
  if (AXES.some((axis) => distance(expected.rows[axis], actual.rows[axis]) > 1e-6))
    context.report('its angles rotate its brushes in the game, where they are then stretched along other axes')
  const [forward, , up] = AXES.map((axis) => transformDirection(newRotation, createAxisVector(axis)))
  return withOrientation(entity, convention, computeOrientation(forward!, up))
}

/** A sprite that has both a yaw and a roll keeps both, as 360 if need be. */
function transformSprite({ rotation }: EntityTransformContext, entity: Entity, convention: AngleConvention): Entity {
  const [, yaw, roll] = getVector(entity, 'angles')
  if (yaw === 0 || roll === 0) return entity
  const rotated = rotateEntity(entity, convention, rotation)
  const angles = getVector(rotated, 'angles')
  if (angles[1] !== 0 && angles[2] !== 0) return rotated
  return withProperty(rotated, 'angles', `${angles[0]} ${angles[1] || 360} ${angles[2] || 360}`)
}

function applyAngleRole(context: EntityTransformContext, entity: Entity, behaviour: ClassBehaviour): Entity {
  const { affine, rotation } = context
  const { angles, angleRole, activationKey } = behaviour
  if (angleRole === 'restRotation') return transformRestRotation(context, entity, angles)
  if (angleRole === 'sprite') return transformSprite(context, entity, angles)
  if (angleRole !== 'direction') return rotateEntity(entity, angles, rotation)
  const convention = activationKey && isKeySet(entity, activationKey) ? { ...angles, defaultsToEast: true } : angles
  const direction = getOrientationVectors(readOrientation(entity, angles))[0]
  const keepsDirection = isSameDirection(transformDirection(affine, direction), direction)
  return keepsDirection ? entity : rotateEntity(entity, convention, rotation, affine)
}

export function transformAngles(context: EntityTransformContext, entity: Entity, behaviour: ClassBehaviour): Entity {
  const { angles, angleRole } = behaviour
  if (angleRole === 'fixed' || angleRole === 'pathHeading') return entity
  const changed = applyAngleRole(context, entity, behaviour)
  if (changed === entity) return entity
  if (!listAngleKeys(angles).every(([key, count]) => validateNumbers(context, entity, key, count))) return entity
  return angleRole === 'sprite' ? changed : restoreOpenedAngles(context, changed, angles)
}
