// The model that a compiler makes of a brush entity.
import type { Brush } from '../document/brush.ts'
import { getEntityBrushes, type MapDocument } from '../document/document.ts'
import { getVector, hasKey, type Entity } from '../document/entity.ts'
import { computeBounds, getBrushSolid } from '../document/solids.ts'
import { getToolKind } from '../games/tool-textures.ts'
import { transformPoint, type Affine } from '../geometry/affine.ts'
import { createEmptyBounds, expandBoundsToPoint, getBoxCentre, unpackBounds, type Box } from '../geometry/box.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { getEntityBehaviour } from './orientation.ts'

export const isOriginBrush = (doc: MapDocument, { slab, firstFace, faceCount }: Brush): boolean =>
  slab.textures.slice(firstFace, firstFace + faceCount).some((name) => getToolKind(doc, name) === 'origin')

/** The bounds of the entity's brushes, origin brushes excluded, after `affine`. `null` if none of them has a volume. */
export function computeModelBounds(doc: MapDocument, entity: Entity, affine?: Affine): Box | null {
  const bounds = createEmptyBounds()
  for (const brush of getEntityBrushes(doc, entity)) {
    if (isOriginBrush(doc, brush)) continue
    for (const vertex of getBrushSolid(doc, brush).getPolygons().flat())
      expandBoundsToPoint(bounds, affine ? transformPoint(affine, vertex) : vertex)
  }
  return unpackBounds(bounds)
}

/** The centre of the entity's origin brushes, which a compiler writes to its `origin`. `null` if it has none. */
export function findOriginBrushCentre(doc: MapDocument, entity: Entity): Vec3 | null {
  const originBrushIds = getEntityBrushes(doc, entity)
    .filter((brush) => isOriginBrush(doc, brush))
    .map(({ id }) => id)
  const bounds = computeBounds(doc, originBrushIds)
  return bounds && getBoxCentre(bounds)
}

/** The point about which the game rotates a brush entity. `null` if it has none. */
export function findModelPivot(doc: MapDocument, entity: Entity): Vec3 | null {
  const originBrushCentre = findOriginBrushCentre(doc, entity)
  if (originBrushCentre) return originBrushCentre
  const { pivotsOnCentre, brushOrigin } = getEntityBehaviour(doc, entity)
  const bounds = pivotsOnCentre ? computeModelBounds(doc, entity) : null
  if (bounds) return getBoxCentre(bounds)
  return brushOrigin === 'pivot' && hasKey(entity, 'origin') ? getVector(entity, 'origin') : null
}
