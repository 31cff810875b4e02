import { getBrushIds, type MapDocument } from '../../document/document.ts'
import { getVector } from '../../document/entity.ts'
import { getSelectedBrushes, getSelectedPointEntities, type Selection } from '../../document/selection.ts'
import { computeBounds } from '../../document/solids.ts'
import { createTranslation } from '../../geometry/affine.ts'
import { createEmptyBounds, expandBoundsToPoint, unpackBounds, type Box } from '../../geometry/box.ts'
import { add, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { findModelPivot } from '../../queries/brush-model.ts'
import { findTargets } from '../../queries/links.ts'
import { getEntityBehaviour } from '../../queries/orientation.ts'
import { isPathCorner } from '../../queries/references.ts'
import { createAnchorFinder } from './anchors.ts'
import { hasOwnHeading } from './model-frames.ts'
import { findCompleteOwners } from './transform-entities.ts'

/**
 * The box about whose centre the selection rotates. The brushes of a gun and the corners of a Quake train do not rotate
 * with the rest, so each counts as the point that does. Otherwise the centre would drift with every quarter turn.
 */
export function computePivotBounds(doc: MapDocument, selection: Selection): Box | null {
  const owners = findCompleteOwners(doc, getSelectedBrushes(doc, selection))
  const ids = new Set(selection.objects)
  const points: Vec3[] = []
  for (const owner of owners) {
    const model = getEntityBehaviour(doc, owner).isInTargetFrame ? findTargets(doc, owner, 'target')[0] : owner
    if (!model || !hasOwnHeading(doc, model, selection.objects)) continue
    for (const id of getBrushIds(doc, owner.id)) ids.delete(id)
    points.push(findModelPivot(doc, model)!)
  }
  const findAnchor = createAnchorFinder(doc, owners, createTranslation(ZERO))
  for (const corner of getSelectedPointEntities(doc, selection).filter(isPathCorner)) {
    const anchor = findAnchor(corner)
    if (!anchor) continue
    ids.delete(corner.id)
    points.push(add(getVector(corner, 'origin'), anchor.before))
  }
  const box = computeBounds(doc, ids)
  const bounds = createEmptyBounds()
  for (const point of box ? [box.min, box.max, ...points] : points) expandBoundsToPoint(bounds, point)
  return unpackBounds(bounds)
}
