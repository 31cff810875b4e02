import type { MapDocument } from '../document/document.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { isBlocking } from './contents.ts'

/** The height of a storey under the sky or in a tall hall, unless the viewpoint is higher. */
const MAX_STOREY_HEIGHT = 256

/** The z of the floor below `point`, and of the top of that storey. `null` if `index` holds no floor there. */
export function findStorey(doc: MapDocument, index: SpatialIndex, point: Vec3): { floor: number; top: number } | null {
  function isWall(id: number): boolean {
    const brush = doc.brushes.get(id)
    return brush !== undefined && isBlocking(doc, brush, 'player') && isBlocking(doc, brush, 'sight')
  }
  const traceVertically = (sign: number): number =>
    index.findFirstHit({ origin: point, direction: [0, 0, sign] }, isWall)?.distance ?? Infinity
  const floor = point[2] - traceVertically(-1)
  if (floor === -Infinity) return null
  return { floor, top: Math.min(point[2] + traceVertically(1), Math.max(floor + MAX_STOREY_HEIGHT, point[2])) }
}
