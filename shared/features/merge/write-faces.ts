import { formatNumber } from '../../base/numbers.ts'
import type { Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { createSlab, EXTRAS, FACE_SIZE, S_AXIS, S_SHIFT, T_AXIS, T_SCALE, T_SHIFT } from '../../document/face-slab.ts'
import { FaceReader, MATERIAL_FIELD, TEXTURE_FIELD } from '../../formats/map/read-face.ts'
import { SPACE, type Scanner } from '../../formats/map/scanner.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import {
  ALIGNMENT_BIT,
  computeLockShift,
  FLAGS_BIT,
  LIGHTMAP_BIT,
  MATERIAL_BIT,
  PLANE_BIT,
  TEXTURE_BIT,
} from '../diff/compare-brushes.ts'
import { chooseTrivialMerge, splitSpan, writeWithTrivia, type SpanParts } from './comments.ts'
import type { MergeSide } from './markers.ts'
import type { MergedFace } from './merge-faces.ts'
import { isSameSpan, type MergeOutput, type SourceSpan } from './output.ts'
import { getOtherSide, type MergeVersion, type ThreeWay, mapVersions } from './versions.ts'

/** In the order of a face line. */
const PARTS = [PLANE_BIT, TEXTURE_BIT, ALIGNMENT_BIT, FLAGS_BIT, MATERIAL_BIT, LIGHTMAP_BIT]

interface FaceText extends SpanParts {
  /** Where each part starts, and where the last one ends. */
  readonly cuts: readonly number[]
  /** The start and the end of both shifts. */
  readonly shifts: readonly number[]
}

const slab = createSlab(1)
const starts = new Uint32Array(MATERIAL_FIELD + 1)
const ends = new Uint32Array(MATERIAL_FIELD + 1)
const readers = new WeakMap<Scanner, FaceReader>()

const createFieldReader = (scanner: Scanner): FaceReader =>
  new FaceReader(scanner, (field, start, end) => {
    starts[field] = start
    ends[field] = end
  })

function readFields(scanner: Scanner): void {
  const reader = readers.getOrInsertComputed(scanner, createFieldReader)
  ends[MATERIAL_FIELD] = 0
  reader.read(slab, 0)
  while (scanner.bytes[scanner.offset - 1]! <= SPACE) scanner.offset--
}

function splitFace(piece: SourceSpan): FaceText {
  const { lead, body, trail } = splitSpan(piece, readFields)
  const extras = ends[MATERIAL_FIELD] ? [ends[EXTRAS]!, ends[MATERIAL_FIELD]!] : [body.end, body.end]
  const cuts = [body.start, starts[TEXTURE_FIELD]!, ends[TEXTURE_FIELD]!, ends[T_SCALE]!, ...extras, body.end]
  return { lead, body, trail, cuts, shifts: [starts[S_SHIFT]!, ends[S_SHIFT]!, starts[T_SHIFT]!, ends[T_SHIFT]!] }
}

/** Writes a brush's faces from the text of both sides. Where they clash, `winner` has its way. */
export function writeFaces(
  out: MergeOutput,
  docs: ThreeWay<MapDocument>,
  brushes: ThreeWay<Brush>,
  faces: readonly MergedFace[],
  winner: MergeSide,
): void {
  for (const face of faces) {
    const getSpan = (version: MergeVersion): SourceSpan | undefined => {
      const { sources } = brushes[version].slab
      const at = (brushes[version].firstFace + face[version]) * 2
      return face[version] < 0
        ? undefined
        : { bytes: docs[version].base.bytes, start: sources[at]!, end: sources[at + 1]! }
    }
    const { base, ours, theirs } = mapVersions(getSpan)
    const plain =
      !ours || !theirs ? (ours ?? theirs) : face.lockOffset ? null : chooseTrivialMerge({ base, ours, theirs })
    if (plain) {
      out.copy(plain)
      continue
    }
    writeWithTrivia(out, { base, ours: ours!, theirs: theirs! }, splitFace, (a, b) => {
      const texts = { ours: a, theirs: b }
      const loser = getOtherSide(winner)
      const taken = face.changedParts[loser] & ~face.changedParts[winner]
      const isRespelt = (): boolean => !!base && isSameSpan(splitFace(base).body, texts[winner].body)
      const isLosers = !face.changedParts[winner] && (taken !== 0 || isRespelt())
      if (!face.lockOffset && (isLosers || !taken)) return out.append(texts[isLosers ? loser : winner].body)
      PARTS.forEach((part, at) => {
        const side = taken & part ? loser : winner
        const { body, cuts, shifts } = texts[side]
        const piece = { bytes: body.bytes, start: cuts[at]!, end: cuts[at + 1]! }
        // An empty name needed no blank after it.
        if (part === ALIGNMENT_BIT && body.bytes[piece.start]! > SPACE) out.writeText(' ')
        if (part === TEXTURE_BIT && piece.start === piece.end) out.writeText('""')
        if (part === ALIGNMENT_BIT && face.lockOffset)
          writeLockedShifts(out, piece, shifts, brushes[side], face[side], face.lockOffset)
        else out.append(piece)
      })
    })
  }
}

function writeLockedShifts(
  out: MergeOutput,
  piece: SourceSpan,
  shifts: readonly number[],
  brush: Brush,
  face: number,
  offset: Vec3,
): void {
  const { numbers } = brush.slab
  const at = (brush.firstFace + face) * FACE_SIZE
  let start = piece.start
  for (const [which, axis] of [S_AXIS, T_AXIS].entries()) {
    const slide = computeLockShift(numbers, at, axis, offset)
    if (Math.abs(slide) < 1e-4) continue
    out.append({ ...piece, start, end: shifts[which * 2]! })
    out.writeText(formatNumber(roundFloatError(numbers[at + axis + 3]! + slide)))
    start = shifts[which * 2 + 1]!
  }
  out.append({ ...piece, start })
}
