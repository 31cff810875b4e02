import { runToCompletion, type Task } from '../../base/task.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import type { BlockSource, Brush } from '../../document/brush.ts'
import { getBrushIds, getEntitiesInOrder, type IncludeLine, type MapDocument } from '../../document/document.ts'
import type { Entity, KeyLine } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { DETAIL_LINE, readBrushFlags } from './brush-flags.ts'
import { detectFacelessDialect, getDialectComment } from './detect-dialect.ts'
import { formatGroupComments, isSameGrouping, readGroupComments } from './group-comments.ts'
import { findOrphanedIncludes } from './includes.ts'
import { Scanner } from './scanner.ts'
import { SpliceWriter } from './splice-writer.ts'
import { applySplice, type Splice } from './splice.ts'
import { FaceWriter } from './write-face.ts'

const BRUSHES_PER_STEP = 128

/** An entity that is more than a copy of its old text. */
export interface FormattedEntity {
  readonly entity: Entity
  /** Those of its brushes that were formatted. */
  readonly brushes: readonly Brush[]
  /** Where the written file holds the entity, apart from its other brushes. */
  readonly spans: readonly (readonly [start: number, end: number])[]
}

export interface WrittenMap {
  readonly splice: Splice
  readonly formatted: readonly FormattedEntity[]
}

export const writeMapTask = (doc: MapDocument): Task<WrittenMap> => new MapWriter(doc).write()

/** The map as ranges of the file that was opened, plus new text for whatever changed. */
export const writeMap = (doc: MapDocument): Splice => runToCompletion(writeMapTask(doc)).splice

export const serializeMap = (doc: MapDocument): Uint8Array<ArrayBuffer> => applySplice(doc.base.bytes, writeMap(doc))

class MapWriter {
  readonly #doc: MapDocument
  readonly #out: SpliceWriter
  readonly #faces: FaceWriter
  readonly #scanner: Scanner
  readonly #includes: Map<Id | null, IncludeLine[]>
  readonly #formatted: FormattedEntity[] = []
  #hasKeysAsRead = false
  #brushCount = 0
  #formattedCount = 0

  constructor(doc: MapDocument) {
    this.#doc = doc
    this.#out = new SpliceWriter(doc.base)
    this.#faces = new FaceWriter(doc, this.#out)
    this.#scanner = new Scanner(doc.base.bytes, getTextCodec(doc.base.encoding))
    this.#includes = findOrphanedIncludes(doc)
  }

  *write(): Task<WrittenMap> {
    const { bytes, tailStart } = this.#doc.base
    const entities = getEntitiesInOrder(this.#doc)
    this.#out.copyHead()
    for (const entity of entities) {
      this.#writeIncludesBefore(entity.position < 0 ? 0 : (entity.source?.start ?? Infinity), null)
      yield* this.#writeEntity(entity)
    }
    this.#writeIncludesBefore(Infinity, null)
    this.#copy(tailStart, bytes.length)
    this.#keepDialect(entities)
    return { splice: this.#out.finish(), formatted: this.#formatted }
  }

  *#writeEntity(entity: Entity): Task<void> {
    const { id, keys, source } = entity
    const doc = this.#doc
    const out = this.#out
    const brushes: Brush[] = []
    const spans: [number, number][] = []
    let spanStart = out.size
    this.#writeHead(entity)
    // A key that stood after a brush in the file stays there. New keys go before the brushes, where compilers look.
    let waiting = keys
    this.#hasKeysAsRead = doc.base.entities.get(id) === entity
    for (const member of getBrushIds(doc, id)) {
      const brush = doc.brushes.get(member)!
      const start = source && brush.source && brush.source.start > source.start ? brush.source.start : Infinity
      if (waiting.length > 0) waiting = this.#writeKeysBefore(start, waiting)
      this.#brushCount++
      if (brush.source && doc.base.brushes.get(member) === brush) {
        if (out.size > spanStart) spans.push([spanStart, out.size])
        this.#copy(brush.source.start, brush.source.end)
        spanStart = out.size
        continue
      }
      this.#writeBrush(brush)
      brushes.push(brush)
      if (++this.#formattedCount % BRUSHES_PER_STEP === 0) yield this.#brushCount / doc.brushes.size
    }
    this.#writeKeysBefore(Infinity, waiting)
    this.#writeIncludesBefore(Infinity, id)
    this.#writeTail(source, '')
    if (source && brushes.length === 0 && out.endsWithCopy(source.start, source.end)) return
    this.#formatted.push({ entity, brushes, spans: [...spans, [spanStart, out.size]] })
  }

  #writeIncludesBefore(position: number, parent: Id | null): void {
    const lines = this.#includes.get(parent)
    while (lines?.[0] && lines[0].start < position) {
      const { start, end } = lines.shift()!
      this.#out.breakLine()
      this.#out.copy(start, end)
      this.#out.breakLine()
    }
  }

  /** Faces tell the dialect. A map that has lost them all would otherwise get its next brushes in another game's. */
  #keepDialect(entities: readonly Entity[]): void {
    const { base, brushes, dialect } = this.#doc
    if (brushes.size > 0 || base.brushes.size === 0 || detectFacelessDialect(base, entities) === dialect) return
    this.#out.writeLine(getDialectComment(dialect))
  }

  /** Writes the new keys and those that stood before `position`, and returns the rest. */
  #writeKeysBefore(position: number, keys: readonly KeyLine[]): KeyLine[] {
    const rest: KeyLine[] = []
    for (const line of keys) {
      if (line.source && line.source[0] >= position) rest.push(line)
      else this.#writeKey(line)
    }
    return rest
  }

  #writeKey({ key, value, source }: KeyLine): void {
    const out = this.#out
    if (!source) {
      out.writeLine(`${this.#doc.base.style.keyIndent}"${key}" ${this.#quoteText(value)}`)
      return
    }
    if (this.#hasKeysAsRead) return this.#copy(...source)
    const scanner = this.#scanner
    let copied = (scanner.offset = source[0])
    out.beginAt(copied)
    for (const [role, text] of [
      ['key', key],
      ['value', value],
    ] as const) {
      if (role === 'key') scanner.peekPastComments()
      else scanner.peek()
      if (scanner.readKeyToken(role) === text) continue
      out.copy(copied, scanner.tokenStart)
      out.writeText(this.#quoteText(text))
      copied = scanner.offset
    }
    out.copy(copied, source[1])
    // With more on its line, the closing quote of such a value would read as an escaped one, or as an opening one.
    if (copied > source[0] && (value.endsWith('\\') || value.includes('\n'))) out.breakLine()
  }

  #quoteText(text: string): string {
    return `"${text.replaceAll('\n', this.#doc.base.style.lineEnd)}"`
  }

  #writeBrush(brush: Brush): void {
    const { base } = this.#doc
    const { source, slab, firstFace, faceCount } = brush
    const original = base.brushes.get(brush.id)
    const wasDetail = source !== null && original?.detail === true
    this.#writeHead(brush, wasDetail && !brush.detail)
    if (brush.detail && !wasDetail) this.#out.writeLine(base.style.faceIndent + DETAIL_LINE)
    for (let face = firstFace; face < firstFace + faceCount; face++) this.#faces.write(slab, face)
    this.#writeTail(source, base.style.brushIndent)
  }

  /** Writes an object's head. Of the old one, only group comments that no longer hold, and flags if asked, are dropped. */
  #writeHead(object: Brush | Entity, dropsFlags = false): void {
    const { keyIndent, brushIndent, faceIndent } = this.#doc.base.style
    const isEntity = 'keys' in object
    const writeComments = (): void => {
      for (const comment of formatGroupComments(object))
        this.#out.writeLine((isEntity ? keyIndent : faceIndent) + comment)
    }
    if (!object.source) {
      this.#out.writeLine(isEntity ? '{' : `${brushIndent}{`)
      return writeComments()
    }
    const { start, headEnd } = object.source
    const scanner = this.#scanner
    scanner.offset = start
    scanner.peekPastComments()
    scanner.offset++
    const braceEnd = scanner.finishLine()
    this.#copy(start, braceEnd)
    if (isSameGrouping(readGroupComments(scanner, isEntity), object)) this.#copy(braceEnd, scanner.offset)
    else writeComments()
    if (dropsFlags) this.#copyWithoutFlags(headEnd)
    else this.#copy(scanner.offset, headEnd)
  }

  /** Copies the rest of a brush's head: the comments that stand before its `BRUSHFLAGS` lines, but not those lines. */
  #copyWithoutFlags(headEnd: number): void {
    const scanner = this.#scanner
    while (scanner.offset < headEnd) {
      const lineStart = scanner.offset
      if (scanner.isAtLineEnd()) this.#copy(lineStart, scanner.finishLine())
      else {
        readBrushFlags(scanner)
        scanner.finishLine()
      }
    }
  }

  #writeTail(source: BlockSource | null, indent: string): void {
    if (source) this.#copy(source.tailStart, source.end)
    else this.#out.writeLine(`${indent}}`)
  }

  #copy(start: number, end: number): void {
    if (start === end) return
    this.#out.beginAt(start)
    this.#out.copy(start, end)
  }
}
