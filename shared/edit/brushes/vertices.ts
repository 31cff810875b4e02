// These edits act on every selected brush that has a vertex at one of the given positions, so shared corners move
// together. Each brush becomes the convex hull of its vertices: a face that bends is split, and a vertex that the
// others swallow is lost.
import { defineTask, runToCompletion, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { EditError, EditResult } from '../../document/transaction.ts'
import { createEmptyBounds, expandBoundsToPoint } from '../../geometry/box.ts'
import { movePoint, snapPoint } from '../../geometry/grid.ts'
import { getMaxSignedDistance } from '../../geometry/plane.ts'
import { PointMap } from '../../geometry/point-map.ts'
import type { Solid } from '../../geometry/solid.ts'
import { VERTEX_EPSILON } from '../../geometry/tolerances.ts'
import { AXES, equal, type Vec3 } from '../../geometry/vec3.ts'
import { addInexactWarning } from '../face-warnings.ts'
import { NO_VOLUME_ERROR, replaceBrushes, type BrushReplacement } from './commit.ts'
import { getValidBrushes } from './polyhedra.ts'
import { rebuildBrush, type RebuiltBrush, type VertexChange } from './rebuild.ts'

/**
 * Moves vertices, or edges and faces by their handles' `corners`. A vertex that lands on another merges with it. With
 * `textureLock`, corners keep their texels on every face where fewer than three stay put.
 */
export function moveVertices(
  doc: MapDocument,
  selection: Selection,
  positions: readonly Vec3[],
  offset: Vec3,
  textureLock: boolean,
): EditResult {
  const move = (vertex: Vec3): Vec3 => movePoint(vertex, offset)
  const changes = runToCompletion(collectVertexChanges(doc, selection, positions, move))
  return runToCompletion(commitVertexChanges(doc, selection, 'Move Vertices', changes, textureLock, validateConvexity))
}

/** Merges the vertices into one at `target`, which is usually one of them. */
export function weldVertices(
  doc: MapDocument,
  selection: Selection,
  positions: readonly Vec3[],
  target: Vec3,
): EditResult {
  const changes = runToCompletion(collectVertexChanges(doc, selection, positions, () => target))
  return runToCompletion(commitVertexChanges(doc, selection, 'Weld Vertices', changes, false, validateConvexity))
}

/** Moves each vertex to the nearest grid point. Pass the positions of all vertex handles to snap whole brushes. */
export const snapVertices = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  positions: readonly Vec3[],
  grid: number,
): Task<EditResult> {
  const collection = collectVertexChanges(doc, selection, positions, (_, position) => snapPoint(position, grid))
  const changes = yield* scaleProgress(collection, 0, 0.2)
  return yield* scaleProgress(commitVertexChanges(doc, selection, 'Snap Vertices', changes), 0.2, 1)
})

/** Removes vertices, or edges and faces by their handles' `corners`. */
export function removeVertices(doc: MapDocument, selection: Selection, positions: readonly Vec3[]): EditResult {
  const changes = runToCompletion(collectVertexChanges(doc, selection, positions, () => null))
  return runToCompletion(commitVertexChanges(doc, selection, 'Remove Vertices', changes))
}

/** Pulls a new vertex out to `to` from each selected brush that has `from` on its surface, such as an edge's middle. */
export function addVertex(doc: MapDocument, selection: Selection, from: Vec3, to: Vec3): EditResult {
  const changes = getValidBrushes(doc, selection).flatMap((brush) => {
    const solid = getBrushSolid(doc, brush)
    const planes = solid.getPlanes()
    if (Math.abs(getMaxSignedDistance(planes, from)) > VERTEX_EPSILON) return []
    if (getMaxSignedDistance(planes, to) <= VERTEX_EPSILON) return []
    const { vertices, faces } = solid.getMesh()
    return { brush, vertices, faces, points: [...vertices, to], origins: [...vertices.keys(), -1] }
  })
  if (changes.length === 0) {
    return { error: 'A new vertex must stand out from its brush. Start on a selected brush, and drag outward.' }
  }
  return runToCompletion(commitVertexChanges(doc, selection, 'Add Vertex', changes))
}

/** `mapVertex` is given a vertex and the position that it was found by, and returns `null` to remove it. */
function* collectVertexChanges(
  doc: MapDocument,
  selection: Selection,
  positions: readonly Vec3[],
  mapVertex: (vertex: Vec3, position: Vec3) => Vec3 | null,
): Task<VertexChange[]> {
  const chosen = new PointMap<Vec3>()
  const bounds = createEmptyBounds()
  for (const position of positions) {
    yield 0
    chosen.add(position, position)
    expandBoundsToPoint(bounds, position)
  }
  const intersectsBounds = ({ data, offset }: Solid): boolean =>
    AXES.every(
      (axis) =>
        data[offset + axis]! <= bounds[axis + 3]! + VERTEX_EPSILON &&
        data[offset + axis + 3]! >= bounds[axis]! - VERTEX_EPSILON,
    )
  const changes: VertexChange[] = []
  const brushes = getValidBrushes(doc, selection)
  for (const [turn, brush] of brushes.entries()) {
    if (!intersectsBounds(getBrushSolid(doc, brush))) continue
    yield turn / brushes.length
    const { vertices, faces } = getBrushSolid(doc, brush).getMesh()
    const points: Vec3[] = []
    const origins: number[] = []
    let isChanged = false
    for (let index = 0; index < vertices.length; index++) {
      const vertex = vertices[index]!
      const position = chosen.get(vertex)
      const point = position ? mapVertex(vertex, position) : vertex
      isChanged ||= !point || !equal(point, vertex)
      if (!point) continue
      points.push(point)
      origins.push(index)
    }
    if (isChanged) changes.push({ brush, vertices, faces, points, origins })
  }
  return changes
}

function validateConvexity({ vertices, points, origins }: VertexChange, { planes }: RebuiltBrush): EditError | null {
  const isInterior = (point: Vec3, index: number): boolean =>
    point !== vertices[origins[index]!] && getMaxSignedDistance(planes, point) < -VERTEX_EPSILON
  if (!points.some(isInterior)) return null
  return { error: 'That would dent a brush, and brushes must be convex. Clip it in two first, or remove the vertex.' }
}

function* commitVertexChanges(
  doc: MapDocument,
  selection: Selection,
  label: string,
  changes: readonly VertexChange[],
  textureLock = false,
  validate?: (change: VertexChange, rebuilt: RebuiltBrush) => EditError | null,
): Task<EditResult> {
  const replacements: BrushReplacement[] = []
  let inexact = 0
  for (const change of changes) {
    yield (0.8 * replacements.length) / changes.length
    const rebuilt = rebuildBrush(doc, change, textureLock)
    if (!rebuilt) return NO_VOLUME_ERROR
    if (rebuilt.isInsideOut) return { error: 'That would turn a brush inside out. Stop short of its far side.' }
    const validationError = validate?.(change, rebuilt)
    if (validationError) return validationError
    inexact += rebuilt.inexact
    replacements.push({ brush: change.brush, pieces: [rebuilt.faces] })
  }
  const result = yield* scaleProgress(replaceBrushes.asTask(doc, selection, label, replacements), 0.8, 1)
  return addInexactWarning(result, inexact)
}
