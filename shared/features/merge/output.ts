import { getTextCodec } from '../../base/text-codec.ts'
import { CR, LF } from '../../formats/map/scanner.ts'

/** A stretch of one of the three files. */
export interface SourceSpan {
  readonly bytes: Uint8Array
  readonly start: number
  readonly end: number
}

/** One character for each byte, whatever the file's encoding: nothing is ever encoded anew. */
export const RAW_CODEC = getTextCodec('windows-1252')

export const toSpan = (bytes: Uint8Array): SourceSpan => ({ bytes, start: 0, end: bytes.length })

export const decodeSpan = ({ bytes, start, end }: SourceSpan): string => RAW_CODEC.decode(bytes.subarray(start, end))

export function isSameSpan(a: SourceSpan | undefined, b: SourceSpan | undefined): boolean {
  if (!a || !b || a.end - a.start !== b.end - b.start) return false
  const x = a.bytes
  const y = b.bytes
  for (let i = a.start, j = b.start; i < a.end; i++, j++) if (x[i] !== y[j]) return false
  return true
}

const isLineEnd = (byte: number | undefined): boolean => byte === LF || byte === CR

/** Collects the merged file. */
export class MergeOutput {
  readonly lineEnd: string
  #bytes: Uint8Array<ArrayBuffer>
  #size = 0
  /** Where the file's head ends. It may be an indent alone, so what follows stays on its line. */
  #headEnd = 0
  /** The last piece ended its file, perhaps in a comment. */
  #wasLast = false

  constructor(lineEnd: string, expectedSize: number) {
    this.lineEnd = lineEnd
    this.#bytes = new Uint8Array(expectedSize)
  }

  /** Goes on in the current line. */
  append({ bytes, start, end }: SourceSpan): void {
    if (this.#size + end - start > this.#bytes.length) {
      this.#bytes = new Uint8Array(this.#bytes.buffer.transfer((this.#size + end - start) * 2))
    }
    const out = this.#bytes
    if (end - start > 128) out.set(bytes.subarray(start, end), this.#size)
    else for (let from = start, to = this.#size; from < end;) out[to++] = bytes[from++]!
    this.#size += end - start
    if (end > start) this.#wasLast = end === bytes.length
  }

  writeText(text: string): void {
    this.append(toSpan(RAW_CODEC.encode(text)))
  }

  /** Call before a piece's text. It gets a line of its own, unless it shared one after the same byte in its file. */
  begin({ bytes, start, end }: SourceSpan): void {
    if (end > start && (this.#wasLast || bytes[start - 1] !== this.#bytes[this.#size - 1])) this.breakLine()
  }

  copy(piece: SourceSpan): void {
    this.begin(piece)
    this.append(piece)
  }

  writeLine(text: string): void {
    this.breakLine()
    this.writeText(text + this.lineEnd)
  }

  breakLine(): void {
    if (this.#size > this.#headEnd && !isLineEnd(this.#bytes[this.#size - 1])) this.writeText(this.lineEnd)
  }

  /** Call after the file's head. */
  endHead(): void {
    const lastLine = RAW_CODEC.decode(this.finish())
      .split(/[\r\n]/)
      .at(-1)!
    if (/[/;#$]/.test(lastLine)) return
    this.#headEnd = this.#size
    this.#wasLast = false
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#size)
  }
}
