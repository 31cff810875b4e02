import type { MapDocument } from '../../document/document.ts'
import type { EditError, EditResult } from '../../document/transaction.ts'
import { hasVolume, type Box } from '../../geometry/box.ts'
import { computeConvexHull } from '../../geometry/hull.ts'
import type { Side } from '../../geometry/plane.ts'
import { computeShapeCorners } from '../../geometry/shape-corners.ts'
import { getShapeParameters, SHAPES, type Shape } from '../../geometry/shape.ts'
import { MIN_GRID_SIZE } from '../../geometry/tolerances.ts'
import type { Axis, Vec3 } from '../../geometry/vec3.ts'
import { createFace, type FaceDefaults } from '../create.ts'
import { addWarning } from '../face-warnings.ts'
import { addBrushes } from './commit.ts'

const EMPTY_SHAPE_ERROR: EditError = { error: 'The shape would have no volume. Give it a width, a depth and a height.' }

/**
 * Fills the box with a shape in the world, and selects its brushes. `axis` is the one that a cylinder runs along, an
 * arch is walked through, a cone points up and a wedge is a triangle across. Where `grid` is too coarse for a shape
 * that is `onGrid`, it is halved until the shape fits, and the warning says so. Other shapes keep to whole units.
 */
export function createShape(
  doc: MapDocument,
  shape: Shape,
  box: Box,
  axis: Axis,
  defaults: FaceDefaults,
  grid: number,
): EditResult {
  const validationError = hasVolume(box) ? validateParameters(shape) : EMPTY_SHAPE_ERROR
  if (validationError) return validationError
  const createOnGrid = (size: number): EditResult => {
    const corners = computeShapeCorners(shape, box, axis, size)
    if ('error' in corners) return { error: corners.error }
    // These corners were never rounded by a file, and neighbours must meet exactly.
    const hulls = corners.map((points) => computeConvexHull(points, [], 0))
    if (!hulls.every((hull) => hull !== null)) return EMPTY_SHAPE_ERROR
    return addHulls(doc, `Draw ${SHAPES[shape.kind].label}`, hulls, defaults)
  }
  if (!('onGrid' in shape)) return createOnGrid(0)
  for (let size = shape.onGrid ? grid : 1; size >= MIN_GRID_SIZE && size < Infinity; size /= 2) {
    const result = createOnGrid(size)
    if ('error' in result) continue
    return size === grid || !shape.onGrid
      ? result
      : addWarning(result, `Grid ${grid} is too coarse for this shape, so it is on grid ${size}.`)
  }
  return addWarning(createOnGrid(0), 'No grid is fine enough for this shape, so its vertices are off the grid.')
}

/** Adds the smallest convex brush around the points to the world, and selects it. */
export function createHull(doc: MapDocument, points: readonly Vec3[], defaults: FaceDefaults): EditResult {
  const hull = computeConvexHull(points)
  if (hull) return addHulls(doc, 'Draw Hull', [hull], defaults)
  return { error: 'A brush needs four points that do not lie in one plane. Add a point above or below the others.' }
}

function addHulls(
  doc: MapDocument,
  label: string,
  hulls: readonly (readonly Side[])[],
  defaults: FaceDefaults,
): EditResult {
  const additions = hulls.map((sides) => ({
    faces: sides.map(({ points }) => createFace(doc.dialect, points, defaults)),
  }))
  return addBrushes(doc, label, additions)
}

function validateParameters(shape: Shape): EditError | null {
  const values = new Map<string, unknown>(Object.entries(shape))
  for (const [name, parameter] of getShapeParameters(shape.kind)) {
    if (!('min' in parameter)) continue
    const { kind, label, min, max } = parameter
    const value = Number(values.get(name))
    if (value >= min && value <= max && (kind !== 'count' || Number.isInteger(value))) continue
    return { error: `${label} must be a ${kind === 'count' ? 'whole ' : ''}number from ${min} to ${max}.` }
  }
  return null
}
