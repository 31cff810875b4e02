import { defineTask, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { isSameVertex, PointMap } from '../../geometry/point-map.ts'
import { computeCentroid, type Vec3 } from '../../geometry/vec3.ts'
import { getEdges, type Segment } from '../../texturing/resolved-face.ts'
import { getValidBrushes } from './polyhedra.ts'

export type HandleKind = 'vertex' | 'edge' | 'face'

/** A vertex, an edge or a face, known by where it is, so that one handle serves all the brushes that share it. */
export interface BrushHandle {
  /** Where to draw it: the mean of its corners. */
  readonly position: Vec3
  /** One for a vertex, two for an edge, and a face's in order round it. The edits in `vertices.ts` take these. */
  readonly corners: readonly Vec3[]
}

/** The handles of the selected brushes, each once. */
export const collectHandles = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  kind: HandleKind,
): Task<BrushHandle[]> {
  const handles: BrushHandle[] = []
  const byPosition = new PointMap<BrushHandle[]>()
  const brushes = getValidBrushes(doc, selection)
  for (const [index, brush] of brushes.entries()) {
    yield index / brushes.length
    for (const corners of getBrushSolid(doc, brush).getPolygons().flatMap(CORNER_GETTERS[kind])) {
      const position = computeCentroid(corners)
      // Different edges or faces can have the same middle.
      const coincident = byPosition.get(position)
      if (coincident?.some((other) => haveSameCorners(other.corners, corners))) continue
      const handle = { position, corners }
      handles.push(handle)
      if (coincident) coincident.push(handle)
      else byPosition.add(position, [handle])
    }
  }
  return handles
})

const haveSameCorners = (a: readonly Vec3[], b: readonly Vec3[]): boolean =>
  a.length === b.length && a.every((corner) => b.some((other) => isSameVertex(corner, other)))

const getNonDegenerateEdges = (polygon: readonly Vec3[]): Segment[] =>
  getEdges(polygon).filter(([from, to]) => !isSameVertex(from, to))

const CORNER_GETTERS: Record<HandleKind, (polygon: readonly Vec3[]) => (readonly Vec3[])[]> = {
  vertex: (polygon) => polygon.map((corner) => [corner]),
  edge: getNonDegenerateEdges,
  face(polygon) {
    const corners = getNonDegenerateEdges(polygon).map(([from]) => from)
    return corners.length < 3 ? [] : [corners]
  },
}
