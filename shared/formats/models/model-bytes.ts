import { readName, toDataView, TRUNCATED_MESSAGE } from '../../base/range-reader.ts'
import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'
import { bleedColours } from '../images/colour-bleed.ts'
import { TRANSPARENT_INDEX } from '../images/miptex.ts'
import { requireCount, type SkinImage } from './model.ts'

/** Larger values, and those that are not finite, are read as 0. */
const MAX_FLOAT = 1e6

/** Bounds-checked, little-endian access to a model file. Its errors are clauses, as those of `RangeReader`. */
export class ModelBytes {
  readonly #bytes: Uint8Array
  readonly #view: DataView
  #texelCount = 0

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes
    this.#view = toDataView(bytes)
  }

  /** Returns `offset`. Throws unless the file has `length` bytes there. */
  requireRange(offset: number, length: number): number {
    if (offset >= 0 && length >= 0 && offset + length <= this.#bytes.length) return offset
    throw new Error(TRUNCATED_MESSAGE)
  }

  requireVersion(offset: number, expected: number): void {
    const version = this.readInt32(offset)
    if (version !== expected) throw new Error(`its version is ${version}, and only ${expected} can be read`)
  }

  readBytes(offset: number, length: number): Uint8Array {
    return this.#bytes.subarray(this.requireRange(offset, length), offset + length)
  }

  readUint8(offset: number): number {
    return this.#bytes[this.requireRange(offset, 1)]!
  }

  readInt16(offset: number): number {
    return this.#view.getInt16(this.requireRange(offset, 2), true)
  }

  readUint16(offset: number): number {
    return this.#view.getUint16(this.requireRange(offset, 2), true)
  }

  readInt32(offset: number): number {
    return this.#view.getInt32(this.requireRange(offset, 4), true)
  }

  readFloat(offset: number): number {
    const value = this.#view.getFloat32(this.requireRange(offset, 4), true)
    return Math.abs(value) <= MAX_FLOAT ? value : 0
  }

  readVector(offset: number): Vec3 {
    return mapAxes((axis) => this.readFloat(offset + axis * 4))
  }

  readName(offset: number, length: number): string {
    return readName(this.#bytes, this.requireRange(offset, length), length)
  }

  /** The names that start `count` records of `recordSize` bytes. */
  readSequenceNames(offset: number, count: number, recordSize: number): string[] {
    const length = requireCount(count, 'sequences')
    return Array.from({ length }, (_, index) => this.readName(offset + index * recordSize, 32))
  }

  /** The width at `offset`, and the height after it. */
  readImageSize(offset: number): [width: number, height: number] {
    const [width, height] = [this.readInt32(offset), this.readInt32(offset + 4)]
    if (width < 1 || height < 1) throw new Error(`it has an image of ${width} × ${height} texels`)
    return [requireCount(width, 'texels a side'), requireCount(height, 'texels a side')]
  }

  /** Decodes palette indices. With `isMasked`, the last index is transparent. */
  readImage(offset: number, [width, height]: [number, number], palette: Uint8Array, isMasked: boolean): SkinImage {
    const indices = this.readBytes(offset, width * height)
    requireCount((this.#texelCount += indices.length), 'texels')
    const bytes = new Uint8Array(indices.length * 4)
    for (let texel = 0; texel < indices.length; texel++) {
      const index = indices[texel]!
      for (let channel = 0; channel < 3; channel++) bytes[texel * 4 + channel] = palette[index * 3 + channel] ?? 0
      bytes[texel * 4 + 3] = isMasked && index === TRANSPARENT_INDEX ? 0 : 255
    }
    if (isMasked) bleedColours(bytes, width)
    return { width, height, bytes }
  }
}

/** Returns `index`. Throws unless it is from 0 to `count` - 1. */
export function requireIndex(index: number, count: number): number {
  if (index >= 0 && index < count) return index
  throw new Error(TRUNCATED_MESSAGE)
}
