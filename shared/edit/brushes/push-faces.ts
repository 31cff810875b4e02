import { runToCompletion } from '../../base/task.ts'
import { getFace, getFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import { selectFaces, selectObjects, type FaceRef, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { createTransaction, type EditResult } from '../../document/transaction.ts'
import type { Dialect } from '../../games/dialects.ts'
import { createRows, type Affine } from '../../geometry/affine.ts'
import { movePoint } from '../../geometry/grid.ts'
import { computeConvexHull } from '../../geometry/hull.ts'
import { computePlane, flipPlanePoints, getSignedDistance, offsetPlane } from '../../geometry/plane.ts'
import { splitByPlanes } from '../../geometry/polyhedron.ts'
import type { Solid } from '../../geometry/solid.ts'
import { MIN_CUT_THICKNESS, PERPENDICULAR_EPSILON } from '../../geometry/tolerances.ts'
import { addScaled, createAxisVector, dot, scale, type Vec3 } from '../../geometry/vec3.ts'
import { getLockedProjection, withPlanePoints } from '../../texturing/lock.ts'
import { storeProjection } from '../../texturing/store-projection.ts'
import { getSurface } from '../../texturing/surface.ts'
import { addInexactWarning } from '../face-warnings.ts'
import { addBrushes, NO_VOLUME_ERROR, replaceBrushes, type BrushAddition, type BrushReplacement } from './commit.ts'
import {
  createBrushSplitPlane,
  createReplacement,
  getBoundingFaces,
  inheritFromNearestFace,
  toPolyhedron,
} from './polyhedra.ts'

/**
 * Moves each face along its own normal, outward if `distance` is positive; the faces around it keep their planes. With
 * `textureLock`, as in a resize, the face takes its texture along and the faces square to it stretch theirs.
 */
export function moveFaces(
  doc: MapDocument,
  selection: Selection,
  refs: readonly FaceRef[],
  distance: number,
  textureLock: boolean,
): EditResult {
  const { dialect } = doc
  let inexact = 0
  const replacements = (distance === 0 ? [] : groupFacesByBrush(doc, refs)).map(({ brush, indices }) => {
    const solid = getBrushSolid(doc, brush)
    const stretches = textureLock ? indices.map((index) => ({ index, ...computeStretch(solid, index, distance) })) : []
    const faces = getFaces(brush).flatMap((face, index) => {
      if (solid.getVertexCount(index) === 0) return []
      const moved = indices.includes(index) ? offsetFace(dialect, face, distance) : face
      const applicable = stretches.filter(
        (stretch) =>
          stretch.index === index ||
          Math.abs(dot(stretch.normal, solid.getPlane(index).normal)) < PERPENDICULAR_EPSILON,
      )
      if (applicable.length === 0) return moved
      const requested = applicable.reduce(
        (projection, { affine }) => getLockedProjection(projection, affine),
        face.projection,
      )
      const surface = { plane: computePlane(moved.points), centre: getSurface(doc, brush, index).centre }
      const { projection, exact } = storeProjection(dialect, requested, surface)
      if (!exact) inexact++
      return { ...moved, projection }
    })
    return { brush, pieces: [faces] }
  })
  return addInexactWarning(replaceBrushes(doc, selection, 'Move Faces', replacements), inexact)
}

/** Builds a new brush on each face, straight out by `distance`, in the face's entity. The new brushes are selected. */
export function extrudeFaces(
  doc: MapDocument,
  selection: Selection,
  refs: readonly FaceRef[],
  distance: number,
): EditResult {
  if (distance === 0) return createTransaction(doc, 'Extrude', {}, selection)
  if (!(distance >= MIN_CUT_THICKNESS))
    return { error: 'A face can only be extruded outward. Drag it away from its brush.' }
  const additions: BrushAddition[] = []
  for (const { brush, indices } of groupFacesByBrush(doc, refs)) {
    const solid = getBrushSolid(doc, brush)
    const faces = getBoundingFaces(doc, brush)
    for (const index of indices) {
      const { points } = getFace(brush, index)
      const base = solid.getPolygon(index)
      const offset = scale(solid.getPlane(index).normal, distance)
      const ends = [{ points: flipPlanePoints(points) }, { points: offsetPlane(points, distance) }]
      const hull = computeConvexHull([...base, ...base.map((vertex) => movePoint(vertex, offset))], [...ends, ...faces])
      // A face as narrow as a line has nothing to build on.
      if (!hull) continue
      const sides = hull.map((side) => inheritFromNearestFace(doc.dialect, faces, side.points))
      additions.push({ faces: sides, parent: brush })
    }
  }
  return additions.length === 0 ? NO_VOLUME_ERROR : addBrushes(doc, 'Extrude', additions)
}

/** Cuts a slab `depth` thick off each face's brush, parallel to the face. The slabs are selected. */
export function splitFaces(
  doc: MapDocument,
  selection: Selection,
  refs: readonly FaceRef[],
  depth: number,
): EditResult {
  if (depth === 0) return createTransaction(doc, 'Split', {}, selection)
  const replacements: BrushReplacement[] = []
  for (const { brush, indices } of groupFacesByBrush(doc, refs)) {
    const whole = toPolyhedron(doc, brush)
    const splitPlanes = indices.map((index) =>
      createBrushSplitPlane(doc.dialect, whole.sides, offsetPlane(getFace(brush, index).points, -depth)),
    )
    const { peels, core } = runToCompletion(splitByPlanes(whole, splitPlanes))
    if (!peels.includes(whole) && core !== whole) replacements.push(createReplacement(brush, [core, ...peels]))
  }
  if (replacements.length === 0) return { error: 'The split lies outside the brush. Drag it to within the brush.' }
  const result = replaceBrushes(doc, selection, 'Split', replacements)
  if ('error' in result) return result
  return { ...result, selection: selectObjects(result.changed.filter((id) => id >= doc.nextId)) }
}

/** The face moved along its normal, with its texture left in the world. */
export const offsetFace = (dialect: Dialect, face: Face, distance: number): Face =>
  withPlanePoints(dialect, face, offsetPlane(face.points, distance))

/** The faces that have an area, by brush. */
function groupFacesByBrush(doc: MapDocument, refs: readonly FaceRef[]): { brush: Brush; indices: number[] }[] {
  return Array.from(selectFaces(refs).faces, ([id, indices]) => {
    const brush = doc.brushes.get(id)!
    return { brush, indices: indices.filter((index) => getBrushSolid(doc, brush).getVertexCount(index) > 0) }
  })
    .filter(({ indices }) => indices.length > 0)
    .sort((a, b) => a.brush.id - b.brush.id)
}

/** The stretch along a face's normal that moves it by `distance` and leaves the far end of the solid in place. */
function computeStretch(solid: Solid, face: number, distance: number): { normal: Vec3; affine: Affine } {
  const plane = solid.getPlane(face)
  const { normal } = plane
  const depth = solid.getMesh().vertices.reduce((most, vertex) => Math.max(most, -getSignedDistance(plane, vertex)), 0)
  const growth = distance / depth
  const rows = createRows((axis) => addScaled(createAxisVector(axis), normal, growth * normal[axis]))
  return { normal, affine: { rows, offset: scale(normal, growth * (depth - plane.distance)) } }
}
