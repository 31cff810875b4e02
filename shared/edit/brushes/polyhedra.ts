import { findMaxIndex } from '../../base/find-max-index.ts'
import { getFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import { getSelectedBrushes, sortSelection, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { Dialect } from '../../games/dialects.ts'
import { computePlane, flipPlanePoints, type PlanePoints } from '../../geometry/plane.ts'
import { createSplitPlane, Polyhedron, type SplitPlane } from '../../geometry/polyhedron.ts'
import { dot } from '../../geometry/vec3.ts'
import { createInheritedFace } from '../faces/inherit.ts'
import { filterFacesWithArea, type BrushReplacement } from './commit.ts'

/** The selected brushes in file order. Those without a volume cannot be shaped, and pass through every edit. */
export const getValidBrushes = (doc: MapDocument, selection: Selection): Brush[] =>
  getSelectedBrushes(doc, sortSelection(selection)).filter((brush) => getBrushSolid(doc, brush).volume > 0)

/** The faces that have an area. */
export const getBoundingFaces = (doc: MapDocument, brush: Brush): Face[] =>
  filterFacesWithArea(getFaces(brush), getBrushSolid(doc, brush))

export function toPolyhedron(doc: MapDocument, brush: Brush): Polyhedron<Face> {
  const faces = getBoundingFaces(doc, brush)
  return new Polyhedron(faces, faces.length === brush.faceCount ? getBrushSolid(doc, brush) : undefined)
}

/** A new face through `points`, after that one of `faces` which is nearest to it in direction. */
export function inheritFromNearestFace(dialect: Dialect, faces: readonly Face[], points: PlanePoints): Face {
  const { normal } = computePlane(points)
  const nearest = findMaxIndex(faces, (face) => dot(computePlane(face.points).normal, normal))
  return createInheritedFace(dialect, faces[nearest]!, points)
}

/** The split plane through `points`, whose two sides each inherit from the nearest of `faces`. */
export const createBrushSplitPlane = (
  dialect: Dialect,
  faces: readonly Face[],
  points: PlanePoints,
): SplitPlane<Face> =>
  createSplitPlane(
    inheritFromNearestFace(dialect, faces, points),
    inheritFromNearestFace(dialect, faces, flipPlanePoints(points)),
  )

export const createReplacement = (brush: Brush, pieces: readonly (Polyhedron<Face> | null)[]): BrushReplacement => ({
  brush,
  pieces: pieces.filter((piece) => piece !== null).map((piece) => piece.sides),
})
