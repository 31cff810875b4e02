import { getFace, type Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { getBrushSolid } from '../document/solids.ts'
import { computeCentroid } from '../geometry/vec3.ts'
import type { Surface } from './store-projection.ts'

export function getSurface(doc: MapDocument, brush: Brush, face: number): Surface {
  const solid = getBrushSolid(doc, brush)
  const polygon = solid.getPolygon(face)
  return {
    plane: solid.getPlane(face),
    centre: polygon.length ? computeCentroid(polygon) : getFace(brush, face).points[0],
  }
}
