import type { Id } from '../../document/id-table.ts'
import { growBox, type Box } from '../../geometry/box.ts'
import type { Solid } from '../../geometry/solid.ts'
import { BoxTree, TREE_STACK_SIZE, withCapacity } from './box-tree.ts'
import { getSceneFaceKey, type RayTracer } from './scene-types.ts'

export const SHADOWS_ALL = -1
export const SHADOWS_NONE = -2
/** A liquid whose surface no direct light crosses. */
export const SHADOWS_DIRECT = -3
/** Brushes are this much larger to rays, so that none passes between two that touch. */
const INFLATION = 1 / 1024
export const NO_SLOT = -1

export interface TracedBrush {
  readonly id: Id
  readonly solid: Solid
  readonly box: Box
  /** One of the `SHADOWS_` constants, or the only entity on whose faces it casts shadows. */
  readonly shadowTarget: number
  /** By face; `null` if none is sky. */
  readonly skyFaces: readonly boolean[] | null
}

// The current ray is in a typed array, because the engine allocates a fractional number that it passes to a function.
const ray = new Float64Array(11)
const DIRECTION = 3
const INVERSE = 6
const LIMIT = 9
const ENTRY = 10
const stack = new Int32Array(TREE_STACK_SIZE)
const stackDistances = new Float64Array(TREE_STACK_SIZE)

/** Sets the ray of all tracers: the points (x, y, z) + t × (dx, dy, dz) with t from 0 to `limit`. */
export function setRay(x: number, y: number, z: number, dx: number, dy: number, dz: number, limit: number): void {
  ray[0] = x
  ray[1] = y
  ray[2] = z
  ray[DIRECTION] = dx
  ray[DIRECTION + 1] = dy
  ray[DIRECTION + 2] = dz
  ray[INVERSE] = 1 / (dx === 0 ? 1e-30 : dx)
  ray[INVERSE + 1] = 1 / (dy === 0 ? 1e-30 : dy)
  ray[INVERSE + 2] = 1 / (dz === 0 ? 1e-30 : dz)
  ray[LIMIT] = limit
}

/** Ends the ray `margin` before the point at which it entered the brush that was last hit. */
export function clipRayToHit(margin: number): void {
  ray[LIMIT] = ray[ENTRY]! - margin
}

export function setRayLimit(limit: number): void {
  ray[LIMIT] = limit
}

/** Convex brushes in a `BoxTree`. A brush is its bounds and its planes that are not axial. */
export class BrushTracer<Item extends TracedBrush = TracedBrush> implements RayTracer {
  readonly tree = new BoxTree<Item>()
  /** The entity whose face is being lit. */
  receiverId = SHADOWS_ALL
  /** Whether brushes with `SHADOWS_DIRECT` block rays. */
  includesLiquids = false
  /** Four numbers for each plane. Those of a slot run from `planeOffsets[slot]` to `planeOffsets[slot + 1]`. */
  planes = new Float64Array(0)
  planeOffsets = new Int32Array(1)
  #shadowTargets = new Int32Array(0)
  #hitSlot = NO_SLOT
  #lastOccluder = NO_SLOT

  add(brush: Item): void {
    this.tree.add(brush, growBox(brush.box, INFLATION))
  }

  delete(brush: Item): void {
    const slot = this.tree.delete(brush)
    if (slot !== undefined) this.#shadowTargets[slot] = SHADOWS_NONE
  }

  commit(): void {
    const firstSlot = this.tree.commit()
    const { items } = this.tree
    this.planeOffsets = withCapacity(this.planeOffsets, items.length + 1)
    this.#shadowTargets = withCapacity(this.#shadowTargets, items.length).fill(SHADOWS_NONE, firstSlot)
    let end = this.planeOffsets[firstSlot]!
    for (let slot = firstSlot; slot < items.length; slot++) {
      const brush = items[slot]
      if (brush) {
        this.#shadowTargets[slot] = brush.shadowTarget
        end = this.#packPlanes(brush.solid, end)
      }
      this.planeOffsets[slot + 1] = end
    }
  }

  #packPlanes(solid: Solid, start: number): number {
    const { data } = solid
    const planes = (this.planes = withCapacity(this.planes, start + solid.faceCount * 4))
    let end = start
    for (let face = 0; face < solid.faceCount; face++) {
      const offset = solid.getPlaneOffset(face)
      const zeroCount = Number(data[offset] === 0) + Number(data[offset + 1] === 0) + Number(data[offset + 2] === 0)
      if (zeroCount === 2 || solid.getVertexCount(face) === 0) continue
      for (let axis = 0; axis < 3; axis++) planes[end++] = data[offset + axis]!
      planes[end++] = data[offset + 3]! + INFLATION
    }
    return end
  }

  /** Also false for `NO_SLOT` and for a slot that is no longer used, so a cached slot needs no invalidation. */
  castsShadow(slot: number): boolean {
    if (slot < 0) return false
    const target = this.#shadowTargets[slot]
    return target === SHADOWS_ALL || target === this.receiverId || (target === SHADOWS_DIRECT && this.includesLiquids)
  }

  /** Whether the ray meets the brush in `slot`. */
  hitsSlot(slot: number): boolean {
    const bounds = this.tree.itemBounds
    const x = ray[0]!
    const y = ray[1]!
    const z = ray[2]!
    const x0 = (bounds[slot * 6]! - x) * ray[INVERSE]!
    const x1 = (bounds[slot * 6 + 3]! - x) * ray[INVERSE]!
    const y0 = (bounds[slot * 6 + 1]! - y) * ray[INVERSE + 1]!
    const y1 = (bounds[slot * 6 + 4]! - y) * ray[INVERSE + 1]!
    const z0 = (bounds[slot * 6 + 2]! - z) * ray[INVERSE + 2]!
    const z1 = (bounds[slot * 6 + 5]! - z) * ray[INVERSE + 2]!
    let entry = Math.max(Math.max(Math.min(x0, x1), Math.min(y0, y1)), Math.max(Math.min(z0, z1), 0))
    let exit = Math.min(Math.min(Math.max(x0, x1), Math.max(y0, y1)), Math.min(Math.max(z0, z1), ray[LIMIT]!))
    if (entry > exit) return false
    const { planes, planeOffsets } = this
    for (let offset = planeOffsets[slot]!, end = planeOffsets[slot + 1]!; offset < end; offset += 4) {
      const normalX = planes[offset]!
      const normalY = planes[offset + 1]!
      const normalZ = planes[offset + 2]!
      const rate = normalX * ray[DIRECTION]! + normalY * ray[DIRECTION + 1]! + normalZ * ray[DIRECTION + 2]!
      const depth = planes[offset + 3]! - normalX * x - normalY * y - normalZ * z
      if (rate < 0) entry = Math.max(entry, depth / rate)
      else if (depth < 0) return false
      else if (rate > 0) exit = Math.min(exit, depth / rate)
      if (entry > exit) return false
    }
    ray[ENTRY] = entry
    return true
  }

  /** The slot of a brush on the ray, or `NO_SLOT`. `likelySlot` is tried first. */
  findOccluder(likelySlot: number): number {
    return this.castsShadow(likelySlot) && this.hitsSlot(likelySlot) ? likelySlot : this.traverseTree(false)
  }

  /** The slot of a brush on the ray, or `NO_SLOT`. With `findsNearest` it is the first, and the ray then ends there. */
  traverseTree(findsNearest: boolean): number {
    const { children, childBounds: bounds, items } = this.tree
    const x = ray[0]!
    const y = ray[1]!
    const z = ray[2]!
    const inverseX = ray[INVERSE]!
    const inverseY = ray[INVERSE + 1]!
    const inverseZ = ray[INVERSE + 2]!
    const nearX = inverseX < 0 ? 3 : 0
    const nearY = inverseY < 0 ? 4 : 1
    const nearZ = inverseZ < 0 ? 5 : 2
    const farX = 3 - nearX
    const farY = 5 - nearY
    const farZ = 7 - nearZ
    let limit = ray[LIMIT]!
    let found = NO_SLOT
    let depth = 0
    for (let node = 0; ;) {
      if (node >= 0) {
        const first = (node * 12) | 0
        const second = (first + 6) | 0
        const entry0 = Math.max(
          Math.max((bounds[(first + nearX) | 0]! - x) * inverseX, (bounds[(first + nearY) | 0]! - y) * inverseY),
          Math.max((bounds[(first + nearZ) | 0]! - z) * inverseZ, 0),
        )
        const exit0 = Math.min(
          Math.min((bounds[(first + farX) | 0]! - x) * inverseX, (bounds[(first + farY) | 0]! - y) * inverseY),
          Math.min((bounds[(first + farZ) | 0]! - z) * inverseZ, limit),
        )
        const entry1 = Math.max(
          Math.max((bounds[(second + nearX) | 0]! - x) * inverseX, (bounds[(second + nearY) | 0]! - y) * inverseY),
          Math.max((bounds[(second + nearZ) | 0]! - z) * inverseZ, 0),
        )
        const exit1 = Math.min(
          Math.min((bounds[(second + farX) | 0]! - x) * inverseX, (bounds[(second + farY) | 0]! - y) * inverseY),
          Math.min((bounds[(second + farZ) | 0]! - z) * inverseZ, limit),
        )
        const child = node << 1
        if (entry0 <= exit0) {
          if (entry1 <= exit1) {
            const nearSide = entry1 < entry0 ? 1 : 0
            stack[depth] = children[child | (nearSide ^ 1)]!
            stackDistances[depth++] = Math.max(entry0, entry1)
            node = children[child | nearSide]!
          } else node = children[child]!
          continue
        }
        if (entry1 <= exit1) {
          node = children[child | 1]!
          continue
        }
      } else if (this.castsShadow(~node) && this.hitsSlot(~node)) {
        if (!findsNearest) return ~node
        // Of coplanar faces the later brush wins, whatever the tree's order is.
        if (found === NO_SLOT || ray[ENTRY]! < limit || items[~node]!.id > items[found]!.id) found = ~node
        ray[LIMIT] = limit = ray[ENTRY]!
      }
      while (depth > 0 && stackDistances[depth - 1]! > limit) depth--
      if (depth === 0) return found
      node = stack[--depth]!
    }
  }

  /** The face through which the ray enters the brush in `slot`; -1 if it begins inside. */
  findEntryFace(slot: number): number {
    const { solid } = this.tree.items[slot]!
    const { data } = solid
    let entry = 0
    let entryFace = -1
    for (let face = 0; face < solid.faceCount; face++) {
      const offset = solid.getPlaneOffset(face)
      const rate =
        data[offset]! * ray[DIRECTION]! +
        data[offset + 1]! * ray[DIRECTION + 1]! +
        data[offset + 2]! * ray[DIRECTION + 2]!
      if (rate >= 0 || solid.getVertexCount(face) === 0) continue
      const height = data[offset]! * ray[0]! + data[offset + 1]! * ray[1]! + data[offset + 2]! * ray[2]!
      const distance = (data[offset + 3]! + INFLATION - height) / rate
      if (distance <= entry) continue
      entry = distance
      entryFace = face
    }
    return entryFace
  }

  entersSky(slot: number): boolean {
    const skyFaces = slot === NO_SLOT ? null : this.tree.items[slot]!.skyFaces
    return skyFaces !== null && skyFaces[this.findEntryFace(slot)] === true
  }

  traceNearest(x: number, y: number, z: number, dx: number, dy: number, dz: number, maxDistance: number): number {
    setRay(x, y, z, dx, dy, dz, maxDistance)
    this.#hitSlot = this.traverseTree(true)
    return ray[LIMIT]!
  }

  get hitKey(): number {
    const face = this.#hitSlot === NO_SLOT ? -1 : this.findEntryFace(this.#hitSlot)
    return face < 0 ? -1 : getSceneFaceKey(this.tree.items[this.#hitSlot]!.id, face)
  }

  get hitsSky(): boolean {
    return this.entersSky(this.#hitSlot)
  }

  isBlocked(x: number, y: number, z: number, endX: number, endY: number, endZ: number): boolean {
    setRay(x, y, z, endX - x, endY - y, endZ - z, 1)
    const slot = this.findOccluder(this.#lastOccluder)
    if (slot !== NO_SLOT) this.#lastOccluder = slot
    return slot !== NO_SLOT
  }

  isSeparated(x: number, y: number, z: number, endX: number, endY: number, endZ: number): boolean {
    this.includesLiquids = true
    const isBlocked = this.isBlocked(x, y, z, endX, endY, endZ)
    this.includesLiquids = false
    if (!isBlocked || this.#shadowTargets[this.#lastOccluder] !== SHADOWS_DIRECT) return isBlocked
    return (
      this.isBlocked(x, y, z, endX, endY, endZ) || !this.isSubmerged(x, y, z) || !this.isSubmerged(endX, endY, endZ)
    )
  }

  isSolid(x: number, y: number, z: number): boolean {
    return this.isBlocked(x, y, z, x, y, z)
  }

  /** For a point that is not solid: whether it is in a brush with `SHADOWS_DIRECT`. */
  isSubmerged(x: number, y: number, z: number): boolean {
    this.includesLiquids = true
    const isInBrush = this.isSolid(x, y, z)
    this.includesLiquids = false
    return isInBrush
  }
}
