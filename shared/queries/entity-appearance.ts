// What the views draw for an entity, besides its box (`getClassAppearance`) and its light (`lights.ts`).
import { isPointEntity, type MapDocument } from '../document/document.ts'
import { hasKey, ownsWorldBrushes, type Entity } from '../document/entity.ts'
import { createTranslation, type Affine } from '../geometry/affine.ts'
import { composeTransforms } from '../geometry/transforms.ts'
import { equal, scale, ZERO, type Vec3 } from '../geometry/vec3.ts'
import { findModelPivot } from './brush-model.ts'
import { getLightDirection } from './lights.ts'
import { findTargets } from './links.ts'
import {
  createOrientationTransform,
  getAngleConvention,
  getAngles,
  getEntityBehaviour,
  getOrientation,
  getOrientationVectors,
} from './orientation.ts'
import { isPathCorner } from './references.ts'
import { getTrainPlacement } from './trains.ts'

/** The unit vector of an entity's arrow: where it looks, shines or travels. `null` if it has none. */
export function getArrowDirection(doc: MapDocument, entity: Entity): Vec3 | null {
  if (ownsWorldBrushes(entity)) return null
  const facing = getAngleConvention(doc, entity)
  if (facing.isLight) return getLightDirection(doc, entity)
  if (!facing.isMoveDirection && !isPointEntity(doc, entity)) return null
  const isAimed = hasKey(entity, 'mangle') || !equal(getAngles(entity, facing), ZERO)
  return isAimed || (facing.defaultsToEast && !facing.zeroIsNone)
    ? getOrientationVectors(getOrientation(doc, entity))[0]
    : null
}

/**
 * Takes a brush entity's brushes to where the game shows them at the start: rotated by its angles about its pivot or, for
 * a train, on the first corner of its path. `null` if they stay as they are drawn.
 */
export function getInGameTransform(doc: MapDocument, entity: Entity): Affine | null {
  if (isPointEntity(doc, entity)) return null
  const { angleRole, pathAnchor } = getEntityBehaviour(doc, entity)
  const corner = pathAnchor && findTargets(doc, entity, 'target').find(isPathCorner)
  if (corner) return getTrainPlacement(doc, entity, corner)
  if (angleRole !== 'restRotation' && angleRole !== 'heading') return null
  const orientation = getOrientation(doc, entity)
  const isRotated = orientation.pitch !== 0 || orientation.yaw !== 0 || orientation.roll % 360 !== 0
  const pivot = isRotated ? findModelPivot(doc, entity) : null
  return pivot && composeTransforms(createTranslation(scale(pivot, -1)), createOrientationTransform(orientation, pivot))
}
