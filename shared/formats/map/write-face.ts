import { formatNumber } from '../../base/numbers.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import type { MapDocument } from '../../document/document.ts'
import {
  createSlab,
  EXTRAS,
  FACE_SIZE,
  ROTATION,
  S_AXIS,
  S_SHIFT,
  T_AXIS,
  T_SHIFT,
  type FaceSlab,
} from '../../document/face-slab.ts'
import { hasMaterials } from '../../games/dialects.ts'
import { FaceReader, MATERIAL_FIELD, TEXTURE_FIELD } from './read-face.ts'
import { Scanner, SPACE } from './scanner.ts'
import type { SpliceWriter } from './splice-writer.ts'

/** Quoted if a compiler would split it, or take it for a bracket or a comment. One that holds a quote was read bare. */
const formatName = (name: string): string =>
  /^$|^\[$|^#|^\/\/|;|[^!-\uffff]/.test(name) && !name.includes('"') ? `"${name}"` : name

/** Writes faces: new ones whole, and those from the file by replacing just the fields that changed. */
export class FaceWriter {
  readonly #doc: MapDocument
  readonly #out: SpliceWriter
  readonly #scanner: Scanner
  readonly #reader: FaceReader
  readonly #original = createSlab(1)
  /** Field, start and end of each token in the original line. */
  readonly #tokens = new Uint32Array((MATERIAL_FIELD + 1) * 3)
  #tokensEnd = 0

  constructor(doc: MapDocument, out: SpliceWriter) {
    this.#doc = doc
    this.#out = out
    this.#scanner = new Scanner(doc.base.bytes, getTextCodec(doc.base.encoding))
    this.#reader = new FaceReader(this.#scanner, (field, start, end) => {
      this.#tokens[this.#tokensEnd++] = field
      this.#tokens[this.#tokensEnd++] = start
      this.#tokens[this.#tokensEnd++] = end
    })
  }

  write(slab: FaceSlab, index: number): void {
    const end = slab.sources[index * 2 + 1]!
    if (end) this.#rewrite(slab, index, slab.sources[index * 2]!, end)
    else this.#out.writeLine(this.#doc.base.style.faceIndent + this.#format(slab, index))
  }

  #rewrite(slab: FaceSlab, index: number, start: number, end: number): void {
    const out = this.#out
    this.#scanner.offset = start
    this.#tokensEnd = 0
    this.#reader.read(this.#original, 0)
    out.beginAt(start)
    // Quake 2's three numbers end the line, and a face may gain or lose them.
    const hadExtras = hasExtras(this.#original, 0)
    const keptEnd = this.#tokensEnd - (hadExtras && !hasExtras(slab, index) ? 3 * 3 : 0)
    let copied = start
    for (let token = 0; token < keptEnd; token += 3) {
      const field = this.#tokens[token]!
      if (getFieldValue(slab, index, field) === getFieldValue(this.#original, 0, field)) continue
      out.copy(copied, this.#tokens[token + 1]!)
      copied = this.#tokens[token + 2]!
      // The old name may have been empty or quoted, and so have needed no blank after it.
      const needsBlank = field >= TEXTURE_FIELD && this.#scanner.bytes[copied]! > SPACE
      out.writeText(this.#formatField(slab, index, field) + (needsBlank ? ' ' : ''))
    }
    if (hadExtras !== hasExtras(slab, index)) {
      out.copy(copied, this.#tokens[keptEnd - 1]!)
      copied = this.#tokens[this.#tokensEnd - 1]!
      if (!hadExtras) out.writeText(` ${this.#formatFields(slab, index, EXTRAS, 3)}`)
    }
    out.copy(copied, end)
  }

  #format(slab: FaceSlab, index: number): string {
    const { dialect } = this.#doc
    const fields = (first: number, count = 1): string => this.#formatFields(slab, index, first, count)
    const placement = dialect.storesAxes
      ? `[ ${fields(S_AXIS, 4)} ] [ ${fields(T_AXIS, 4)} ]`
      : `${fields(S_SHIFT)} ${fields(T_SHIFT)}`
    const line = `( ${fields(0, 3)} ) ( ${fields(3, 3)} ) ( ${fields(6, 3)} ) ${fields(TEXTURE_FIELD)} ${placement} ${fields(ROTATION, 3)}`
    if (hasMaterials(dialect)) return `${line} ${fields(EXTRAS)} ${fields(MATERIAL_FIELD)} [ ${fields(EXTRAS + 1, 2)} ]`
    return hasExtras(slab, index) ? `${line} ${fields(EXTRAS, 3)}` : line
  }

  #formatFields(slab: FaceSlab, index: number, first: number, count: number): string {
    let text = this.#formatField(slab, index, first)
    for (let field = first + 1; field < first + count; field++) text += ` ${this.#formatField(slab, index, field)}`
    return text
  }

  #formatField(slab: FaceSlab, index: number, field: number): string {
    const value = getFieldValue(slab, index, field)
    if (typeof value === 'string') return formatName(value)
    const text = formatNumber(value)
    if (field >= S_AXIS || !this.#doc.base.style.sixDecimalPoints) return text
    const point = text.indexOf('.')
    return point < 0 ? `${text}.000000` : text.padEnd(point + 7, '0')
  }
}

const hasExtras = (slab: FaceSlab, index: number): boolean => !Number.isNaN(slab.numbers[index * FACE_SIZE + EXTRAS])

function getFieldValue(slab: FaceSlab, index: number, field: number): number | string {
  if (field < FACE_SIZE) return slab.numbers[index * FACE_SIZE + field]!
  return field === TEXTURE_FIELD ? slab.textures[index]! : slab.materials[index]!
}
