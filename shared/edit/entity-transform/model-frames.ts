// The game aims a gun or a track train by pointing its brushes' X axis at something. Rotating those brushes would
// make it point sideways, so they only take the part of a transform that is left after the new heading.
import type { MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { createRows, createTranslation, transformPoint, type Affine } from '../../geometry/affine.ts'
import { composeTransforms, extractRotation, invertRotation, transformDirection } from '../../geometry/transforms.ts'
import { mapAxes, scale, ZERO } from '../../geometry/vec3.ts'
import { findModelPivot } from '../../queries/brush-model.ts'
import { findTargets } from '../../queries/links.ts'
import { createOrientationTransform, getEntityBehaviour, getOrientation } from '../../queries/orientation.ts'
import { rotateOrientation } from '../angles.ts'
import { isSameDirection, roundKeyNumber } from './context.ts'

/** Whether the heading of `entity`, all of whose brushes are transformed, follows in place of its brushes. */
export function hasOwnHeading(doc: MapDocument, entity: Entity, objectIds: ReadonlySet<Id>): boolean {
  const { angleRole } = getEntityBehaviour(doc, entity)
  // Without its path, rotating a train's brushes is the only way to rotate it in the game.
  const follows =
    angleRole === 'heading' ||
    (angleRole === 'pathHeading' && findTargets(doc, entity, 'target').some(({ id }) => objectIds.has(id)))
  return follows && findModelPivot(doc, entity) !== null
}

function computeModelTransform(doc: MapDocument, entity: Entity, affine: Affine): Affine | null {
  const rotation = extractRotation(affine) ?? createTranslation(ZERO)
  const isOnPath = getEntityBehaviour(doc, entity).angleRole === 'pathHeading'
  if (isOnPath && !isSameDirection(transformDirection(rotation, [0, 0, 1]), [0, 0, 1])) return null
  const heading = isOnPath ? { pitch: 0, yaw: 0, roll: 0 } : getOrientation(doc, entity)
  const { rows } = composeTransforms(
    createOrientationTransform(heading),
    affine,
    invertRotation(createOrientationTransform(rotateOrientation(heading, rotation))),
  )
  const pivot = findModelPivot(doc, entity)!
  return composeTransforms(createTranslation(scale(pivot, -1)), {
    rows: createRows((row) => mapAxes((column) => roundKeyNumber(rows[row][column]))),
    offset: transformPoint(affine, pivot),
  })
}

/** By entity id, the transform for the brushes of those `owners` that do not undergo `affine` itself. */
export function computeModelTransforms(
  doc: MapDocument,
  owners: readonly Entity[],
  objectIds: ReadonlySet<Id>,
  affine: Affine,
): Map<Id, Affine> {
  const transforms = new Map<Id, Affine>()
  for (const owner of owners) {
    const transform = hasOwnHeading(doc, owner, objectIds) && computeModelTransform(doc, owner, affine)
    if (transform) transforms.set(owner.id, transform)
  }
  for (const owner of owners) {
    const target = getEntityBehaviour(doc, owner).isInTargetFrame && findTargets(doc, owner, 'target')[0]
    const transform = target && transforms.get(target.id)
    if (transform) transforms.set(owner.id, transform)
  }
  return transforms
}
