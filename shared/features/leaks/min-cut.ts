import { createEmptyBounds, expandBounds, getBoxSize, unpackBounds, type Box } from '../../geometry/box.ts'
import { SEAL_EPSILON } from '../../geometry/tolerances.ts'
import { AXES } from '../../geometry/vec3.ts'
import type { PortalGraph } from './portal-graph.ts'

/** Where a leak is narrowest. */
export interface LeakGap {
  /** Around the whole opening. */
  readonly box: Box
  /** Its area over its length. */
  readonly width: number
}

const MIN_FLOW = 1e-9

/**
 * Which cells lie inside the smallest area that would part the `sources` from the void. Portals are cut up by chance,
 * so no single one tells; this is the minimum cut, by Dinic's method. A cell inside has a level of 0 or more.
 */
function computeMinCutLevels(
  { partition, portals, areas, firstEnds, nextEnds }: PortalGraph,
  sources: readonly number[],
): Int32Array {
  const { outside, cellCount } = partition
  const room = Float64Array.from(portals, (_, end) => areas[end >> 1]!)
  const levels = new Int32Array(cellCount)
  const untried = new Int32Array(cellCount)

  function reachesVoid(): boolean {
    levels.fill(-1)
    const queue = [...sources]
    for (const cell of queue) levels[cell] = 0
    for (const cell of queue) {
      for (let end = outside.has(cell) ? -1 : firstEnds[cell]!; end >= 0; end = nextEnds[end]!) {
        const other = portals[end ^ 1]!
        if (levels[other]! >= 0 || room[end]! < MIN_FLOW) continue
        levels[other] = levels[cell]! + 1
        queue.push(other)
      }
    }
    return queue.some((cell) => outside.has(cell))
  }

  function push(cell: number, most: number): number {
    if (outside.has(cell)) return most
    for (let end = untried[cell]!; end >= 0; end = untried[cell] = nextEnds[end]!) {
      const other = portals[end ^ 1]!
      const flow =
        levels[other] === levels[cell]! + 1 && room[end]! >= MIN_FLOW && push(other, Math.min(most, room[end]!))
      if (!flow) continue
      room[end]! -= flow
      room[end ^ 1]! += flow
      return flow
    }
    return 0
  }

  while (reachesVoid()) {
    untried.set(firstEnds)
    for (const cell of sources) while (push(cell, Infinity));
  }
  return levels
}

/** The opening at which a way out, given by its portals' ends, leaves the smallest hull around the `sources`. */
export function findNarrowestGap(
  graph: PortalGraph,
  sources: readonly number[],
  way: readonly number[],
): { gap: LeakGap; step: number } {
  const { portals, areas, portalBounds } = graph
  const levels = computeMinCutLevels(graph, sources)
  const isCut = (portal: number): boolean => levels[portals[portal * 2]!]! < 0 !== levels[portals[portal * 2 + 1]!]! < 0
  const step = way.findIndex((end) => isCut(end >> 1))
  const others = new Set(areas.keys().filter(isCut))
  const touch = (a: number, b: number): boolean =>
    AXES.every(
      (axis) =>
        portalBounds[a * 6 + axis]! < portalBounds[b * 6 + axis + 3]! + SEAL_EPSILON &&
        portalBounds[b * 6 + axis]! < portalBounds[a * 6 + axis + 3]! + SEAL_EPSILON,
    )

  const pieces = [way[step]! >> 1]
  others.delete(pieces[0]!)
  const bounds = createEmptyBounds()
  let area = 0
  for (const piece of pieces) {
    expandBounds(bounds, portalBounds, piece * 6)
    area += areas[piece]!
    for (const other of others) if (touch(piece, other) && others.delete(other)) pieces.push(other)
  }
  const box = unpackBounds(bounds)!
  // A crack may run around corners, and is then longer than its box. Then a typical piece tells its width.
  const widthOf = (piece: number): number =>
    areas[piece]! /
    Math.max(...AXES.map((axis) => portalBounds[piece * 6 + axis + 3]! - portalBounds[piece * 6 + axis]!))
  const size = getBoxSize(box).toSorted((a, b) => b - a)
  if (area > size[0]! * size[1]! * 0.4) return { gap: { box, width: area / size[0]! }, step }
  let passed = 0
  const typical = pieces.sort((a, b) => widthOf(a) - widthOf(b)).find((piece) => (passed += areas[piece]!) >= area / 3)!
  return { gap: { box, width: widthOf(typical) }, step }
}
