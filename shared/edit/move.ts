import { defineTask, type Task } from '../base/task.ts'
import { copyBrushes } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import {
  FACE_SIZE,
  packFace,
  ROTATION,
  S_AXIS,
  S_SCALE,
  T_AXIS,
  T_SCALE,
  unpackFace,
  type FaceSlab,
} from '../document/face-slab.ts'
import { getEffectiveScale } from '../document/projection.ts'
import { getSelectedBrushes, type Selection } from '../document/selection.ts'
import { createTransaction, type Transaction } from '../document/transaction.ts'
import type { Dialect } from '../games/dialects.ts'
import { createTranslation } from '../geometry/affine.ts'
import { computePlane } from '../geometry/plane.ts'
import { roundFloatError } from '../geometry/tolerances.ts'
import { dot, equal, readVec3, ZERO, type Vec3 } from '../geometry/vec3.ts'
import { arePerpendicular } from '../texturing/axes.ts'
import { getUnlockedProjection } from '../texturing/lock.ts'
import { storeProjection } from '../texturing/store-projection.ts'
import { addInexactWarning } from './face-warnings.ts'
import { transformEntities } from './entity-transform/transform-entities.ts'

const FACES_PER_STEP = 4096

/** Moves the selected objects. This is the commonest edit, and the largest, so it works on the packed numbers. */
export const moveObjects = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  offset: Vec3,
  textureLock: boolean,
): Task<Transaction> {
  if (equal(offset, ZERO)) return createTransaction(doc, 'Move', {}, selection)
  const brushes = getSelectedBrushes(doc, selection)
  const { slab, copies } = copyBrushes(brushes)
  const count = slab.textures.length
  let resetFaces = 0
  for (let first = 0; first < count; first += FACES_PER_STEP) {
    if (first > 0) yield first / count
    resetFaces += moveFaces(doc, slab, first, Math.min(first + FACES_PER_STEP, count), offset, textureLock)
  }
  const { entities, objectWarnings } = transformEntities(doc, selection, brushes, createTranslation(offset))
  const transaction = createTransaction(doc, 'Move', { brushes: copies, entities }, selection)
  return addInexactWarning({ ...transaction, objectWarnings }, resetFaces)
})

/** Returns how many of them could not keep their texels. */
function moveFaces(
  doc: MapDocument,
  slab: FaceSlab,
  first: number,
  end: number,
  offset: Vec3,
  textureLock: boolean,
): number {
  const { numbers } = slab
  let resetFaces = 0
  for (let face = first; face < end; face++) {
    const at = face * FACE_SIZE
    for (let axis = 0; axis < 3; axis++) {
      const step = offset[axis]!
      if (step !== 0)
        for (let point = at + axis; point < at + 9; point += 3) numbers[point] = roundFloatError(numbers[point]! + step)
    }
    if (!textureLock) {
      applyUnlockedProjection(doc, slab, face, offset)
      continue
    }
    lockShift(numbers, at + S_AXIS, numbers[at + S_SCALE]!, offset)
    lockShift(numbers, at + T_AXIS, numbers[at + T_SCALE]!, offset)
    if (doc.dialect.needsPerpendicularAxes && !normalizeAxes(doc.dialect, slab, face)) resetFaces++
  }
  return resetFaces
}

/** The shift stands right after its axis. */
function lockShift(numbers: Float64Array, axis: number, scale: number, offset: Vec3): void {
  let along = 0
  for (let index = 0; index < 3; index++) {
    const component = numbers[axis + index]!
    // Editors leave dust such as 4.37e-8 in axes. While it moves no texel that matters, it stays out of the shift.
    const isDust =
      Math.abs(component) < 1e-6 && Math.abs(component * offset[index]!) < 1e-4 * Math.abs(getEffectiveScale(scale))
    if (!isDust) along += component * offset[index]!
  }
  if (along !== 0) numbers[axis + 3] = roundFloatError(numbers[axis + 3]! - along / getEffectiveScale(scale))
}

/**
 * Other editors write skewed axes and rotations into Nightfire maps. A face that we move keeps to the format.
 * Returns whether its texels stayed in place.
 */
function normalizeAxes(dialect: Dialect, slab: FaceSlab, index: number): boolean {
  const { numbers } = slab
  const at = index * FACE_SIZE
  if (arePerpendicular(readVec3(numbers, at + S_AXIS), readVec3(numbers, at + T_AXIS))) {
    numbers[at + ROTATION] = 0
    return true
  }
  const face = unpackFace(slab, index)
  const { projection, exact } = storeProjection(dialect, face.projection, {
    plane: computePlane(face.points),
    centre: face.points[0],
  })
  packFace(slab, index, { ...face, projection })
  return exact
}

function applyUnlockedProjection(doc: MapDocument, slab: FaceSlab, index: number, offset: Vec3): void {
  const face = unpackFace(slab, index)
  const plane = computePlane(face.points)
  if (equal(plane.normal, ZERO)) return
  const before = { normal: plane.normal, distance: plane.distance - dot(plane.normal, offset) }
  const projection = getUnlockedProjection(doc.dialect, face.projection, before, { plane, centre: face.points[0] })
  packFace(slab, index, { ...face, projection })
}
