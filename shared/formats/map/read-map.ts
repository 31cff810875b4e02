import { DEFAULT_ENCODING, type Encoding } from '../../base/encodings.ts'
import { runToCompletion, type Task } from '../../base/task.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import { createBrush, type Brush } from '../../document/brush.ts'
import { detectGame } from '../../document/detect-game.ts'
import type { IncludeLine, MapDocument } from '../../document/document.ts'
import type { Entity, KeyLine } from '../../document/entity.ts'
import { createSlab, type FaceSlab } from '../../document/face-slab.ts'
import { IdTable } from '../../document/id-table.ts'
import { applyPatch } from '../../document/patch.ts'
import { NO_DEFINITIONS } from '../../games/definitions.ts'
import { hasMaterials, type Dialect } from '../../games/dialects.ts'
import { DEFAULT_GAME } from '../../games/game.ts'
import { MAX_FACES } from '../../geometry/build-solid.ts'
import { isAtBrushFlags, readBrushFlags } from './brush-flags.ts'
import { applyHeaderToDialect, detectFacelessDialect } from './detect-dialect.ts'
import { detectStyle } from './file-style.ts'
import { readGroupComments } from './group-comments.ts'
import { formatLimitMessage, MAP_LIMITS } from './limits.ts'
import { FaceReader } from './read-face.ts'
import { CLOSE_BRACE, END, OPEN_BRACE, OPEN_PAREN, QUOTE, Scanner } from './scanner.ts'
import { MapSyntaxError } from './syntax-error.ts'

const SLAB_FACES = 1 << 15
const MIN_FACE_LINE_BYTES = 30
const OBJECTS_PER_STEP = 256

/** Reads a whole map, or throws a `MapSyntaxError`. A UTF-8 byte-order mark overrides `encoding`. */
export const readMap = (bytes: Uint8Array, encoding = DEFAULT_ENCODING): MapDocument =>
  runToCompletion(readMapTask(bytes, encoding))

export function* readMapTask(bytes: Uint8Array, chosenEncoding: Encoding): Task<MapDocument> {
  assertTextMap(bytes)
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
  const encoding = hasMark ? 'utf-8' : chosenEncoding
  const scanner = new Scanner(bytes, getTextCodec(encoding))
  scanner.offset = hasMark ? 3 : 0
  scanner.peekPastComments()
  const headEnd = scanner.offset
  const reader = new MapReader(scanner)
  const tailStart = yield* reader.readEntitiesTask()

  const { entities, brushes, includes } = reader
  const base = {
    bytes,
    encoding,
    style: detectStyle(bytes, brushes[0]),
    headEnd,
    tailStart,
    includes,
    brushes: new IdTable<Brush>(),
    entities: new IdTable<Entity>(),
  }
  const dialect = applyHeaderToDialect(base, reader.dialect ?? detectFacelessDialect(base, entities))
  const doc = applyPatch(
    {
      dialect,
      game: DEFAULT_GAME,
      base,
      entities: new IdTable(),
      brushes: new IdTable(),
      members: new IdTable(),
      nextId: 0,
      definitions: NO_DEFINITIONS,
      caches: new Map(),
    },
    { entities, brushes, removed: [] },
  )
  return { ...doc, game: detectGame(doc), base: { ...base, brushes: doc.brushes, entities: doc.entities } }
}

function assertTextMap(bytes: Uint8Array): void {
  const [a, b, c, d] = bytes
  const hasMark = (a === 0xff && b === 0xfe) || (a === 0xfe && b === 0xff)
  if (hasMark || (a && b === 0 && c && d === 0) || (a === 0 && b && c === 0 && d)) {
    throw new MapSyntaxError(1, 'The file is UTF-16, which the game tools cannot read. Save it as ANSI or UTF-8.')
  }
  if (bytes.subarray(0, 16).includes(0)) throw new MapSyntaxError(1, 'The file is binary, not a .map text file.')
}

/**
 * Every byte goes into the source of exactly one head, key line, face or tail: each runs from the end of the one
 * before it to the end of its own line. Ids follow the order of the file, which recovery data relies on.
 */
class MapReader {
  readonly entities: Entity[] = []
  readonly brushes: Brush[] = []
  readonly includes: IncludeLine[] = []
  dialect: Dialect | null = null
  readonly #scanner: Scanner
  readonly #faces: FaceReader
  #slab: FaceSlab = createSlab(0)
  #nextId = 0
  #faceCount = 0
  #keyCount = 0

  constructor(scanner: Scanner) {
    this.#scanner = scanner
    this.#faces = new FaceReader(scanner)
  }

  /** Returns where the last entity ends. */
  *readEntitiesTask(): Task<number> {
    const scanner = this.#scanner
    for (;;) {
      const start = scanner.offset
      const byte = scanner.peekPastComments()
      if (byte === END) return start
      if (byte === CLOSE_BRACE) scanner.fail('This "}" closes nothing.')
      if (byte !== OPEN_BRACE) scanner.failUnexpected('"{" to open an entity')
      this.#recordIncludes(start, null)
      yield* this.#readEntity(start)
    }
  }

  /** Notes the `$include` lines that were skipped since `ownerStart`. */
  #recordIncludes(ownerStart: number, parent: number | null): void {
    const skipped = this.#scanner.includes
    if (skipped.length === 0) return
    for (const [start, end] of skipped.slice(skipped.findLastIndex((line) => line[0] < ownerStart) + 1)) {
      this.includes.push({ start, end, parent, ownerStart, nextId: this.#nextId })
    }
  }

  #allocateId(): number {
    if (this.#nextId === MAP_LIMITS.objects)
      this.#scanner.fail(formatLimitMessage(MAP_LIMITS.objects, 'brushes and entities'))
    return this.#nextId++
  }

  *#readEntity(start: number): Task<void> {
    const scanner = this.#scanner
    const id = this.#allocateId()
    const brace = scanner.offset++
    scanner.finishLine()
    const grouping = readGroupComments(scanner, true)
    const headEnd = scanner.offset
    const keys: KeyLine[] = []
    for (;;) {
      if (this.#nextId % OBJECTS_PER_STEP === 0) yield scanner.offset / scanner.bytes.length
      const from = scanner.offset
      const byte = scanner.peekPastComments()
      this.#recordIncludes(from, id)
      if (byte === OPEN_BRACE) this.#readBrush(from, id, brace)
      else if (byte === CLOSE_BRACE) {
        scanner.offset++
        this.entities.push({
          id,
          position: id,
          keys,
          ...grouping,
          source: { start, headEnd, tailStart: from, end: scanner.finishLine() },
        })
        return
      } else if (byte === END)
        scanner.fail(`The file ends inside the entity opened on line ${scanner.getLineNumber(brace)}.`)
      else if (byte === OPEN_PAREN)
        scanner.fail('This face stands outside a brush. A "{" is probably missing before it.')
      else keys.push(this.#readKeyLine(from))
    }
  }

  #readKeyLine(start: number): KeyLine {
    const scanner = this.#scanner
    if (scanner.peek() !== QUOTE && !/^\w/.test(scanner.getExcerpt()))
      scanner.failUnexpected('a quoted key, a brush or "}"')
    if (++this.#keyCount > MAP_LIMITS.keys) scanner.fail(formatLimitMessage(MAP_LIMITS.keys, 'keys'))
    const key = scanner.readKeyToken('key')
    if (scanner.isAtLineEnd()) scanner.fail(`The key "${key.slice(0, 40)}" has no value.`)
    const value = scanner.readKeyToken('value')
    const end = scanner.offset
    const next = scanner.peek()
    const mayFollow = next === OPEN_BRACE || next === CLOSE_BRACE || (next === QUOTE && scanner.offset > end)
    if (!mayFollow && !scanner.isAtLineEnd()) {
      scanner.fail(`Text follows the value of "${key.slice(0, 40)}". A quote is missing, or the value holds one.`)
    }
    return { key, value, source: [start, scanner.finishLine()] }
  }

  #readBrush(start: number, entity: number, entityBrace: number): void {
    const scanner = this.#scanner
    const brace = scanner.offset++
    scanner.finishLine()
    const { group } = readGroupComments(scanner, false)
    let headEnd = scanner.offset
    const slab = this.#reserveSlab()
    const firstFace = slab.textures.length
    let detail = false
    for (;;) {
      const from = scanner.offset
      const byte = scanner.peekPastComments()
      const faceCount = slab.textures.length - firstFace
      if (byte === OPEN_PAREN) {
        if (faceCount === MAX_FACES) scanner.fail(`A brush may have at most ${MAX_FACES} faces.`, brace)
        this.#readFace(from)
      } else if (byte === CLOSE_BRACE) {
        scanner.offset++
        const source = { start, headEnd, tailStart: from, end: scanner.finishLine() }
        this.brushes.push(
          createBrush({ id: this.#allocateId(), entity, detail, group, source }, slab, firstFace, faceCount),
        )
        return
      } else if (isAtBrushFlags(scanner)) {
        if (faceCount > 0) scanner.fail('The "BRUSHFLAGS" line must stand before the first face of its brush.')
        detail = readBrushFlags(scanner) || detail
        headEnd = scanner.finishLine()
      } else this.#failInBrush(byte, brace, entityBrace)
    }
  }

  #failInBrush(byte: number, brace: number, entityBrace: number): never {
    const scanner = this.#scanner
    const brush = `the brush opened on line ${scanner.getLineNumber(brace)}`
    if (byte === END) scanner.fail(`The file ends inside ${brush}.`)
    if (byte === OPEN_BRACE) scanner.fail(`A "{" stands inside ${brush}, which was probably not closed.`)
    if (byte !== QUOTE) scanner.failUnexpected('a face or "}"')
    const entity = `The entity opened on line ${scanner.getLineNumber(entityBrace)}`
    return scanner.fail(`An entity key stands inside a brush. ${entity} was probably not closed.`)
  }

  #readFace(start: number): void {
    const scanner = this.#scanner
    if (++this.#faceCount > MAP_LIMITS.faces) scanner.fail(formatLimitMessage(MAP_LIMITS.faces, 'faces'))
    const index = this.#slab.textures.length
    const dialect = this.#faces.read(this.#slab, index)
    if (dialect !== this.dialect) this.#mergeDialect(dialect)
    this.#slab.sources[index * 2] = start
    this.#slab.sources[index * 2 + 1] = scanner.finishLine()
  }

  /** Quake 2's three numbers may stand on some faces only. No compiler of Nightfire's takes any other mixture. */
  #mergeDialect(dialect: Dialect): void {
    const known = this.dialect ?? dialect
    if (known.storesAxes !== dialect.storesAxes || hasMaterials(known) !== hasMaterials(dialect)) {
      if (this.#scanner.peek() === END) this.#scanner.fail('The file ends inside this face.')
      this.#scanner.fail(`This face has the fields of ${dialect.title}, but the faces before it are ${known.title}.`)
    }
    this.dialect = dialect.extras === 'none' ? known : dialect
  }

  /** The face count is not known ahead, so slabs are made in turn, each with room for the largest brush. */
  #reserveSlab(): FaceSlab {
    const mostLeft = Math.ceil((this.#scanner.bytes.length - this.#scanner.offset) / MIN_FACE_LINE_BYTES) + 1
    const room = this.#slab.sources.length / 2 - this.#slab.textures.length
    if (room < Math.min(MAX_FACES, mostLeft)) this.#slab = createSlab(Math.min(SLAB_FACES, mostLeft))
    return this.#slab
  }
}
