import { getFace } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { FaceRef, Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { isDegeneratePlane, type PlanePoints } from '../../geometry/plane.ts'
import { splitPolyhedron } from '../../geometry/polyhedron.ts'
import { replaceBrushes } from './commit.ts'
import { createBrushSplitPlane, createReplacement, getValidBrushes, toPolyhedron } from './polyhedra.ts'

/** The front is the side from which the plane's three points run clockwise: where `computePlane(points).normal` points. */
export type ClipSide = 'front' | 'back' | 'both'

/**
 * Cuts the selected brushes along the plane, which is written with exactly these points. A brush that the plane misses
 * stays as it is if its side is kept, and is deleted otherwise. All that is kept stays selected.
 */
export function clipBrushes(doc: MapDocument, selection: Selection, points: PlanePoints, keep: ClipSide): EditResult {
  if (isDegeneratePlane(points)) {
    return { error: 'The clip points lie on one line, which gives no plane. Move one of them.' }
  }
  const replacements = getValidBrushes(doc, selection).flatMap((brush) => {
    const whole = toPolyhedron(doc, brush)
    const { front, back } = splitPolyhedron(whole, createBrushSplitPlane(doc.dialect, whole.sides, points))
    const kept = { front: [front], back: [back], both: [back, front] }[keep]
    return kept.includes(whole) ? [] : [createReplacement(brush, kept)]
  })
  return replaceBrushes(doc, selection, 'Clip', replacements)
}

/** The points that clip along an existing face. The face's own brush is at the back. */
export const getClipPoints = (doc: MapDocument, { brush, face }: FaceRef): PlanePoints =>
  getFace(doc.brushes.get(brush)!, face).points
