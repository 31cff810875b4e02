import { findMaxIndex } from '../../base/find-max-index.ts'
import { defineTask, mapTask, runToCompletion, scaleProgress, type Task } from '../../base/task.ts'
import type { Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { selectObjects, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { EditResult } from '../../document/transaction.ts'
import type { Dialect } from '../../games/dialects.ts'
import { computeConvexHull, reduceToHullPoints } from '../../geometry/hull.ts'
import { flipPlanePoints, getBoxPlanes, offsetPlane, type PlanePoints } from '../../geometry/plane.ts'
import {
  createSplitPlane,
  Polyhedron,
  splitByPlanes,
  subtractConvexRegion,
  type SplitPlane,
} from '../../geometry/polyhedron.ts'
import type { SpatialIndex } from '../../geometry/spatial-index.ts'
import { MIN_CUT_THICKNESS, MIN_GRID_SIZE, PARALLEL_EPSILON } from '../../geometry/tolerances.ts'
import { dot, type Axis } from '../../geometry/vec3.ts'
import { createInheritedFace } from '../faces/inherit.ts'
import { NO_VOLUME_ERROR, replaceBrushes, type BrushReplacement } from './commit.ts'
import {
  createReplacement,
  getBoundingFaces,
  getValidBrushes,
  inheritFromNearestFace,
  toPolyhedron,
} from './polyhedra.ts'
import { offsetFace } from './push-faces.ts'

/**
 * Cuts the selected brushes out of every other brush that they overlap and that `accepts` lets through, then deletes
 * them and selects the pieces. The faces of a hole inherit from the cutter's. `index` must be that of `doc`.
 */
export const subtractBrushes = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  index: SpatialIndex,
  accepts: (id: Id) => boolean = () => true,
): Task<EditResult> {
  const cutters = getValidBrushes(doc, selection)
  const carved = new Map<Brush, Polyhedron<Face>[]>()
  for (const [step, cutter] of cutters.entries()) {
    const done = (0.7 * step) / cutters.length
    yield done
    // Upright cuts come first, so that a doorway leaves two full-height jambs and a lintel.
    const splitPlanes = sortSplitPlanes(
      getBoundingFaces(doc, cutter).map((face) => createInheritedSplitPlane(doc.dialect, face, face.points)),
      [0, 1, 2],
    )
    const solid = getBrushSolid(doc, cutter)
    for (const id of index.findNear([...getBoxPlanes(solid.box!, -MIN_CUT_THICKNESS / 2), ...solid.getPlanes()])) {
      const target = doc.brushes.get(id)
      if (!target || selection.objects.has(id) || !accepts(id)) continue
      const before = carved.get(target) ?? [toPolyhedron(doc, target)]
      const subtractCutter = (piece: Polyhedron<Face>) => runToCompletion(subtractConvexRegion(piece, splitPlanes))
      const after = yield* mapTask(before, subtractCutter, done, done)
      if (after.every((parts) => !parts)) continue
      const pieces = after.flatMap((parts, pieceIndex) => parts ?? before[pieceIndex]!)
      carved.set(target, pieces)
    }
  }
  if (carved.size === 0) return { error: 'The selected brushes overlap no other brush. Move them into one first.' }
  const targets = [...carved.keys()].sort((a, b) => a.id - b.id)
  const replacements = [
    ...targets.map((target) => createReplacement(target, carved.get(target)!)),
    ...cutters.map(createDeletion),
  ]
  const targetSelection = selectObjects(targets.map(({ id }) => id))
  return yield* scaleProgress(replaceBrushes.asTask(doc, targetSelection, 'Subtract', replacements), 0.7, 1)
})

/**
 * Turns each selected brush into walls that do not overlap, one for each face, with a floor and a ceiling of full size.
 * A negative thickness builds the walls around the brush.
 */
export const hollowBrushes = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  thickness: number,
): Task<EditResult> {
  if (!(Math.abs(thickness) >= MIN_GRID_SIZE)) return { error: `Give walls a thickness of ${MIN_GRID_SIZE} or more.` }
  const replacements: BrushReplacement[] = []
  const brushes = getValidBrushes(doc, selection)
  const share = 0.6 / brushes.length
  for (const brush of brushes) {
    const faces = getBoundingFaces(doc, brush)
    const outer = thickness > 0 ? faces : faces.map((face) => offsetFace(doc.dialect, face, -thickness))
    const splitPlanes = faces.map((face) =>
      createInheritedSplitPlane(doc.dialect, face, thickness > 0 ? offsetPlane(face.points, -thickness) : face.points),
    )
    const done = share * replacements.length
    const walls = yield* scaleProgress(
      subtractConvexRegion(new Polyhedron(outer), sortSplitPlanes(splitPlanes, [2, 0, 1])),
      done,
      done + share,
    )
    if (!walls) return { error: `A brush is too small for walls ${Math.abs(thickness)} thick. Use thinner walls.` }
    replacements.push(createReplacement(brush, walls))
  }
  return yield* scaleProgress(replaceBrushes.asTask(doc, selection, 'Hollow', replacements), 0.6, 1)
})

/** Replaces the selected brushes by the part that they all share. The first of them in the file takes it. */
export const intersectBrushes = defineTask(function* (doc: MapDocument, selection: Selection): Task<EditResult> {
  const [first, ...others] = getValidBrushes(doc, selection)
  if (!first || others.length === 0) return { error: 'Select two or more brushes to intersect.' }
  const getSplitPlanes = (brush: Brush) => getBoundingFaces(doc, brush).map((face) => createSplitPlane(face, face))
  const splitPlanes = yield* mapTask(others, getSplitPlanes, 0, 0.9)
  const { core } = yield* scaleProgress(splitByPlanes(toPolyhedron(doc, first), splitPlanes.flat()), 0.9, 1)
  if (!core) return { error: 'The selected brushes have no part in common. Select brushes that all overlap.' }
  return replaceBrushes(doc, selection, 'Intersect', [createReplacement(first, [core]), ...others.map(createDeletion)])
})

/** Replaces the selected brushes by the smallest convex brush around them. The first of them in the file takes it. */
export const mergeBrushes = defineTask(function* (doc: MapDocument, selection: Selection): Task<EditResult> {
  const brushes = getValidBrushes(doc, selection)
  const [first, ...others] = brushes
  if (!first || others.length === 0) return { error: 'Select two or more brushes to merge.' }
  const faces = (yield* mapTask(brushes, (brush) => getBoundingFaces(doc, brush), 0, 0.1)).flat()
  const vertices = yield* mapTask(brushes, (brush) => getBrushSolid(doc, brush).getMesh().vertices, 0.1, 0.4)
  const hull = computeConvexHull(yield* scaleProgress(reduceToHullPoints(vertices.flat()), 0.4, 0.6), faces)
  if (!hull) return NO_VOLUME_ERROR
  const merged = yield* mapTask(
    hull,
    ({ existing, points }) => existing ?? inheritFromNearestFace(doc.dialect, faces, points),
    0.6,
    1,
  )
  return replaceBrushes(doc, selection, 'Merge', [{ brush: first, pieces: [merged] }, ...others.map(createDeletion)])
})

const createDeletion = (brush: Brush): BrushReplacement => ({ brush, pieces: [] })

const createInheritedSplitPlane = (dialect: Dialect, parent: Face, points: PlanePoints): SplitPlane<Face> =>
  createSplitPlane(
    createInheritedFace(dialect, parent, points),
    createInheritedFace(dialect, parent, flipPlanePoints(points)),
  )

/**
 * Axial split planes first, by `axes`. Each further one is the least like those before it, which takes a round hole's
 * surroundings off in stout blocks: going round would give long thin wedges.
 */
function sortSplitPlanes(splitPlanes: readonly SplitPlane<Face>[], axes: readonly Axis[]): SplitPlane<Face>[] {
  const axial = axes.flatMap((axis) =>
    splitPlanes.filter(({ plane }) => Math.abs(plane.normal[axis]) > 1 - PARALLEL_EPSILON),
  )
  const remaining = splitPlanes.map((splitPlane) => ({ splitPlane, maxCosine: -1 }))
  return splitPlanes.map((_, step) => {
    const next =
      step < axial.length
        ? remaining.findIndex(({ splitPlane }) => splitPlane === axial[step])
        : findMaxIndex(remaining, ({ maxCosine }) => -maxCosine)
    const { splitPlane } = remaining.splice(next, 1)[0]!
    for (const other of remaining) {
      other.maxCosine = Math.max(other.maxCosine, dot(other.splitPlane.plane.normal, splitPlane.plane.normal))
    }
    return splitPlane
  })
}
