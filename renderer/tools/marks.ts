import { clamp } from 'es-toolkit'
import { addScaled, dot, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { getEdges, type Segment } from '#shared/texturing/resolved-face.ts'
import { createProjector, getCameraBasis, NEAR_PLANE, type Point, type View } from '../editor/view.ts'
import type { ViewToken } from '../ui/theme.ts'
import type { OverlayMark } from './tool.ts'

/** Gives a segment's ends in the view, cut where it passes behind the camera; `null` if all of it is behind. */
export function createSegmentProjector(view: View): (segment: Segment) => readonly [Point, Point] | null {
  const { origin, forward } = getCameraBasis(view.camera)
  const project = createProjector(view)
  const getDepth = (point: Vec3): number => dot(subtract(point, origin), forward) - NEAR_PLANE - 1e-3
  const projectClipped = (from: Vec3, to: Vec3): Point | null => {
    const [a, b] = [getDepth(from), getDepth(to)]
    return a >= 0 ? project(from) : b > 0 ? project(addScaled(from, subtract(to, from), a / (a - b))) : null
  }
  return ([from, to]) => {
    const [a, b] = [projectClipped(from, to), projectClipped(to, from)]
    return a && b && [a, b]
  }
}

export function createOutlineMarks(
  view: View,
  polygons: readonly (readonly Vec3[])[],
  colour: ViewToken,
  isFaint = false,
): OverlayMark[] {
  const ends = polygons.flatMap(getEdges).map(createSegmentProjector(view))
  return ends.filter((points) => points !== null).map((points) => ({ kind: 'line', colour, points, isFaint }))
}

/** Nothing, if the segment is seen end on. */
export function createArrowMarks(view: View, segment: Segment, colour: ViewToken): OverlayMark[] {
  const ends = createSegmentProjector(view)(segment)
  if (!ends) return []
  const [from, to] = ends
  const size = Math.hypot(to.x - from.x, to.y - from.y)
  if (size < 6) return []
  const [x, y] = [(to.x - from.x) / size, (to.y - from.y) / size]
  const getBarbEnd = (side: number): Point => ({ x: to.x - x * 6 + y * side, y: to.y - y * 6 - x * side })
  return [{ kind: 'line', colour, points: [from, to, getBarbEnd(4), to, getBarbEnd(-4)] }]
}

export function createPointMarks(
  view: View,
  points: readonly Vec3[],
  kind: 'dot' | 'square',
  colour: ViewToken,
): OverlayMark[] {
  const isInView = (at: Point | null): at is Point =>
    at !== null && at.x > -8 && at.y > -8 && at.x < view.width + 8 && at.y < view.height + 8
  return points
    .map(createProjector(view))
    .filter(isInView)
    .map((at) => ({ kind, colour, at }))
}

/** The pixels from a point to a segment, and the fraction of the segment at which it is nearest. */
export function measureToSegment(
  [from, to]: readonly [Point, Point],
  { x, y }: Point,
): { distance: number; fraction: number } {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const fraction = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1)
  return { distance: Math.hypot(from.x + dx * fraction - x, from.y + dy * fraction - y), fraction }
}
