// Where a point entity's origin marks a minimum corner, another point of its box is the one that follows a transform.
import type { MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { transformPoint, type Affine } from '../../geometry/affine.ts'
import { getBoxCentre } from '../../geometry/box.ts'
import { DERIVED_EPSILON } from '../../geometry/tolerances.ts'
import { distance, length, subtract, withAxis, type Vec3 } from '../../geometry/vec3.ts'
import { computeModelBounds } from '../../queries/brush-model.ts'
import { getEntityBehaviour } from '../../queries/orientation.ts'
import { isPathCorner } from '../../queries/references.ts'
import { findTrainsByCorner, getPathAnchor } from '../../queries/trains.ts'

/** The offsets from the origin to the point that follows the transform. */
export interface Anchor {
  readonly before: Vec3
  readonly after: Vec3
  /** Trains of different shapes share the corner, and this anchor suits only the first. */
  readonly isAmbiguous?: boolean
}

/**
 * Returns the function that finds a point entity's anchor, which is `null` if that is its origin. `owners` are the brush
 * entities that undergo `affine` too.
 */
export function createAnchorFinder(
  doc: MapDocument,
  owners: readonly Entity[],
  affine: Affine,
): (entity: Entity) => Anchor | null {
  const ownerIds = new Set(owners.map(({ id }) => id))
  const anchorsByTrain = new Map<Id, Anchor | null>()

  // After a rotation by 30°, even the centre of a train's bounds is another point of the train.
  function computeTrainAnchor(train: Entity): Anchor | null {
    const bounds = computeModelBounds(doc, train)
    if (!bounds) return null
    const centre = getBoxCentre(bounds)
    const before = subtract(centre, getPathAnchor(doc, train, bounds))
    const after = ownerIds.has(train.id)
      ? subtract(transformPoint(affine, centre), getPathAnchor(doc, train, computeModelBounds(doc, train, affine)!))
      : before
    return length(before) + length(after) < DERIVED_EPSILON ? null : { before, after }
  }

  const computeShift = ({ before, after }: Anchor): Vec3 => subtract(transformPoint(affine, before), after)

  return (entity) => {
    const { cornerBox } = getEntityBehaviour(doc, entity)
    if (cornerBox) {
      const baseCentre = withAxis(getBoxCentre(cornerBox), 2, 0)
      return { before: baseCentre, after: baseCentre }
    }
    if (!isPathCorner(entity)) return null
    const trains = findTrainsByCorner(doc).get(entity.id) ?? []
    const transformedTrains = trains.filter(({ id }) => ownerIds.has(id))
    const [first, ...others] = (transformedTrains.length > 0 ? transformedTrains : trains).flatMap(
      (train) => anchorsByTrain.getOrInsertComputed(train.id, () => computeTrainAnchor(train)) ?? [],
    )
    if (!first) return null
    return { ...first, isAmbiguous: others.some((other) => distance(computeShift(other), computeShift(first)) > 1e-3) }
  }
}
