export const ATLAS_WIDTH = 2048
/** Every GPU and software renderer that runs the editor allows a texture of this height. */
export const MAX_ATLAS_HEIGHT = 8192

/** A row of the atlas whose rectangles have one height. */
interface Shelf {
  readonly y: number
  usedWidth: number
}

/** Rounds up to one of four sizes per power of two, so that a released rectangle fits many later requests. */
function roundUpSize(size: number): number {
  const step = 2 ** Math.max(0, 29 - Math.clz32(size))
  return Math.ceil(size / step) * step
}

const getSizeKey = (width: number, height: number): number => roundUpSize(height) * 0x1_0000 + roundUpSize(width)

/** Allocates rectangles on shelves, in constant time. A position is `y * ATLAS_WIDTH + x`. */
export class AtlasAllocator {
  #usedHeight = 0
  /** By height, the shelf that is being filled. */
  readonly #openShelves = new Map<number, Shelf>()
  readonly #freePositions = new Map<number, number[]>()

  /** Returns `null` if the rectangle does not fit. */
  allocate(width: number, height: number): number | null {
    const reused = this.#freePositions.get(getSizeKey(width, height))?.pop()
    if (reused !== undefined) return reused
    const [slotWidth, slotHeight] = [roundUpSize(width), roundUpSize(height)]
    let shelf = this.#openShelves.get(slotHeight)
    if (!shelf || shelf.usedWidth + slotWidth > ATLAS_WIDTH) {
      if (slotWidth > ATLAS_WIDTH || this.#usedHeight + slotHeight > MAX_ATLAS_HEIGHT) return null
      this.#openShelves.set(slotHeight, (shelf = { y: this.#usedHeight, usedWidth: 0 }))
      this.#usedHeight += slotHeight
    }
    shelf.usedWidth += slotWidth
    return shelf.y * ATLAS_WIDTH + shelf.usedWidth - slotWidth
  }

  release(position: number, width: number, height: number): void {
    this.#freePositions.getOrInsertComputed(getSizeKey(width, height), () => []).push(position)
  }
}
