import { scaleProgress, type Task } from '../../base/task.ts'
import { haveSameFaces, type Brush } from '../../document/brush.ts'
import { getBrushIds, getEntitiesInOrder, type MapDocument } from '../../document/document.ts'
import { getClassname, type Entity, type KeyLine } from '../../document/entity.ts'
import { S_AXIS, S_SHIFT, T_SHIFT } from '../../document/face-slab.ts'
import { isSameGrouping } from './group-comments.ts'
import { readMapTask } from './read-map.ts'
import { LF } from './scanner.ts'
import { getSpliceChunks, type Splice } from './splice.ts'
import { MapSyntaxError } from './syntax-error.ts'
import { writeMapTask, type FormattedEntity, type WrittenMap } from './write-map.ts'

/** Keeps the reader from judging an excerpt by its first bytes, as it does a file. */
const EXCERPT_PADDING = 16

/**
 * The map as it is to be saved. Throws unless all that was newly formatted reads back as what the document holds.
 * The rest is a copy of text that has been read already, so the check costs what the edits changed.
 */
export function* writeVerifiedMapTask(doc: MapDocument): Task<Splice> {
  const written = yield* scaleProgress(writeMapTask(doc), 0, 0.7)
  if (written.formatted.length > 0) yield* scaleProgress(verifyRoundTrip(doc, written), 0.7, 1)
  return written.splice
}

function* verifyRoundTrip(doc: MapDocument, written: WrittenMap): Task<void> {
  let read: MapDocument
  try {
    read = yield* readMapTask(extractFormattedBytes(doc.base.bytes, written), doc.base.encoding)
  } catch (error) {
    if (!(error instanceof MapSyntaxError)) throw error
    throw new Error(`The new text would not open again, so nothing was written. ${error.message}`, { cause: error })
  }
  const entities = read.entities.values()
  for (const [index, expected] of written.formatted.entries()) {
    const entity = entities.length === written.formatted.length ? entities[index]! : null
    if (!entity || !haveSameKeys(expected.entity, entity) || !isSameGrouping(expected.entity, entity))
      throw createMismatchError(doc, expected, null)
    const members = getBrushIds(read, entity.id)
    if (members.length !== expected.brushes.length) throw createMismatchError(doc, expected, null)
    for (const [brushIndex, brush] of expected.brushes.entries()) {
      if (!isSameBrush(brush, read.brushes.get(members[brushIndex]!)!, doc.dialect.storesAxes))
        throw createMismatchError(doc, expected, brush)
      if (brushIndex % 1024 === 1023) yield 1
    }
  }
}

function createMismatchError(doc: MapDocument, { entity }: FormattedEntity, brush: Brush | null): Error {
  const owner = `entity ${getEntitiesInOrder(doc).indexOf(entity)} (${getClassname(entity)})`
  const object = brush ? `Brush ${getBrushIds(doc, entity.id).indexOf(brush.id)} of ${owner}` : `The text of ${owner}`
  return new Error(`${object} would not open again as it is now, so nothing was written. Undo its last change.`)
}

/** The very bytes that are about to be written, without the objects that were copied whole. */
function extractFormattedBytes(base: Uint8Array, { splice, formatted }: WrittenMap): Uint8Array {
  const spans = formatted.flatMap((entity) => entity.spans)
  const excerpt = new Uint8Array(spans.reduce((size, [start, end]) => size + end - start + 1, EXCERPT_PADDING)).fill(LF)
  const pieces = getSpliceChunks(base, splice)
  let size = EXCERPT_PADDING
  let index = 0
  let pieceStart = 0
  for (const [start, end] of spans) {
    for (let offset = start; offset < end;) {
      while (pieceStart + pieces[index]!.length <= offset) pieceStart += pieces[index++]!.length
      const part = pieces[index]!.subarray(offset - pieceStart, end - pieceStart)
      excerpt.set(part, size)
      size += part.length
      offset += part.length
    }
    // A line break stands for what is left out.
    size++
  }
  return excerpt
}

/** New keys are written before any that stand after a brush. Only among repeats of one key does the order count. */
const sortKeysByName = ({ keys }: Entity): KeyLine[] =>
  keys.toSorted(
    (a, b) => Number(a.key.toLowerCase() > b.key.toLowerCase()) - Number(a.key.toLowerCase() < b.key.toLowerCase()),
  )

function haveSameKeys(a: Entity, b: Entity): boolean {
  const found = sortKeysByName(b)
  return (
    a.keys.length === found.length &&
    sortKeysByName(a).every(({ key, value }, line) => key === found[line]!.key && value === found[line]!.value)
  )
}

const isAxisField = (field: number): boolean => field >= S_AXIS && field < T_SHIFT && field !== S_SHIFT

function isSameBrush(a: Brush, b: Brush, storesAxes: boolean): boolean {
  if (a.faceCount !== b.faceCount || a.detail !== b.detail || a.group !== b.group) return false
  return haveSameFaces(a, b, storesAxes ? undefined : isAxisField)
}
