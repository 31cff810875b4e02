import { findMaxIndex } from '../base/find-max-index.ts'
import type { MapDocument } from '../document/document.ts'
import type { FaceRef } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { addScaled, cross, distance, dot, normalize, subtract, type Vec3 } from '../geometry/vec3.ts'
import { getEdges, getFaceKey, resolveFace, type FaceEdge, type Segment } from '../texturing/resolved-face.ts'
import { findBrushesNear, findExposedIntervals, type BrushFilter } from './contact.ts'
import { isBlocking } from './contents.ts'

/** Vertices this close are one corner. */
const VERTEX_TOLERANCE = 0.1

const getSegmentDirection = ([start, end]: Segment): Vec3 => normalize(subtract(end, start))

/** The edge of the face that is nearest to `point`. */
export function findNearestEdge(doc: MapDocument, { brush, face }: FaceRef, point: Vec3): FaceEdge {
  const edge = findMaxIndex(getEdges(resolveFace(doc, { brush, face }).polygon), (line) => {
    const along = dot(subtract(point, line[0]), getSegmentDirection(line))
    const clamped = Math.max(0, Math.min(along, distance(...line)))
    return -distance(point, addScaled(line[0], getSegmentDirection(line), clamped))
  })
  return { brush, face, edge }
}

/**
 * The strip of faces that runs across `start`, in order, both ways. It passes from edge to opposite edge, and on to the
 * next open face that has the whole edge, of any brush. It ends where there is none, as at a floor or in a wall.
 * A loop that closes begins with the face of `start`.
 */
export function findFaceLoop(
  doc: MapDocument,
  index: SpatialIndex,
  start: FaceEdge,
  accepts: BrushFilter = () => true,
): FaceRef[] {
  const seen = new Set([getFaceKey(start)])
  const walk = (first: FaceEdge | null): FaceRef[] => {
    const strip: FaceRef[] = []
    for (let exit = first; exit;) {
      const entry = findAdjacentEdge(doc, index, exit, accepts)
      if (!entry || seen.has(getFaceKey(entry))) break
      seen.add(getFaceKey(entry))
      strip.push({ brush: entry.brush, face: entry.face })
      exit = findOppositeEdge(doc, entry)
    }
    return strip
  }
  const ahead = walk(start)
  return [...walk(findOppositeEdge(doc, start)).toReversed(), { brush: start.brush, face: start.face }, ...ahead]
}

function findOppositeEdge(doc: MapDocument, entry: FaceEdge): FaceEdge | null {
  const edges = getEdges(resolveFace(doc, entry).polygon)
  if (edges.length === 4) return { ...entry, edge: (entry.edge + 2) % 4 }
  if (edges.length < 4) return null
  // A side whose corner was cut off still has a parallel edge to leave by.
  const opposition = edges.map((line) => -dot(getSegmentDirection(line), getSegmentDirection(edges[entry.edge]!)))
  const edge = findMaxIndex(opposition, (value) => value)
  return opposition[edge]! > 0.9 ? { ...entry, edge } : null
}

/** The same edge, as that of the face which one would step on to. */
function findAdjacentEdge(
  doc: MapDocument,
  index: SpatialIndex,
  exit: FaceEdge,
  accepts: BrushFilter,
): FaceEdge | null {
  const { polygon, plane } = resolveFace(doc, exit)
  const line = getEdges(polygon)[exit.edge]
  if (!line) return null
  // A clip or a trigger is walked around on its own, through whatever it overlaps.
  const own = doc.brushes.get(exit.brush)!
  const brushes = isBlocking(doc, own, 'sight')
    ? findBrushesNear(doc, index, line, 0.5).filter((brush) => accepts(brush.id) && isBlocking(doc, brush, 'sight'))
    : [own]
  const covers = brushes.map((brush) => getBrushSolid(doc, brush))
  const inwards = cross(plane.normal, getSegmentDirection(line))
  const steps: { entry: FaceEdge; angle: number }[] = []
  for (const brush of brushes) {
    const solid = getBrushSolid(doc, brush)
    for (let face = 0; face < brush.faceCount; face++) {
      // Both faces run anticlockwise, so the next one has the edge reversed.
      const edge = getEdges(solid.getPolygon(face)).findIndex(
        ([from, to]) => distance(from, line[1]) < VERTEX_TOLERANCE && distance(to, line[0]) < VERTEX_TOLERANCE,
      )
      if (edge < 0) continue
      const { normal } = solid.getPlane(face)
      if (findExposedIntervals(line, covers, plane.normal, normal).length === 0) continue
      // The angle of open air between the two faces, less half a turn.
      const angle = Math.atan2(-dot(normal, inwards), dot(normal, plane.normal))
      steps.push({ entry: { brush: brush.id, face, edge }, angle })
    }
  }
  return steps[findMaxIndex(steps, ({ angle }) => -angle)]?.entry ?? null
}
