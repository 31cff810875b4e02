import type { Solid } from '#shared/geometry/solid.ts'
import { getCameraBasis, getFocalLength, NEAR_PLANE, type CameraBasis, type View } from '../editor/view.ts'

const MAX_VERTICES = 64

/**
 * The pixels of a 3D view that opaque faces are known to cover, one bit each. It has the view's full resolution, so
 * what can be seen through even a crack is never taken for covered.
 */
export class CoverageBuffer {
  readonly #basis: CameraBasis
  readonly #width: number
  readonly #height: number
  readonly #focal: number
  readonly #wordsPerRow: number
  readonly #bits: Int32Array
  /** Scratch space: corners as right, up and depth; the same in pixels; and each row's stretch within them. */
  readonly #seen = new Float64Array(MAX_VERTICES * 3)
  readonly #outline = new Float64Array((MAX_VERTICES + 1) * 2)
  readonly #lefts: Float64Array
  readonly #rights: Float64Array

  constructor(view: View, pixelRatio: number) {
    this.#basis = getCameraBasis(view.camera)
    this.#width = Math.round(view.width * pixelRatio)
    this.#height = Math.round(view.height * pixelRatio)
    this.#focal = getFocalLength(view) * pixelRatio
    this.#wordsPerRow = Math.ceil(this.#width / 32)
    this.#bits = new Int32Array(this.#wordsPerRow * this.#height)
    this.#lefts = new Float64Array(this.#height)
    this.#rights = new Float64Array(this.#height)
  }

  /** The depth of the nearest (-1) or furthest (1) corner of the bounds at `bounds[at]`. */
  getDepth(bounds: Float64Array, at: number, side: number): number {
    const { origin, forward } = this.#basis
    let depth = 0
    for (let axis = 0; axis < 3; axis++) {
      depth += forward[axis]! * (bounds[at + axis + (forward[axis]! * side > 0 ? 3 : 0)]! - origin[axis]!)
    }
    return depth
  }

  /** Covers the faces that the solid turns to the camera. */
  add(solid: Solid): void {
    const { data } = solid
    const { origin } = this.#basis
    for (let face = 0; face < solid.faceCount; face++) {
      const plane = solid.getPlaneOffset(face)
      const count = solid.getVertexCount(face)
      const height = data[plane]! * origin[0] + data[plane + 1]! * origin[1] + data[plane + 2]! * origin[2]
      if (height <= data[plane + 3]! || count > MAX_VERTICES) continue
      for (let corner = 0, at = solid.getVertexOffset(face); corner < count; corner++, at += 3) {
        this.#see(corner, data[at]!, data[at + 1]!, data[at + 2]!)
      }
      this.#fill(this.#project(count))
    }
  }

  /** Whether all pixels in which something within the bounds could appear are covered. */
  isOccluded(bounds: Float64Array): boolean {
    if (this.getDepth(bounds, 0, -1) <= NEAR_PLANE) return false
    for (let corner = 0; corner < 8; corner++) {
      this.#see(corner, bounds[corner & 1 ? 3 : 0]!, bounds[corner & 2 ? 4 : 1]!, bounds[corner & 4 ? 5 : 2]!)
    }
    this.#project(8)
    let left = Infinity
    let right = -Infinity
    let top = Infinity
    let bottom = -Infinity
    for (let at = 0; at < 16; at += 2) {
      left = Math.min(left, this.#outline[at]!)
      right = Math.max(right, this.#outline[at]!)
      top = Math.min(top, this.#outline[at + 1]!)
      bottom = Math.max(bottom, this.#outline[at + 1]!)
    }
    const from = Math.max(0, Math.floor(left))
    const to = Math.min(this.#width, Math.ceil(right))
    for (let row = Math.max(0, Math.floor(top)); row < Math.min(this.#height, bottom); row++) {
      for (let word = from >> 5; word * 32 < to; word++) {
        if (getWordMask(word, from, to) & ~this.#bits[row * this.#wordsPerRow + word]!) return false
      }
    }
    return true
  }

  #see(corner: number, worldX: number, worldY: number, worldZ: number): void {
    const { origin, right, up, forward } = this.#basis
    const x = worldX - origin[0]
    const y = worldY - origin[1]
    const z = worldZ - origin[2]
    this.#seen[corner * 3] = x * right[0] + y * right[1] + z * right[2]
    this.#seen[corner * 3 + 1] = x * up[0] + y * up[1] + z * up[2]
    this.#seen[corner * 3 + 2] = x * forward[0] + y * forward[1] + z * forward[2]
  }

  /** Turns the part of the seen corners beyond the near plane into the outline. Returns its number of corners. */
  #project(count: number): number {
    const seen = this.#seen
    let size = 0
    const emit = (x: number, y: number, depth: number): void => {
      this.#outline[size++] = this.#width / 2 + (x * this.#focal) / depth
      this.#outline[size++] = this.#height / 2 - (y * this.#focal) / depth
    }
    for (let at = 0; at < count * 3; at += 3) {
      const next = (at + 3) % (count * 3)
      if (seen[at + 2]! >= NEAR_PLANE) emit(seen[at]!, seen[at + 1]!, seen[at + 2]!)
      if (seen[at + 2]! >= NEAR_PLANE === seen[next + 2]! >= NEAR_PLANE) continue
      const share = (NEAR_PLANE - seen[at + 2]!) / (seen[next + 2]! - seen[at + 2]!)
      emit(
        seen[at]! + (seen[next]! - seen[at]!) * share,
        seen[at + 1]! + (seen[next + 1]! - seen[at + 1]!) * share,
        NEAR_PLANE,
      )
    }
    return size / 2
  }

  /** Sets the pixels whose centres lie within the convex outline. */
  #fill(count: number): void {
    const outline = this.#outline
    let firstRow = this.#height
    let lastRow = 0
    for (let at = 0; at < count * 2; at += 2) {
      const next = (at + 2) % (count * 2)
      const [x, y, toY] = [outline[at]!, outline[at + 1]!, outline[next + 1]!]
      const top = Math.max(0, Math.ceil(Math.min(y, toY) - 0.5))
      const bottom = Math.min(this.#height, Math.ceil(Math.max(y, toY) - 0.5))
      if (top >= bottom) continue
      firstRow = Math.min(firstRow, top)
      lastRow = Math.max(lastRow, bottom)
      // A face that looks at the camera runs anticlockwise, and so down its left side.
      const side = toY > y ? this.#lefts : this.#rights
      const slope = (outline[next]! - x) / (toY - y)
      for (let row = top; row < bottom; row++) side[row] = x + (row + 0.5 - y) * slope
    }
    for (let row = firstRow; row < lastRow; row++) {
      const from = Math.max(0, Math.ceil(this.#lefts[row]! - 0.501))
      const to = Math.min(this.#width, Math.ceil(this.#rights[row]! - 0.499))
      if (from >= to) continue
      for (let word = from >> 5; word * 32 < to; word++)
        this.#bits[row * this.#wordsPerRow + word]! |= getWordMask(word, from, to)
    }
  }
}

/** The bits of a row's word that stand for the pixels from `from` up to `to`. */
function getWordMask(word: number, from: number, to: number): number {
  return (-1 << Math.max(0, from - word * 32)) & (-1 >>> Math.max(0, word * 32 + 32 - to))
}
