import type { Task } from '../../base/task.ts'
import { cross, dot, equal, length, normalize, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { MapSyntaxError } from '../map/syntax-error.ts'
import { readLines, readPoint } from './compiler-text.ts'

const MAX_CORNERS = 100_000
/** A point this near to the straight line through the two before it is no corner. */
const COLLINEAR_TOLERANCE = 0.01

function appendPoint(trail: Vec3[], point: Vec3): void {
  const [before, last] = [trail.at(-2), trail.at(-1)]
  if (last && equal(last, point)) return
  if (before && last) {
    const [heading, step] = [normalize(subtract(last, before)), subtract(point, last)]
    if (dot(heading, step) > 0 && length(cross(heading, step)) < COLLINEAR_TOLERANCE) trail.pop()
  }
  trail.push(point)
}

/** Compilers differ in which end of a segment they write first. */
function addSegment(trails: Vec3[][], [a, b]: readonly [Vec3, Vec3]): void {
  const trail = trails.at(-1) ?? []
  const meets = (end: Vec3 | undefined): boolean => end !== undefined && (equal(end, a) || equal(end, b))
  if (trail.length === 2 && !meets(trail[1]) && meets(trail[0])) trail.reverse()
  if (meets(trail.at(-1))) appendPoint(trail, equal(trail.at(-1)!, a) ? b : a)
  else trails.push([a, b])
}

/**
 * Reads a `.pts` or a `.lin`, whose lines each hold a point or a segment. Gives the corners of the leak's line, in
 * several pieces if segments do not meet, and in none if the file is empty.
 */
export function* readPointfile(bytes: Uint8Array): Task<Vec3[][]> {
  const trails: Vec3[][] = []
  let corners = 0
  for (const { text, line, progress } of readLines(bytes)) {
    const [count, size] = [trails.length, trails.at(-1)?.length ?? 0]
    const ends = text.split(/\s-\s/)
    if (ends.length === 2) addSegment(trails, [readPoint(ends[0]!, line), readPoint(ends[1]!, line)])
    else appendPoint((trails[Math.max(0, count - 1)] ??= []), readPoint(text, line))
    corners += trails.at(-1)!.length - (trails.length === count ? size : 0)
    if (corners > MAX_CORNERS) throw new MapSyntaxError(line, `The line has more than ${MAX_CORNERS} corners.`)
    if (line % 1024 === 0) yield progress
  }
  return trails
}
