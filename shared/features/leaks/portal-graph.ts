import { createEmptyBounds } from '../../geometry/box.ts'
import { computePolygonArea } from '../../geometry/convex-cell.ts'
import type { BspPartition } from './partition.ts'
import type { CellUnionFind } from './union-find.ts'

/** Each cell's portals, as a list linked through their ends. An end is an index of `portals`, and `end ^ 1` the other one. */
export interface PortalGraph {
  readonly partition: BspPartition
  /** For each portal, its two cells, its middle, its area and its six bounds. */
  readonly portals: Int32Array
  readonly centres: Float64Array
  readonly areas: Float64Array
  readonly portalBounds: Float64Array
  /** By cell, and by end; -1 ends a list. */
  readonly firstEnds: Int32Array
  readonly nextEnds: Int32Array
}

const EMPTY_BOUNDS = createEmptyBounds()

/** Of the `wanted` rooms only. */
export function buildPortalGraph(
  partition: BspPartition,
  rooms: CellUnionFind,
  wanted: ReadonlySet<number>,
): PortalGraph {
  const count = wanted.values().reduce((sum, room) => sum + rooms.getPortalCount(room), 0)
  const portals = new Int32Array(count * 2)
  const middles = new Float64Array(count * 3)
  const areas = new Float64Array(count)
  const portalBounds = new Float64Array(count * 6)
  let portal = 0
  partition.visitPortals((polygon, from, to) => {
    if (!wanted.has(rooms.findRoot(from))) return
    portals[portal * 2] = from
    portals[portal * 2 + 1] = to
    areas[portal] = computePolygonArea(polygon)
    portalBounds.set(EMPTY_BOUNDS, portal * 6)
    polygon.forEach((value, at) => {
      const low = portal * 6 + (at % 3)
      portalBounds[low] = Math.min(portalBounds[low]!, value)
      portalBounds[low + 3] = Math.max(portalBounds[low + 3]!, value)
      middles[portal * 3 + (at % 3)]! += (value * 3) / polygon.length
    })
    portal++
  })
  const firsts = new Int32Array(partition.cellCount).fill(-1)
  const nexts = new Int32Array(portals.length)
  portals.forEach((cell, end) => {
    nexts[end] = firsts[cell]!
    firsts[cell] = end
  })
  return { partition, portals, centres: middles, areas, portalBounds, firstEnds: firsts, nextEnds: nexts }
}
