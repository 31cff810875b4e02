import type { MapDocument } from '../document/document.ts'
import type { FaceRef } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import type { Solid } from '../geometry/solid.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { dot, type Vec3 } from '../geometry/vec3.ts'
import { getEdges, getFaceKey } from '../texturing/resolved-face.ts'
import {
  arePointsOnFacePlane,
  clipSegmentToSolid,
  CONTACT_TOLERANCE,
  findBrushesNear,
  type BrushFilter,
} from './contact.ts'
import { isBlocking } from './contents.ts'

const intersectsSolid = (polygon: readonly Vec3[], solid: Solid): boolean =>
  getEdges(polygon).some((edge) => clipSegmentToSolid(solid, edge))

/**
 * `start`, and the faces in its plane that look the same way and are joined to it by edges or overlaps. It does not
 * spread between solid brushes and clips, triggers or water. It costs what it finds, whatever the map holds.
 */
export function findCoplanarFaces(
  doc: MapDocument,
  index: SpatialIndex,
  start: FaceRef,
  accepts: BrushFilter = () => true,
): FaceRef[] {
  const first = doc.brushes.get(start.brush)!
  const { normal } = getBrushSolid(doc, first).getPlane(start.face)
  const startsOnSolid = isBlocking(doc, first, 'sight')
  const found = new Map<string, FaceRef>([[getFaceKey(start), { brush: start.brush, face: start.face }]])
  for (const from of found.values()) {
    const own = getBrushSolid(doc, doc.brushes.get(from.brush)!)
    const polygon = own.getPolygon(from.face)
    for (const brush of findBrushesNear(doc, index, polygon, CONTACT_TOLERANCE)) {
      const solid = getBrushSolid(doc, brush)
      for (let face = 0; face < brush.faceCount; face++) {
        if (dot(solid.getPlane(face).normal, normal) < 1 - 1e-6) continue
        const ref = { brush: brush.id, face }
        if (found.has(getFaceKey(ref)) || !arePointsOnFacePlane(solid, face, polygon)) continue
        if (!accepts(brush.id) || isBlocking(doc, brush, 'sight') !== startsOnSolid) continue
        if (intersectsSolid(polygon, solid) || intersectsSolid(solid.getPolygon(face), own))
          found.set(getFaceKey(ref), ref)
      }
    }
  }
  return [...found.values()]
}
