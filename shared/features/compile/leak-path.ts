import { addScaled, distance, subtract, type Vec3 } from '../../geometry/vec3.ts'

const MAX_WAYPOINT_SPACING = 96

/** The places at which a walk along a leak's line stops: each corner, and between them at most a stride apart. */
export function computeWaypoints(trails: readonly (readonly Vec3[])[]): Vec3[] {
  const corners = trails.flat()
  return corners.flatMap((corner, at) => {
    const next = corners[at + 1]
    if (!next) return [corner]
    // The last stretch can reach far out into the void.
    const count = Math.min(Math.ceil(distance(corner, next) / MAX_WAYPOINT_SPACING), 16)
    return Array.from({ length: count }, (_, step) => addScaled(corner, subtract(next, corner), step / count))
  })
}

/** Compilers differ in the end at which they begin. This begins at the end nearer to the entity that leaks. */
export function orientLeakPaths(entity: Vec3, trails: readonly (readonly Vec3[])[]): readonly (readonly Vec3[])[] {
  const [first, last] = [trails[0]?.[0], trails.at(-1)?.at(-1)]
  const isBackwards = first && last && distance(last, entity) < distance(first, entity)
  return isBackwards ? trails.map((trail) => trail.toReversed()).toReversed() : trails
}
