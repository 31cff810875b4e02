import type { Task } from '../../base/task.ts'
import { getBoxCentre, moveBox, type Box } from '../../geometry/box.ts'
import { buildBoxSolid } from '../../geometry/build-solid.ts'
import { areSolidsTouching, computeDropDistance } from '../../geometry/proximity.ts'
import type { Solid } from '../../geometry/solid.ts'
import { AXES, distance, equal, mapAxes, withAxis, ZERO, type Vec3 } from '../../geometry/vec3.ts'

const GRID_POINTS = 9
const MAX_HINTS = 200

export const doBoxesOverlap = (a: Box, b: Box): boolean =>
  AXES.every((axis) => a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis])

export const containsBox = (outer: Box, inner: Box): boolean =>
  AXES.every((axis) => outer.min[axis] <= inner.min[axis] && inner.max[axis] <= outer.max[axis])

function sampleGridPoints({ min, max }: Box): Vec3[] {
  const points = Array.from({ length: GRID_POINTS ** 3 }, (_, index) =>
    mapAxes((axis) => {
      const share = ((Math.floor(index / GRID_POINTS ** axis) % GRID_POINTS) + 0.5) / GRID_POINTS
      return min[axis] + (max[axis] - min[axis]) * share
    }),
  )
  const centre = getBoxCentre({ min, max })
  return points.sort((a, b) => distance(a, centre) - distance(b, centre))
}

/**
 * An origin in `room` at which `player` stands clear of `obstacles`; `null` if there is none. `hints` are tried first.
 * A place with a floor and a roof of the map's own is preferred, since the others may lie in what was the void.
 */
export function* findPlayerStart(
  room: Box,
  player: Box,
  obstacles: readonly Solid[],
  hints: readonly Vec3[],
): Task<Vec3 | null> {
  const boxed = obstacles.map((solid) => ({ solid, box: solid.box! }))
  const candidates = [...hints.slice(0, MAX_HINTS), ...sampleGridPoints(room)]
  let best: { origin: Vec3; score: number } | null = null
  for (const [index, candidate] of candidates.entries()) {
    yield index / candidates.length
    const at = mapAxes((axis) => {
      const [least, most] = [room.min[axis] - player.min[axis] + 1, room.max[axis] - player.max[axis] - 1]
      return Math.round(Math.max(least, Math.min(most, candidate[axis])))
    })
    const box = moveBox(player, at)
    if (!containsBox(room, box)) continue
    const shaft = { min: withAxis(box.min, 2, room.min[2]), max: withAxis(box.max, 2, room.max[2]) }
    const inShaft = boxed.filter((obstacle) => doBoxesOverlap(obstacle.box, shaft)).map(({ solid }) => solid)
    const body = buildBoxSolid(box)
    if (inShaft.some((solid) => areSolidsTouching(body, solid))) continue
    const toBottom = box.min[2] - room.min[2]
    const fall = inShaft.reduce((least, solid) => Math.min(least, computeDropDistance(body, solid)), Infinity)
    const hasRoof = inShaft.some((solid) => computeDropDistance(solid, body) < Infinity)
    const origin = withAxis(at, 2, at[2] - Math.max(0, Math.floor(Math.min(fall, toBottom)) - 1))
    // Compilers ignore an entity that stands there.
    if (equal(origin, ZERO)) continue
    const score = (fall <= toBottom ? 2 : 0) + Number(hasRoof)
    if (score === 3) return origin
    if (!best || score > best.score) best = { origin, score }
  }
  return best?.origin ?? null
}
