import { defineTask, mapTask, type Task } from '../base/task.ts'
import { createSlab, FACE_SIZE, packFace, unpackFace, type Face, type FaceSlab } from './face-slab.ts'
import { DEFAULT_LAYER, type GroupId } from './group.ts'
import type { Id } from './id-table.ts'

/**
 * Where a pair of braces stands in the file that was opened. The head, from `start`, holds the comments before the
 * object and its opening line; the tail, up to `end`, holds its closing line and the comments before that.
 */
export interface BlockSource {
  readonly start: number
  readonly headEnd: number
  readonly tailStart: number
  readonly end: number
}

export interface Brush {
  readonly id: Id
  /** Within its entity, a brush stands in order of id. */
  readonly entity: Id
  readonly slab: FaceSlab
  readonly firstFace: number
  readonly faceCount: number
  /** Nightfire's `"BRUSHFLAGS" "DETAIL"`. */
  readonly detail: boolean
  /** What its membership comment says, in a Nightfire map. To learn where any brush is, ask `getGroupId`. */
  readonly group: GroupId
  readonly source: BlockSource | null
}

/** A brush with its faces unpacked, to be changed and packed again. */
export interface BrushDraft extends Pick<Brush, 'id' | 'entity' | 'detail' | 'source'> {
  readonly group?: GroupId
  readonly faces: readonly Face[]
}

/** Every brush is made here, so that all have one shape in memory. */
export function createBrush(
  { id, entity, detail, group = DEFAULT_LAYER, source }: Omit<BrushDraft, 'faces'>,
  slab: FaceSlab,
  firstFace: number,
  faceCount: number,
): Brush {
  return { id, entity, slab, firstFace, faceCount, detail, group, source }
}

export const getFace = (brush: Brush, face: number): Face => unpackFace(brush.slab, brush.firstFace + face)

export const getTextureName = ({ slab, firstFace }: Brush, face: number): string => slab.textures[firstFace + face]!

export function getFaces(brush: Brush): Face[] {
  const faces: Face[] = []
  for (let face = 0; face < brush.faceCount; face++) faces.push(getFace(brush, face))
  return faces
}

export const countFaces = (brushes: readonly Brush[]): number =>
  brushes.reduce((count, brush) => count + brush.faceCount, 0)

/** Packs the drafts into one new slab. */
export const packBrushes = defineTask(function* (drafts: readonly BrushDraft[]): Task<Brush[]> {
  const slab = createSlab(drafts.reduce((count, draft) => count + draft.faces.length, 0))
  return yield* mapTask(drafts, (draft) => {
    const first = slab.textures.length
    draft.faces.forEach((face, index) => packFace(slab, first + index, face))
    return createBrush(draft, slab, first, draft.faces.length)
  })
})

/** Copies the brushes into one new slab, which the caller may change until a document holds it. */
export function copyBrushes(brushes: readonly Brush[]): { slab: FaceSlab; copies: Brush[] } {
  const count = countFaces(brushes)
  const slab: FaceSlab = { ...createSlab(count), textures: Array<string>(count), materials: Array<string>(count) }
  const copies: Brush[] = []
  let end = 0
  let runStart = 0
  brushes.forEach((brush, index) => {
    copies.push(createBrush(brush, slab, end, brush.faceCount))
    end += brush.faceCount
    // Brushes that were read together lie together, and are copied in one piece.
    const next = brushes[index + 1]
    const sourceEnd = brush.firstFace + brush.faceCount
    if (next?.slab === brush.slab && next.firstFace === sourceEnd) return
    copyFaces(brush.slab, sourceEnd - (end - runStart), sourceEnd, slab, runStart)
    runStart = end
  })
  return { slab, copies }
}

function copyFaces(from: FaceSlab, start: number, end: number, to: FaceSlab, first: number): void {
  to.numbers.set(from.numbers.subarray(start * FACE_SIZE, end * FACE_SIZE), first * FACE_SIZE)
  to.sources.set(from.sources.subarray(start * 2, end * 2), first * 2)
  for (let face = start; face < end; face++) {
    to.textures[first + face - start] = from.textures[face]!
    to.materials[first + face - start] = from.materials[face]!
  }
}

/** The brushes with each face passed through `change`. Brushes in which it changed nothing are left out. */
export const changeFaces = defineTask(function* (
  brushes: readonly Brush[],
  change: (face: Face, brush: Brush, index: number) => Face,
): Task<Brush[]> {
  const { slab, copies } = copyBrushes(brushes)
  const isChanged = yield* mapTask(copies, (copy, brushIndex) => {
    const brush = brushes[brushIndex]!
    for (let index = 0; index < brush.faceCount; index++) {
      packFace(slab, copy.firstFace + index, change(getFace(brush, index), brush, index))
    }
    return !haveSameFaces(brush, copy)
  })
  return copies.filter((_, brushIndex) => isChanged[brushIndex])
})

/** Compares brushes of equal `faceCount`. -0 equals 0, and NaN equals NaN. `isIgnored` takes a number's index in its face. */
export function haveSameFaces(a: Brush, b: Brush, isIgnored?: (field: number) => boolean): boolean {
  for (let face = 0; face < a.faceCount; face++) {
    if (a.slab.textures[a.firstFace + face] !== b.slab.textures[b.firstFace + face]) return false
    if (a.slab.materials[a.firstFace + face] !== b.slab.materials[b.firstFace + face]) return false
  }
  for (let number = 0; number < a.faceCount * FACE_SIZE; number++) {
    const before = a.slab.numbers[a.firstFace * FACE_SIZE + number]
    const after = b.slab.numbers[b.firstFace * FACE_SIZE + number]
    if (before !== after && !Object.is(before, after) && !isIgnored?.(number % FACE_SIZE)) return false
  }
  return true
}
