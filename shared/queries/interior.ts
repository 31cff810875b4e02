// Estimates by ray casts whether a point is inside the sealed map. A leak search is exact, but too slow for a pointer.
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import { getBoxPlanes, getMaxSignedDistance } from '../geometry/plane.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { UNBOUNDED_EXTENT } from '../geometry/tolerances.ts'
import { createAxisVector, scale, withAxis, type Axis, type Vec3 } from '../geometry/vec3.ts'
import { isBlocking, type BlockedThing } from './contents.ts'

const RAY_COUNT = 96
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))

/** A Fibonacci lattice on the unit sphere. */
const RAY_DIRECTIONS = Array.from({ length: RAY_COUNT }, (_, index): Vec3 => {
  const z = 1 - (2 * index + 1) / RAY_COUNT
  const radius = Math.sqrt(1 - z * z)
  return [radius * Math.cos(index * GOLDEN_ANGLE), radius * Math.sin(index * GOLDEN_ANGLE), z]
})

const createBlockingFilter =
  (doc: MapDocument, thing: BlockedThing) =>
  (id: Id): boolean => {
    const brush = doc.brushes.get(id)
    return brush !== undefined && isBlocking(doc, brush, thing)
  }

/** The fraction of directions in which `point` sees the void: 0 in a sealed room, and 1 inside a sealing brush. */
export function computeExposure(doc: MapDocument, index: SpatialIndex, point: Vec3): number {
  const isSealing = createBlockingFilter(doc, 'void')
  const containsPoint = (id: Id): boolean =>
    isSealing(id) && getMaxSignedDistance(index.getSolid(id)!.getPlanes(), point) <= 0
  if (index.findNear(getBoxPlanes({ min: point, max: point }, 0)).some(containsPoint)) return 1
  return (
    RAY_DIRECTIONS.filter((direction) => !index.findFirstHit({ origin: point, direction }, isSealing)).length /
    RAY_COUNT
  )
}

/** Coordinates along an axis. */
export interface Interval {
  readonly min: number
  readonly max: number
}

/** The empty intervals between brushes that block the player, on the line through `point` along `axis`. In rising order. */
export function findGaps(doc: MapDocument, index: SpatialIndex, point: Vec3, axis: Axis): Interval[] {
  const castRay = (sign: number): Map<Id, number> => {
    const ray = {
      origin: withAxis(point, axis, -sign * UNBOUNDED_EXTENT),
      direction: scale(createAxisVector(axis), sign),
    }
    const hits = index.findAllHits(ray, createBlockingFilter(doc, 'player'))
    return new Map(hits.map(({ id, distance }) => [id, sign * (distance - UNBOUNDED_EXTENT)]))
  }
  const [entries, exits] = [castRay(1), castRay(-1)]
  const gaps: Interval[] = []
  let solidEnd = -Infinity
  for (const [id, entry] of entries) {
    if (Number.isFinite(solidEnd) && entry > solidEnd) gaps.push({ min: solidEnd, max: entry })
    solidEnd = Math.max(solidEnd, exits.get(id) ?? entry)
  }
  return gaps
}
