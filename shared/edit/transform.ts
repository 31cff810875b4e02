import { defineTask, scaleProgress, type Task } from '../base/task.ts'
import { changeFaces, type Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { getVector } from '../document/entity.ts'
import { EXTRAS, FACE_SIZE, type Face } from '../document/face-slab.ts'
import { getSelectedBrushes, getSelectedPointEntities, type Selection } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import { createTransaction, type EditError, type EditResult, type Transaction } from '../document/transaction.ts'
import { determinant, type Affine } from '../geometry/affine.ts'
import { computePlane, type PlanePoints } from '../geometry/plane.ts'
import { createExactPointTransform, isAxisPermutation, isTranslation } from '../geometry/transforms.ts'
import { length, type Vec3 } from '../geometry/vec3.ts'
import { getLockedProjection, withPlanePoints } from '../texturing/lock.ts'
import { storeKeepingAxes, storeProjection } from '../texturing/store-projection.ts'
import { getSurface } from '../texturing/surface.ts'
import { addInexactWarning } from './face-warnings.ts'
import { moveObjects } from './move.ts'
import { computeModelTransforms } from './entity-transform/model-frames.ts'
import { findCompleteOwners, transformEntities } from './entity-transform/transform-entities.ts'

const OVERFLOW_ERROR: EditError = { error: 'The result would have numbers too large for a map. Use smaller values.' }

/**
 * Turns, mirrors, stretches, shears or moves the selected objects. With `textureLock` every vertex keeps its texel,
 * and the warning counts the faces on which the dialect cannot say that. Without it, textures stay in the world.
 */
export const transformObjects = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  affine: Affine,
  textureLock: boolean,
  label: string,
): Task<EditResult> {
  if (isTranslation(affine)) {
    return (
      validateTransform(doc, selection, affine) ??
      (yield* validateTransformedBrushes(doc, { ...moveObjects(doc, selection, affine.offset, textureLock), label }))
    )
  }
  return yield* reshapeObjects(doc, selection, affine, textureLock, label)
})

interface BrushTransform {
  readonly affine: Affine
  readonly mapPoint: (point: Vec3) => Vec3
  readonly mapPlanePoints: (points: PlanePoints) => PlanePoints
  readonly store: typeof storeProjection
}

function createBrushTransform(affine: Affine): BrushTransform {
  const mapPoint = createExactPointTransform(affine)
  const isMirror = determinant(affine) < 0
  return {
    affine,
    mapPoint,
    // A mirror reverses the order of the points, which would invert the face's normal.
    mapPlanePoints: ([a, b, c]) =>
      isMirror ? [mapPoint(c), mapPoint(b), mapPoint(a)] : [mapPoint(a), mapPoint(b), mapPoint(c)],
    store: isAxisPermutation(affine) ? storeKeepingAxes : storeProjection,
  }
}

/**
 * `transformObjects` for any `affine`. A resize passes `resizePlanePoints`, which chooses the three points by which each
 * transformed plane is written.
 */
export function* reshapeObjects(
  doc: MapDocument,
  selection: Selection,
  affine: Affine,
  textureLock: boolean,
  label: string,
  resizePlanePoints?: BrushTransform['mapPlanePoints'],
): Task<EditResult> {
  const validationError = validateTransform(doc, selection, affine)
  if (validationError) return validationError
  const { dialect } = doc
  const selected = getSelectedBrushes(doc, selection)
  const isResize = resizePlanePoints !== undefined
  const modelTransforms = computeModelTransforms(
    doc,
    isResize ? [] : findCompleteOwners(doc, selected),
    selection.objects,
    affine,
  )
  const commonTransform = { ...createBrushTransform(affine), ...(isResize && { mapPlanePoints: resizePlanePoints }) }
  const transformsByOwner = new Map(modelTransforms.entries().map(([id, model]) => [id, createBrushTransform(model)]))
  // Finding a face's centre means cutting its brush. Exact lock is the same about any point of the plane.
  const needsCentre = !textureLock || !dialect.storesAxes
  let inexactCount = 0
  const reshapeFace = (face: Face, brush: Brush, index: number): Face => {
    const transform = transformsByOwner.get(brush.entity) ?? commonTransform
    const points = transform.mapPlanePoints(face.points)
    const centre = needsCentre ? transform.mapPoint(getSurface(doc, brush, index).centre) : points[0]
    if (!textureLock) return withPlanePoints(dialect, face, points, centre)
    const after = { plane: computePlane(points), centre }
    const { projection, exact } = transform.store(
      dialect,
      getLockedProjection(face.projection, transform.affine),
      after,
    )
    if (!exact && getBrushSolid(doc, brush).getVertexCount(index) > 0) inexactCount++
    return { ...face, points, projection }
  }
  const brushes = yield* scaleProgress(changeFaces.asTask(selected, reshapeFace), 0, 0.6)
  const { entities, ...warnings } = transformEntities(doc, selection, selected, affine, { modelTransforms, isResize })
  const transaction = { ...createTransaction(doc, label, { brushes, entities }, selection), ...warnings }
  return yield* scaleProgress(validateTransformedBrushes(doc, addInexactWarning(transaction, inexactCount)), 0.6, 1)
}

function validateTransform(doc: MapDocument, selection: Selection, affine: Affine): EditError | null {
  const { rows, offset } = affine
  const isInRange = (numbers: Vec3): boolean => numbers.every((number) => Math.abs(number) < 1e15)
  if (![...rows, offset].every(isInRange)) return OVERFLOW_ERROR
  if (!(Math.abs(determinant(affine)) > 1e-12 * length(rows[0]) * length(rows[1]) * length(rows[2]))) {
    return { error: 'This would flatten the selection. Use a scale other than 0.' }
  }
  const mapPoint = createExactPointTransform(affine)
  const origins = getSelectedPointEntities(doc, selection).map((entity) => mapPoint(getVector(entity, 'origin')))
  return origins.every((origin) => origin.every(Number.isFinite)) ? null : OVERFLOW_ERROR
}

/** Brushes that had no volume before pass through, and block nothing. */
function* validateTransformedBrushes(before: MapDocument, transaction: Transaction): Task<EditResult> {
  for (const [index, id] of transaction.changed.entries()) {
    yield index / transaction.changed.length
    const brush = transaction.doc.brushes.get(id)
    if (!brush) continue
    if (!hasFiniteNumbers(brush)) return OVERFLOW_ERROR
    if (getBrushSolid(before, brush).volume === 0 && getBrushSolid(before, before.brushes.get(id)!).volume > 0) {
      return { error: 'A brush would be left with no volume: too thin, or too far out. Use milder values.' }
    }
  }
  return transaction
}

function hasFiniteNumbers({ slab: { numbers }, firstFace, faceCount }: Brush): boolean {
  for (let offset = firstFace * FACE_SIZE; offset < (firstFace + faceCount) * FACE_SIZE; offset += FACE_SIZE) {
    for (let field = 0; field < EXTRAS; field++) if (!Number.isFinite(numbers[offset + field])) return false
  }
  return true
}
