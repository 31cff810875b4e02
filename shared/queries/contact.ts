import type { Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import type { Solid } from '../geometry/solid.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { addScaled, AXES, createAxisVector, distance, readVec3, subtract, type Vec3 } from '../geometry/vec3.ts'
import type { Segment } from '../texturing/resolved-face.ts'

/** Faces this close touch. Real maps' curves are this far out, since their plane points were rounded. */
export const CONTACT_TOLERANCE = 0.02

/** Shorter contacts are corners, not edges. */
export const MIN_CONTACT_LENGTH = 0.1

/** A face is tested along a line this far inside its edge, and for covers this far above it. */
const PROBE_INSET = 0.25
const PROBE_HEIGHT = 0.1

/** A part of a segment, as shares of its length. */
export type SegmentInterval = readonly [from: number, to: number]

/** Which brushes a query may find or be stopped by; for leaving out hidden ones. */
export type BrushFilter = (id: Id) => boolean

/** The brushes whose bounds come within `margin` of the points' bounds. */
export function findBrushesNear(
  doc: MapDocument,
  index: SpatialIndex,
  points: readonly Vec3[],
  margin: number,
): Brush[] {
  const sides = AXES.flatMap((axis) =>
    [1, -1].map((sign) => ({
      normal: createAxisVector(axis, sign),
      distance: points.reduce((most, point) => Math.max(most, point[axis] * sign), -Infinity) + margin,
    })),
  )
  return index
    .findNear(sides)
    .sort((a, b) => a - b)
    .map((id) => doc.brushes.get(id))
    .filter((brush) => brush !== undefined)
}

function getPackedPlaneDistance({ data }: Solid, offset: number, point: Vec3): number {
  return data[offset]! * point[0] + data[offset + 1]! * point[1] + data[offset + 2]! * point[2] - data[offset + 3]!
}

/** Whether the face has an area, and its plane holds all the points. */
export function arePointsOnFacePlane(solid: Solid, face: number, points: readonly Vec3[]): boolean {
  const offset = solid.getPlaneOffset(face)
  for (const point of points)
    if (Math.abs(getPackedPlaneDistance(solid, offset, point)) > CONTACT_TOLERANCE) return false
  return solid.getVertexCount(face) > 0
}

/** The ends of the line that `clipLine` reads. A scratch array, since these tests run for every edge of a selection. */
const line = new Float64Array(6)

function setLine(start: Vec3, end: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    line[axis] = start[axis]!
    line[axis + 3] = end[axis]!
  }
}

/**
 * Moves `line` by `inset` into the face that has `normal` and has the line as an anticlockwise edge, and by `height`
 * above that face. With a negative `inset`, the edge is clockwise.
 */
function offsetLine([x, y, z]: Vec3, inset: number, height: number): void {
  const runX = line[3]! - line[0]!
  const runY = line[4]! - line[1]!
  const runZ = line[5]! - line[2]!
  const factor = inset / Math.sqrt(runX * runX + runY * runY + runZ * runZ)
  for (let end = 0; end < 6; end += 3) {
    line[end]! += (y * runZ - z * runY) * factor + x * height
    line[end + 1]! += (z * runX - x * runZ) * factor + y * height
    line[end + 2]! += (x * runY - y * runX) * factor + z * height
  }
}

function clipLine(solid: Solid): SegmentInterval | null {
  const { data } = solid
  let from = 0
  let to = 1
  for (let face = 0; face < solid.faceCount; face++) {
    const plane = solid.getPlaneOffset(face)
    const first = data[plane]! * line[0]! + data[plane + 1]! * line[1]! + data[plane + 2]! * line[2]! - data[plane + 3]!
    const last = data[plane]! * line[3]! + data[plane + 1]! * line[4]! + data[plane + 2]! * line[5]! - data[plane + 3]!
    if (first <= CONTACT_TOLERANCE && last <= CONTACT_TOLERANCE) continue
    if (first >= 0 && last >= 0) return null
    if (first > last) from = Math.max(from, first / (first - last))
    else to = Math.min(to, first / (first - last))
  }
  const lineLength = Math.sqrt((line[3]! - line[0]!) ** 2 + (line[4]! - line[1]!) ** 2 + (line[5]! - line[2]!) ** 2)
  return (to - from) * lineLength >= MIN_CONTACT_LENGTH ? [from, to] : null
}

/** The part of the segment that lies in the solid or on it. */
export function clipSegmentToSolid(solid: Solid, segment: Segment): SegmentInterval | null {
  setLine(segment[0], segment[1])
  return clipLine(solid)
}

export function sliceSegment([start, end]: Segment, [from, to]: SegmentInterval): Segment {
  const run = subtract(end, start)
  return [addScaled(start, run, from), addScaled(start, run, to)]
}

/** The part of the anticlockwise edge from `start` to `end` from which `face` of `solid` continues the edge's own face. */
export function findEdgeContact(start: Vec3, end: Vec3, solid: Solid, face: number): Segment | null {
  const offset = solid.getPlaneOffset(face)
  if (Math.abs(getPackedPlaneDistance(solid, offset, start)) > CONTACT_TOLERANCE) return null
  if (Math.abs(getPackedPlaneDistance(solid, offset, end)) > CONTACT_TOLERANCE) return null
  setLine(start, end)
  const interval = solid.getVertexCount(face) > 0 && clipLine(solid)
  if (!interval) return null
  // A face that lies on the same side of the edge as the edge's own face ends there.
  offsetLine(readVec3(solid.data, offset), -PROBE_INSET, 0)
  const continued = clipLine(solid)
  if (!continued || continued[1] <= interval[0] || continued[0] >= interval[1]) return null
  return interval[1] - interval[0] === 1 ? [start, end] : sliceSegment([start, end], interval)
}

/** The parts of an edge along which none of `covers` lies on its own face (normal `left`) or on the next. */
export function findExposedIntervals(
  edge: Segment,
  covers: readonly Solid[],
  left: Vec3,
  right: Vec3,
): SegmentInterval[] {
  const covered: SegmentInterval[] = []
  for (let side = 0; side < 2; side++) {
    setLine(edge[0], edge[1])
    offsetLine(side ? right : left, side ? -PROBE_INSET : PROBE_INSET, PROBE_HEIGHT)
    for (let index = 0; index < covers.length; index++) {
      const interval = clipLine(covers[index]!)
      if (!interval) continue
      if (interval[1] - interval[0] === 1) return []
      covered.push(interval)
    }
  }
  if (covered.length === 0) return [[0, 1]]
  covered.sort((a, b) => a[0] - b[0])
  // The lines stand off from the edge, and so stick out past a slanted cover by about this much.
  const shortest = Math.min(0.5, 0.5 / distance(...edge))
  const open: SegmentInterval[] = []
  let reached = 0
  for (const [from, to] of [...covered, [1, 1] as const]) {
    if (from - reached >= shortest) open.push([reached, from])
    reached = Math.max(reached, to)
  }
  return open
}
