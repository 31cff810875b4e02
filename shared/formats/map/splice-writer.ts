import { getTextCodec, type TextCodec } from '../../base/text-codec.ts'
import type { BaseFile } from '../../document/document.ts'
import { CR, LF } from './scanner.ts'
import { FROM_BASE, FROM_FRESH, type Splice } from './splice.ts'

/** Shorter stretches of the base cost less as bytes than as ranges. */
const MIN_RANGE_BYTES = 256

/** Collects a file from stretches of the base and from new text. */
export class SpliceWriter {
  readonly #base: BaseFile
  readonly #codec: TextCodec
  readonly #ranges: number[] = []
  #fresh = new Uint8Array(1024)
  #freshSize = 0
  /** How much of `#fresh` the ranges hold already. */
  #listedFresh = 0
  /** The stretch of the base that is still growing. */
  #copyStart = 0
  #copyEnd = 0
  #atLineStart = true
  /** The bytes that the ranges take from the base. */
  #listedBase = 0

  constructor(base: BaseFile) {
    this.#base = base
    this.#codec = getTextCodec(base.encoding)
  }

  /** The length of the file so far. */
  get size(): number {
    return this.#listedBase + this.#freshSize + this.#copyEnd - this.#copyStart
  }

  /** Whether the file so far ends with this very stretch of the base. */
  endsWithCopy(start: number, end: number): boolean {
    return this.#copyEnd === end && this.#copyStart <= start
  }

  copy(start: number, end: number): void {
    if (start === end) return
    if (start !== this.#copyEnd) {
      this.#flushCopy()
      this.#copyStart = start
    }
    this.#copyEnd = end
    const last = this.#base.bytes[end - 1]
    this.#atLineStart = last === LF || last === CR
  }

  writeText(text: string): void {
    this.#flushCopy()
    this.#reserve(text.length)
    let index = 0
    // Nearly all new text is numbers, which need no encoder.
    for (; index < text.length && text.charCodeAt(index) < 0x80; index++) {
      this.#fresh[this.#freshSize++] = text.charCodeAt(index)
    }
    if (index < text.length) {
      const bytes = this.#codec.encode(text.slice(index))
      this.#append(bytes, 0, bytes.length)
    }
    this.#atLineStart = false
  }

  /** Call before the source of an object. It gets a line of its own, unless it follows what it always followed. */
  beginAt(start: number): void {
    if (start !== this.#copyEnd) this.breakLine()
  }

  writeLine(text: string): void {
    this.breakLine()
    this.writeText(text)
    this.breakLine()
  }

  /** Copies the file's head. What follows stays on its line, since the head may be a mark or an indent alone. */
  copyHead(): void {
    const { bytes, headEnd } = this.#base
    this.copy(0, headEnd)
    if (headEnd < bytes.length) this.#atLineStart = true
  }

  finish(): Splice {
    this.#flushCopy()
    this.#closeFresh()
    return { ranges: this.#ranges, fresh: this.#fresh.slice(0, this.#freshSize) }
  }

  breakLine(): void {
    if (!this.#atLineStart) this.writeText(this.#base.style.lineEnd)
    this.#atLineStart = true
  }

  #flushCopy(): void {
    if (this.#copyEnd - this.#copyStart < MIN_RANGE_BYTES)
      this.#append(this.#base.bytes, this.#copyStart, this.#copyEnd)
    else {
      this.#closeFresh()
      this.#ranges.push(FROM_BASE, this.#copyStart, this.#copyEnd)
      this.#listedBase += this.#copyEnd - this.#copyStart
    }
    this.#copyStart = this.#copyEnd = -1
  }

  #closeFresh(): void {
    if (this.#freshSize > this.#listedFresh) this.#ranges.push(FROM_FRESH, this.#listedFresh, this.#freshSize)
    this.#listedFresh = this.#freshSize
  }

  #append(bytes: Uint8Array, start: number, end: number): void {
    this.#reserve(end - start)
    for (let at = start; at < end; at++) this.#fresh[this.#freshSize++] = bytes[at]!
  }

  #reserve(size: number): void {
    if (this.#freshSize + size <= this.#fresh.length) return
    this.#fresh = new Uint8Array(this.#fresh.buffer.transfer((this.#freshSize + size) * 2))
  }
}
