// What must hold after every modelling edit. The tests and check-modelling.ts both judge by this.
import { getFaces, type Brush } from '#shared/document/brush.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { applyHistoryEntries, createHistory, recordTransaction } from '#shared/document/history.ts'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import { buildBrushSolid } from '#shared/document/solids.ts'
import type { Transaction } from '#shared/document/transaction.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { hasDuplicatePlanes } from '#shared/geometry/duplicate-planes.ts'
import { getMaxSignedDistance, getSignedDistance } from '#shared/geometry/plane.ts'
import { COPLANAR_EPSILON } from '#shared/geometry/tolerances.ts'
import { add, cross, length, scale, subtract, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'

const computeAreaVector = (polygon: readonly Vec3[]): Vec3 =>
  polygon
    .slice(2)
    .map((vertex, index) =>
      scale(cross(subtract(polygon[index + 1]!, polygon[0]!), subtract(vertex, polygon[0]!)), 0.5),
    )
    .reduce(add, ZERO)

export const computeSurfaceArea = (brush: Brush): number =>
  buildBrushSolid(brush)
    .getPolygons()
    .reduce((sum, polygon) => sum + length(computeAreaVector(polygon)), 0)

/** The brushes that the transaction added or changed. */
export const getChangedBrushes = ({ doc, changed }: Transaction): Brush[] =>
  changed.flatMap((id) => doc.brushes.get(id) ?? [])

export const getTotalVolume = (brushes: readonly Brush[]): number =>
  brushes.reduce((sum, brush) => sum + buildBrushSolid(brush).volume, 0)

export function findBrushFaults(brush: Brush): string[] {
  const solid = buildBrushSolid(brush)
  if (solid.volume === 0) return ['no volume']
  const polygons = solid.getPolygons()
  const vertices = polygons.flat()
  const planes = solid.getPlanes()
  const numbers = getFaces(brush).flatMap(({ projection: { s, t } }) =>
    [s, t].flatMap((axis) => Object.values(axis).flat()),
  )
  return Object.entries({
    // The faces of a closed surface, as vectors, add up to nothing.
    open: length(polygons.map(computeAreaVector).reduce(add)) > 1e-6 * computeSurfaceArea(brush) + 1e-4,
    'not convex': vertices.some((vertex) => getMaxSignedDistance(planes, vertex) > 1e-4),
    'a sliver': planes.some((plane) =>
      vertices.every((vertex) => getSignedDistance(plane, vertex) > -COPLANAR_EPSILON),
    ),
    'a face without area': polygons.some((polygon) => polygon.length < 3),
    'two sides on one plane': hasDuplicatePlanes(solid),
    'texture numbers that are not finite': !numbers.every(Number.isFinite),
  }).flatMap(([fault, isFound]) => (isFound ? fault : []))
}

/** The faults of the brushes that an edit of `before` made, of their saved form, and of its undo. */
export function findEditFaults(before: MapDocument, transaction: Transaction): string[] {
  const { doc } = transaction
  const saved = serializeMap(doc)
  const reopened = readMap(saved, doc.base.encoding)
  const undone = applyHistoryEntries(
    recordTransaction(createHistory(), before, EMPTY_SELECTION, transaction),
    doc,
    'undo',
  )!.transaction.doc
  const faults = getChangedBrushes(transaction).flatMap(findBrushFaults)
  if (formatPlanePoints(reopened) !== formatPlanePoints(doc)) faults.push('reopening changed a plane')
  if (Buffer.compare(serializeMap(reopened), saved) !== 0) faults.push('saving again changed the bytes')
  if (Buffer.compare(serializeMap(undone), serializeMap(before)) !== 0) faults.push('undo did not restore the bytes')
  return [...new Set(faults)]
}

const formatPlanePoints = (doc: MapDocument): string =>
  doc.brushes
    .values()
    .map((brush) => String(getFaces(brush).map(({ points }) => points)))
    .sort()
    .join('\n')
