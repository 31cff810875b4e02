import type { Box } from '../../geometry/box.ts'
import { clearBounds, partitionSlots, uniteBounds } from './box-partition.ts'

/** Below this depth a node is split in half, which bounds the depth whatever the boxes are. */
const MAX_HEURISTIC_DEPTH = 40
/** No traversal needs a longer stack. */
export const TREE_STACK_SIZE = 80
const MIN_REBUILD_COUNT = 64
const EMPTY_BOUNDS = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]

const stack = new Int32Array(TREE_STACK_SIZE)

/** `array`, or a longer copy if it has fewer than `length` elements. */
export function withCapacity<Numbers extends Float64Array | Float32Array | Int32Array | Uint8Array>(
  array: Numbers,
  length: number,
): Numbers {
  if (array.length >= length) return array
  const grown = new (array.constructor as new (length: number) => Numbers)(Math.max(length, array.length * 2))
  grown.set(array)
  return grown
}

/**
 * A bounding volume hierarchy, built by the surface area heuristic. The root's second child holds the items that were
 * added since the last full build, so a small change costs little whatever the tree holds.
 */
export class BoxTree<Item> {
  /** By slot. A deleted item leaves a gap until the next full build. */
  items: (Item | undefined)[] = []
  /** Six numbers for each slot. */
  itemBounds = new Float64Array(0)
  /** Two for each node: a node's index, or the complement of a slot. Node 0 is the root. */
  children = new Int32Array(2)
  /** Six numbers for each element of `children`. */
  childBounds = Float64Array.of(...EMPTY_BOUNDS, ...EMPTY_BOUNDS)
  readonly #slots = new Map<Item, number>()
  #committedSlotCount = 0
  #mainSlotCount = 0
  #mainNodeCount = 1
  #nodeCount = 1

  add(item: Item, { min, max }: Box): void {
    const slot = this.items.push(item) - 1
    this.#slots.set(item, slot)
    this.itemBounds = withCapacity(this.itemBounds, slot * 6 + 6)
    for (let axis = 0; axis < 3; axis++) {
      this.itemBounds[slot * 6 + axis] = min[axis]!
      this.itemBounds[slot * 6 + axis + 3] = max[axis]!
    }
  }

  /** Returns the slot that `item` had. */
  delete(item: Item): number | undefined {
    const slot = this.#slots.get(item)
    if (slot !== undefined) this.items[slot] = undefined
    this.#slots.delete(item)
    return slot
  }

  /** Makes the added items findable. Returns the first slot whose item is new or has moved there. */
  commit(): number {
    let firstSlot = this.#committedSlotCount
    if (firstSlot === this.items.length) return firstSlot
    const isFullBuild = this.items.length - this.#mainSlotCount > Math.max(MIN_REBUILD_COUNT, this.#mainSlotCount / 8)
    if (isFullBuild) {
      this.#compactSlots()
      firstSlot = this.#mainSlotCount = 0
      this.#mainNodeCount = 1
    }
    const slots: number[] = []
    for (let slot = this.#mainSlotCount; slot < this.items.length; slot++) if (this.items[slot]) slots.push(slot)
    this.#nodeCount = this.#mainNodeCount
    this.children = withCapacity(this.children, (this.#nodeCount + slots.length) * 2)
    this.childBounds = withCapacity(this.childBounds, this.children.length * 6)
    clearBounds(this.childBounds, 6)
    if (slots.length > 0) this.#buildChild(isFullBuild ? 0 : 1, slots, 0, slots.length, 0)
    if (isFullBuild) [this.#mainSlotCount, this.#mainNodeCount] = [this.items.length, this.#nodeCount]
    this.#committedSlotCount = this.items.length
    return firstSlot
  }

  /** The items whose boxes touch `box` once it is grown by `margin`, in no particular order. */
  findItems(box: Box, margin = 0): Item[] {
    return this.findSlots(box, margin).map((slot) => this.items[slot]!)
  }

  findSlots({ min, max }: Box, margin = 0): number[] {
    const { children, childBounds: bounds, items } = this
    const minX = min[0] - margin
    const minY = min[1] - margin
    const minZ = min[2] - margin
    const maxX = max[0] + margin
    const maxY = max[1] + margin
    const maxZ = max[2] + margin
    const found: number[] = []
    stack[0] = 0
    for (let depth = 1; depth > 0;) {
      const node = stack[--depth]!
      for (let child = node * 2; child < node * 2 + 2; child++) {
        const offset = child * 6
        if (bounds[offset]! > maxX || bounds[offset + 1]! > maxY || bounds[offset + 2]! > maxZ) continue
        if (bounds[offset + 3]! < minX || bounds[offset + 4]! < minY || bounds[offset + 5]! < minZ) continue
        const target = children[child]!
        if (target >= 0) stack[depth++] = target
        else if (items[~target]) found.push(~target)
      }
    }
    return found
  }

  #compactSlots(): void {
    if (this.#slots.size === this.items.length) return
    const items: Item[] = []
    for (const [item, slot] of this.#slots) {
      this.itemBounds.copyWithin(items.length * 6, slot * 6, slot * 6 + 6)
      this.#slots.set(item, items.push(item) - 1)
    }
    this.items = items
  }

  #buildChild(child: number, slots: number[], start: number, end: number, depth: number): void {
    const { childBounds } = this
    clearBounds(childBounds, child * 6)
    if (end - start === 1) {
      this.children[child] = ~slots[start]!
      uniteBounds(childBounds, child * 6, this.itemBounds, slots[start]! * 6)
      return
    }
    const node = (this.children[child] = this.#nodeCount++)
    let middle =
      end - start > 2 && depth < MAX_HEURISTIC_DEPTH ? partitionSlots(this.itemBounds, slots, start, end) : start
    if (middle === start) middle = (start + end) >> 1
    this.#buildChild(node * 2, slots, start, middle, depth + 1)
    this.#buildChild(node * 2 + 1, slots, middle, end, depth + 1)
    uniteBounds(childBounds, child * 6, childBounds, node * 12)
    uniteBounds(childBounds, child * 6, childBounds, node * 12 + 6)
  }
}
