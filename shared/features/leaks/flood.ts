import { runToCompletion } from '../../base/task.ts'
import type { GameId } from '../../games/game.ts'
import { getGameProfile } from '../../games/profiles.ts'
import { createEmptyBounds, expandBounds, expandBoundsToPoint, unpackBounds, type Box } from '../../geometry/box.ts'
import type { Solid } from '../../geometry/solid.ts'
import { add, distance, readVec3, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { findNarrowestGap, type LeakGap } from './min-cut.ts'
import { BspPartition, SOLID_LEAF } from './partition.ts'
import { buildPortalGraph, type PortalGraph } from './portal-graph.ts'
import { createSealingSolid, type SealingSolid } from './sealing-solids.ts'
import { CellUnionFind } from './union-find.ts'

/** An entity that the void must not reach. */
export interface Occupant {
  readonly id: number
  readonly origin: Vec3
}

export type LeakResult =
  | { readonly kind: 'sealed' }
  /** No entity stands in empty space, so nothing tells inside from outside. */
  | { readonly kind: 'unoccupied' }
  | {
      readonly kind: 'leak'
      readonly entity: number
      /** From the entity's origin into the void. */
      readonly path: readonly Vec3[]
      /** With the point at which the path crosses it, and the one before. `null` if the entity stands in the open. */
      readonly gap: (LeakGap & { readonly at: Vec3; readonly from: Vec3 }) | null
      /** Whether all entities do, as in a map that has just been started. */
      readonly isOpenAir: boolean
    }

const MARGIN = 64
const MARGIN_VECTOR: Vec3 = [MARGIN, MARGIN, MARGIN]

function computeFloodBounds(walls: readonly SealingSolid[], occupants: readonly Occupant[]): Box {
  const all = createEmptyBounds()
  for (const { bounds } of walls) expandBounds(all, bounds.data, bounds.offset)
  for (const { origin } of occupants) expandBoundsToPoint(all, origin)
  const { min, max } = unpackBounds(all)!
  return { min: subtract(min, MARGIN_VECTOR), max: add(max, MARGIN_VECTOR) }
}

/** For each cell, the portal that leads towards the void and how far that is; `Infinity` where it is sealed off. */
function findExitPaths({ partition, portals, centres, firstEnds, nextEnds }: PortalGraph): {
  exits: Int32Array
  distances: Float64Array
} {
  const { cellCount, outside } = partition
  const exits = new Int32Array(cellCount).fill(-1)
  const distances = new Float64Array(cellCount).fill(Infinity)
  const queue = [...outside.keys()]
  for (const cell of queue) distances[cell] = 0
  for (const cell of queue) {
    for (let end = firstEnds[cell]!; end >= 0; end = nextEnds[end]!) {
      const other = portals[end ^ 1]!
      if (distances[other]! < Infinity) continue
      const step =
        exits[cell]! < 0 ? 0 : distance(getPortalCentre(centres, end), getPortalCentre(centres, exits[cell]!))
      distances[other] = distances[cell]! + step
      exits[other] = end
      queue.push(other)
    }
  }
  return { exits, distances }
}

const getPortalCentre = (middles: Float64Array, end: number): Vec3 => readVec3(middles, (end >> 1) * 3)

/** An occupant in one of the empty cells that it is in or on. */
interface OccupiedCell {
  readonly occupant: Occupant
  readonly cell: number
}

interface FloodState {
  readonly partition: BspPartition
  readonly components: CellUnionFind
  /** The rooms of the void. */
  readonly voidComponents: ReadonlySet<number>
  readonly isVoid: (cell: number) => boolean
  readonly occupiedCells: readonly OccupiedCell[]
}

/** Occupants inside a wall are ignored, and by some compilers those on one too. The list of walls is used up. */
function computeFloodState(walls: SealingSolid[], occupants: readonly Occupant[], game: GameId): FloodState {
  const { floodsFromSurfaces } = getGameProfile(game).solidity
  const rooms = new CellUnionFind()
  const partition = new BspPartition(computeFloodBounds(walls, occupants))
  runToCompletion(partition.build(walls, (_, from, to) => rooms.addPortal(from, to)))
  const places = occupants.flatMap((occupant): OccupiedCell[] => {
    const cells = partition.findCellsAt(occupant.origin)
    if (!floodsFromSurfaces && cells.includes(SOLID_LEAF)) return []
    return cells.filter((cell) => cell !== SOLID_LEAF).map((cell) => ({ occupant, cell }))
  })
  const open = new Set(partition.outside.keys().map((cell) => rooms.findRoot(cell)))
  return {
    partition,
    components: rooms,
    voidComponents: open,
    occupiedCells: places,
    isVoid: (cell) => cell !== SOLID_LEAF && open.has(rooms.findRoot(cell)),
  }
}

/** Whether any occupant can reach the void between the walls, whose list is used up. */
export function floodFill(walls: SealingSolid[], occupants: readonly Occupant[], game: GameId): LeakResult {
  if (occupants.length === 0) return { kind: 'unoccupied' }
  const { partition, components, voidComponents, occupiedCells, isVoid } = computeFloodState(walls, occupants, game)
  if (occupiedCells.some(({ cell }) => isVoid(cell)))
    return traceLeak(buildPortalGraph(partition, components, voidComponents), occupiedCells)
  return { kind: occupiedCells.length ? 'sealed' : 'unoccupied' }
}

/** For each solid, whether the void touches it. Those alone seal the map. `null` if it is not sealed. */
export function findOuterSolids(
  solids: readonly Solid[],
  occupants: readonly Occupant[],
  game: GameId,
): boolean[] | null {
  const walls = solids.map(createSealingSolid)
  const { partition, occupiedCells, isVoid } = computeFloodState([...walls], occupants, game)
  if (occupiedCells.length === 0 || occupiedCells.some(({ cell }) => isVoid(cell))) return null
  return walls.map(({ faces }) =>
    faces.some((face) => partition.facesCell([...face.data.subarray(face.start, face.end)], face, isVoid)),
  )
}

/** From the occupant that is nearest to the void. */
function traceLeak(graph: PortalGraph, places: readonly OccupiedCell[]): LeakResult {
  const { partition, portals, centres } = graph
  const { exits, distances } = findExitPaths(graph)
  const awayOf = ({ occupant, cell }: OccupiedCell): number =>
    distances[cell]! + (exits[cell]! < 0 ? 0 : distance(occupant.origin, getPortalCentre(centres, exits[cell]!)) + 1)
  const nearest = places.reduce((best, place) => (awayOf(place) < awayOf(best) ? place : best))
  const way: number[] = []
  let { cell } = nearest
  for (let end = exits[cell]!; end >= 0; end = exits[cell]!) {
    way.push(end)
    cell = portals[end]!
  }
  const path = [
    nearest.occupant.origin,
    ...way.map((end) => getPortalCentre(centres, end)),
    partition.outside.get(cell)!,
  ]
  const sheltered = [...new Set(places.map((place) => place.cell))].filter((one) => !partition.outside.has(one))
  const narrowest = way.length ? findNarrowestGap(graph, sheltered, way) : null
  const gap = narrowest && { ...narrowest.gap, at: path[narrowest.step + 1]!, from: path[narrowest.step]! }
  return { kind: 'leak', entity: nearest.occupant.id, path, gap, isOpenAir: sheltered.length === 0 }
}
