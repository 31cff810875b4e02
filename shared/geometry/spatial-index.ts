import { createEmptyBounds, expandBounds, type Box } from './box.ts'
import { getMaxSignedDistance, type Plane, type Ray } from './plane.ts'
import type { Solid } from './solid.ts'
import { mapAxes, type Vec3 } from './vec3.ts'

export interface RayHit {
  readonly id: number
  readonly face: number
  readonly distance: number
}

/** A cube of space. It holds the solids whose centres lie in it, and `bounds` covers those solids whole. */
interface OctreeNode {
  readonly parent: OctreeNode | null
  readonly centre: Vec3
  readonly halfSize: number
  readonly bounds: Float64Array
  ids: number[]
  children: (OctreeNode | undefined)[] | null
}

const NODE_CAPACITY = 24
const MIN_HALF_SIZE = 8
/** Twice that of any game's world. What lies beyond goes into the outermost cells. */
const ROOT_HALF_SIZE = 2 ** 16

const createNode = (parent: OctreeNode | null, centre: Vec3, halfSize: number): OctreeNode => ({
  parent,
  centre,
  halfSize,
  bounds: createEmptyBounds(),
  ids: [],
  children: null,
})

/** An octree of solids by id. Changing one solid costs a walk from the root, whatever the map holds. */
export class SpatialIndex {
  #root = createNode(null, [0, 0, 0], ROOT_HALF_SIZE)
  #solids: (Solid | undefined)[] = []
  #filter: ((id: number) => boolean) | undefined

  /** The same index, not a copy, whose searches find only the solids that `admits` lets through. */
  withFilter(admits: (id: number) => boolean): SpatialIndex {
    const part = new SpatialIndex()
    part.#root = this.#root
    part.#solids = this.#solids
    part.#filter = admits
    return part
  }

  getSolid(id: number): Solid | undefined {
    return this.#solids[id]
  }

  /** Adds, replaces or, given nothing or an empty solid, removes. */
  set(id: number, solid: Solid | undefined): void {
    const old = this.#solids[id]
    if (old) this.#remove(this.#root, id, old)
    while (this.#solids.length <= id) this.#solids.push(undefined)
    this.#solids[id] = solid?.volume ? solid : undefined
    if (solid?.volume) this.#insert(this.#root, id, solid)
  }

  /** The nearest face that the ray enters, among the solids that `accepts` lets through. */
  findFirstHit(ray: Ray, accepts: (id: number) => boolean = () => true): RayHit | null {
    let best: RayHit | null = null
    this.#cast(ray, accepts, (hit) => (best = hit).distance)
    return best
  }

  /** Where the ray enters each solid that `accepts` lets through, nearest first. */
  findAllHits(ray: Ray, accepts: (id: number) => boolean = () => true): RayHit[] {
    const hits: RayHit[] = []
    this.#cast(ray, accepts, (hit) => {
      hits.push(hit)
      return Infinity
    })
    return hits.sort((a, b) => a.distance - b.distance || a.id - b.id)
  }

  /** `found` returns the distance from which on hits no longer matter. */
  #cast(ray: Ray, accepts: (id: number) => boolean, found: (hit: RayHit) => number): void {
    const inverse = mapAxes((axis) => 1 / (ray.direction[axis] || 1e-30))
    // Visiting the children on the ray's own side first lets near hits rule out far cells.
    const nearest = Number(inverse[0] < 0) | (Number(inverse[1] < 0) << 1) | (Number(inverse[2] < 0) << 2)
    let limit = Infinity
    const visit = (cell: OctreeNode): void => {
      if (!doesRayHitBounds(ray.origin, inverse, limit, cell.bounds, 0)) return
      for (const id of cell.ids) {
        const solid = this.#solids[id]!
        if (!doesRayHitBounds(ray.origin, inverse, limit, solid.data, solid.offset)) continue
        const hit = solid.intersect(ray)
        if (!hit || hit.distance >= limit || this.#filter?.(id) === false || !accepts(id)) continue
        limit = found({ id, face: hit.face, distance: hit.distance })
      }
      if (!cell.children) return
      for (let order = 0; order < 8; order++) {
        const child = cell.children[order ^ nearest]
        if (child) visit(child)
      }
    }
    visit(this.#root)
  }

  /** The ids of solids that may reach into the convex region behind all of `planes`, judged by their bounds. */
  findNear(planes: readonly Plane[]): number[] {
    return this.#findByBounds((bounds, offset) => doBoundsIntersectPlanes(planes, bounds, offset))
  }

  /** The ids of solids whose bounds touch `box`. */
  findInBox({ min, max }: Box): number[] {
    const [minX, minY, minZ] = min
    const [maxX, maxY, maxZ] = max
    return this.#findByBounds(
      (bounds, offset) =>
        bounds[offset]! <= maxX &&
        bounds[offset + 1]! <= maxY &&
        bounds[offset + 2]! <= maxZ &&
        bounds[offset + 3]! >= minX &&
        bounds[offset + 4]! >= minY &&
        bounds[offset + 5]! >= minZ,
    )
  }

  #findByBounds(isMatch: (bounds: Float64Array, offset: number) => boolean): number[] {
    const found: number[] = []
    const visit = (cell: OctreeNode | undefined): void => {
      if (!cell || !isMatch(cell.bounds, 0)) return
      for (const id of cell.ids) {
        const solid = this.#solids[id]!
        if (isMatch(solid.data, solid.offset) && this.#filter?.(id) !== false) found.push(id)
      }
      cell.children?.forEach(visit)
    }
    visit(this.#root)
    return found
  }

  /** The ids of solids that lie wholly behind all of `planes`. */
  findInside(planes: readonly Plane[]): number[] {
    return this.findNear(planes).filter((id) =>
      this.#solids[id]!.getPolygons().every((polygon) =>
        polygon.every((vertex) => getMaxSignedDistance(planes, vertex) <= 0),
      ),
    )
  }

  #insert(from: OctreeNode, id: number, solid: Solid): void {
    let cell = from
    while (cell.children) {
      const slot = getChildIndex(cell, solid)
      cell = cell.children[slot] ??= createChild(cell, slot)
    }
    // A cell's bounds cover those of its children, so the first that needs no growing ends the climb.
    for (let at: OctreeNode | null = cell; at && !containsBounds(at.bounds, solid); at = at.parent)
      expandBounds(at.bounds, solid.data, solid.offset)
    cell.ids.push(id)
    if (cell.ids.length <= NODE_CAPACITY || cell.halfSize <= MIN_HALF_SIZE) return
    const ids = cell.ids
    cell.ids = []
    cell.children = Array.from({ length: 8 }, () => undefined)
    for (const member of ids) this.#insert(cell, member, this.#solids[member]!)
  }

  /** Bounds are left as they are, too large at worst. Returns whether the cell is now empty. */
  #remove(cell: OctreeNode, id: number, solid: Solid): boolean {
    if (!cell.children) {
      cell.ids[cell.ids.indexOf(id)] = cell.ids.at(-1)!
      cell.ids.pop()
      return cell.ids.length === 0
    }
    const slot = getChildIndex(cell, solid)
    if (!this.#remove(cell.children[slot]!, id, solid)) return false
    cell.children[slot] = undefined
    return cell.children.every((child) => !child)
  }
}

function getChildIndex({ centre }: OctreeNode, { data, offset }: Solid): number {
  return (
    Number(data[offset]! + data[offset + 3]! >= centre[0] * 2) |
    (Number(data[offset + 1]! + data[offset + 4]! >= centre[1] * 2) << 1) |
    (Number(data[offset + 2]! + data[offset + 5]! >= centre[2] * 2) << 2)
  )
}

function containsBounds(bounds: Float64Array, { data, offset }: Solid): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (data[offset + axis]! < bounds[axis]! || data[offset + axis + 3]! > bounds[axis + 3]!) return false
  }
  return true
}

function createChild(parent: OctreeNode, slot: number): OctreeNode {
  const { centre, halfSize } = parent
  return createNode(
    parent,
    mapAxes((axis) => centre[axis] + ((slot >> axis) & 1 ? halfSize : -halfSize) / 2),
    halfSize / 2,
  )
}

function doesRayHitBounds(origin: Vec3, inverse: Vec3, limit: number, bounds: Float64Array, at: number): boolean {
  // The margin keeps a ray that runs exactly along a side.
  const margin = 1e-6
  let enter = 0
  let leave = limit
  for (let axis = 0; axis < 3; axis++) {
    const low = (bounds[at + axis]! - margin - origin[axis]!) * inverse[axis]!
    const high = (bounds[at + axis + 3]! + margin - origin[axis]!) * inverse[axis]!
    enter = Math.max(enter, low < high ? low : high)
    leave = Math.min(leave, low < high ? high : low)
  }
  return enter <= leave
}

/** Whether the bounds at `bounds[at]` have a corner behind each of the planes. */
export function doBoundsIntersectPlanes(planes: readonly Plane[], bounds: Float64Array, at: number): boolean {
  for (const { normal, distance } of planes) {
    let lowest = 0
    for (let axis = 0; axis < 3; axis++) lowest += normal[axis]! * bounds[at + axis + (normal[axis]! > 0 ? 0 : 3)]!
    if (!(lowest <= distance)) return false
  }
  return true
}
