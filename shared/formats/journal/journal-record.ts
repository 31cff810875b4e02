import { decodeMulti, Encoder } from '@msgpack/msgpack'
import { countFaces, createBrush, type BlockSource, type Brush } from '../../document/brush.ts'
import type { BaseFile, MapDocument } from '../../document/document.ts'
import type { DraftSnapshot } from '../../document/drafts.ts'
import type { Entity } from '../../document/entity.ts'
import { FACE_SIZE, type FaceSlab } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { applyPatch, createSnapshot, EMPTY_PATCH, getPatchedIds, type Patch } from '../../document/patch.ts'
import { EMPTY_SELECTION } from '../../document/selection.ts'
import { createTransaction, type Transaction } from '../../document/transaction.ts'

/**
 * A patch as MessagePack. Ids and sources refer to the journal's base, as the map reader numbers it. Any change to
 * that numbering, to a slab's layout or to the fields below needs a new version and a migration.
 */
interface JournalRecord {
  readonly version: number
  readonly removed: readonly Id[]
  readonly entities: readonly Entity[]
  /** 32-bit rows: id, entity, face count, twice the group plus 1 for detail, and the four offsets of the source (0 for none). */
  readonly brushes: Uint8Array
  /** For each face, 32 bits: those of its numbers that are as in the base's face of that brush and index. Left out for none. */
  readonly unchanged?: Uint8Array
  /** The faces' other numbers, in the order of a slab. */
  readonly numbers: Uint8Array
  readonly sources: Uint8Array
  /** 32-bit indices into `names`. */
  readonly textures: Uint8Array
  readonly materials: Uint8Array
  readonly names: readonly string[]
  /** The drafts at the time of the record. Left out for none. */
  readonly drafts?: DraftSnapshot
}

const VERSION = 1
const ROW_SIZE = 8

const encoder = new Encoder()

const toBytes = (array: Float64Array | Uint32Array): Uint8Array => new Uint8Array(array.buffer, 0, array.byteLength)
/** A copy, since a decoded field need not be aligned. */
const copyToBuffer = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer

/** Scratch space, since a large record's parts follow each other faster than they are collected. */
let scratch = new Float64Array(0)

/** A move changes a fifth of a face's numbers, so only those that differ from the base are stored. */
function diffNumbers(brushes: readonly Brush[], base: BaseFile): { unchanged: Uint32Array; numbers: Float64Array } {
  const unchanged = new Uint32Array(countFaces(brushes))
  if (scratch.length < unchanged.length * FACE_SIZE) scratch = new Float64Array(unchanged.length * FACE_SIZE)
  let count = 0
  let index = 0
  for (const { id, slab, firstFace, faceCount } of brushes) {
    const old = base.brushes.get(id)
    for (let face = 0; face < faceCount; face++, index++) {
      const before = old && face < old.faceCount ? old.slab.numbers : null
      const from = ((old?.firstFace ?? 0) + face) * FACE_SIZE
      for (let number = 0; number < FACE_SIZE; number++) {
        const value = slab.numbers[(firstFace + face) * FACE_SIZE + number]!
        if (before && Object.is(before[from + number], value)) unchanged[index]! |= 1 << number
        else scratch[count++] = value
      }
    }
  }
  return { unchanged, numbers: scratch.subarray(0, count) }
}

export function encodeRecord(
  { brushes, entities, removed }: Patch,
  base: BaseFile,
  drafts?: DraftSnapshot,
): Uint8Array {
  const { unchanged, numbers } = diffNumbers(brushes, base)
  const rows = new Uint32Array(brushes.length * ROW_SIZE)
  const sources = new Uint32Array(unchanged.length * 2)
  const textures = new Uint32Array(unchanged.length)
  const materials = new Uint32Array(unchanged.length)
  const names = new Map<string, number>()
  const indexOf = (name: string): number => names.get(name) ?? names.set(name, names.size).size - 1
  let to = 0
  brushes.forEach(({ id, entity, slab, firstFace, faceCount, detail, group, source }, index) => {
    rows.set([id, entity, faceCount, group * 2 + Number(detail)], index * ROW_SIZE)
    if (source) rows.set([source.start, source.headEnd, source.tailStart, source.end], index * ROW_SIZE + 4)
    for (let face = firstFace; face < firstFace + faceCount; face++, to++) {
      sources[to * 2] = slab.sources[face * 2]!
      sources[to * 2 + 1] = slab.sources[face * 2 + 1]!
      textures[to] = indexOf(slab.textures[face]!)
      materials[to] = indexOf(slab.materials[face]!)
    }
  })
  const record: JournalRecord = {
    version: VERSION,
    removed,
    entities,
    brushes: toBytes(rows),
    sources: toBytes(sources),
    textures: toBytes(textures),
    materials: toBytes(materials),
    names: [...names.keys()],
    unchanged: toBytes(unchanged),
    numbers: toBytes(numbers),
    ...(drafts && { drafts }),
  }
  return encoder.encode(record)
}

/** A few milliseconds' work, and at most 4 MB. */
const FACES_PER_PART = 16_384
const ENTITIES_PER_PART = 2048

/** Cuts a patch into at least one part. Their encodings, one after the other, make one record. */
export function splitPatch({ brushes, entities, removed }: Patch): Patch[] {
  const parts: Patch[] = []
  let first = 0
  let faces = 0
  for (const [at, { faceCount }] of brushes.entries()) {
    if (faces >= FACES_PER_PART) {
      parts.push({ ...EMPTY_PATCH, brushes: brushes.slice(first, at) })
      first = at
      faces = 0
    }
    faces += faceCount
  }
  let at = 0
  for (; entities.length - at > ENTITIES_PER_PART; at += ENTITIES_PER_PART) {
    parts.push({ ...EMPTY_PATCH, entities: entities.slice(at, at + ENTITIES_PER_PART) })
  }
  return [...parts, { brushes: brushes.slice(first), entities: entities.slice(at), removed }]
}

function restoreNumbers(record: JournalRecord, brushes: readonly Brush[], base: BaseFile): void {
  const unchanged = record.unchanged && new Uint32Array(copyToBuffer(record.unchanged))
  const stored = new Float64Array(copyToBuffer(record.numbers))
  let next = 0
  for (const { id, slab, firstFace, faceCount } of brushes) {
    const old = base.brushes.get(id)
    for (let at = 0; at < faceCount * FACE_SIZE; at++) {
      const isOld = ((unchanged?.[firstFace + Math.floor(at / FACE_SIZE)] ?? 0) >> (at % FACE_SIZE)) & 1
      slab.numbers[firstFace * FACE_SIZE + at] = isOld
        ? old!.slab.numbers[old!.firstFace * FACE_SIZE + at]!
        : stored[next++]!
    }
  }
}

function decodePatch(record: JournalRecord, base: BaseFile): Patch {
  if (record.version !== VERSION) throw new Error('This work was stored by a newer Brushfire. Update to restore it.')
  const namesOf = (indices: Uint8Array): string[] =>
    Array.from(new Uint32Array(copyToBuffer(indices)), (index) => record.names[index]!)
  const slab: FaceSlab = {
    numbers: new Float64Array((record.textures.length / 4) * FACE_SIZE),
    sources: new Uint32Array(copyToBuffer(record.sources)),
    textures: namesOf(record.textures),
    materials: namesOf(record.materials),
  }
  const rows = new Uint32Array(copyToBuffer(record.brushes))
  const brushes: Brush[] = []
  for (let at = 0, firstFace = 0; at < rows.length; firstFace += rows[at + 2]!, at += ROW_SIZE) {
    const source: BlockSource | null = rows[at + 7]
      ? { start: rows[at + 4]!, headEnd: rows[at + 5]!, tailStart: rows[at + 6]!, end: rows[at + 7]! }
      : null
    brushes.push(
      createBrush(
        { id: rows[at]!, entity: rows[at + 1]!, detail: rows[at + 3]! % 2 === 1, group: rows[at + 3]! >>> 1, source },
        slab,
        firstFace,
        rows[at + 2]!,
      ),
    )
  }
  restoreNumbers(record, brushes, base)
  return { brushes, entities: record.entities, removed: record.removed }
}

/** Returns the drafts of the last record. Each of its parts holds them. */
export function readDraftSnapshot(records: readonly Uint8Array[]): DraftSnapshot | undefined {
  const [part] = decodeMulti(records.at(-1) ?? [])
  return (part as JournalRecord | undefined)?.drafts
}

const decodeRecord = (record: Uint8Array, base: BaseFile): Patch[] =>
  Array.from(decodeMulti(record), (part) => decodePatch(part as JournalRecord, base))

export const applyRecord = (doc: MapDocument, record: Uint8Array): MapDocument =>
  decodeRecord(record, doc.base).reduce(applyPatch, doc)

/** Everything that the records did to their base, as one step. */
export function replayRecords(base: MapDocument, records: readonly Uint8Array[]): Transaction {
  const patches = records.flatMap((record) => decodeRecord(record, base.base))
  const changed = new Set(patches.flatMap(getPatchedIds))
  return {
    ...createTransaction(base, 'Restore', createSnapshot(patches.reduce(applyPatch, base), changed), EMPTY_SELECTION),
    isReplay: true,
  }
}
