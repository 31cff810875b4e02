import type { BlockSource, Brush } from '../../document/brush.ts'
import { getBrushIds, getEntitiesInOrder, getWorldspawn } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { isKeptWhenEmpty } from '../../edit/delete.ts'
import type { MapAlignment, ThreeWayMatch } from './align.ts'
import { chooseTrivialMerge, writeBrace, writeLeadingTrivia, type SpanVersions } from './comments.ts'
import { formatMarker, type ConflictMarker, type MergeSide } from './markers.ts'
import { findGroupConflicts } from './merge-groups.ts'
import { mergeKeys, writeWithMarker, type MergedKey } from './merge-keys.ts'
import { isSameSpan, MergeOutput, type SourceSpan } from './output.ts'
import type { MergePlan, PlannedBrush } from './plan.ts'
import {
  getOtherSide,
  mapVersions,
  MERGE_SIDES,
  mergeOrder,
  type MergeVersion,
  type OptionalThreeWay,
  type ThreeWay,
} from './versions.ts'
import { writeFaces } from './write-faces.ts'

type BlockVersions = OptionalThreeWay<{ readonly source: BlockSource | null }>
type BlockBoundary = keyof BlockSource

/** Writes the merged file from the text of both sides, and records the source of each object. */
export function writeMerge({ docs, entities, brushes }: MapAlignment, plan: MergePlan, newConflict: () => string) {
  /** By the ids that reading the merged file assigns, which follow the order of the file. */
  const writtenEntities = new Map<Id, ThreeWayMatch<Entity>>()
  const writtenBrushes = new Map<Id, ThreeWayMatch<Brush>>()
  const expectedSize = Math.max(...MERGE_SIDES.map((side) => docs[side].base.bytes.length)) + 65_536
  const out = new MergeOutput(docs.ours.base.style.lineEnd, expectedSize)

  function writeEntity(entity: ThreeWayMatch<Entity>): void {
    const members = mapVersions((version) =>
      getBrushIds(docs[version], entity[version]?.id ?? -1).map((id) => brushes.byId[version][id]!),
    )
    const placed = mergeOrder(members).flatMap((brush) =>
      (plan.brushes.get(brush) ?? []).filter(({ owner }) => owner === entity).map((copy) => ({ brush, copy })),
    )
    const sides = MERGE_SIDES.filter((side) => entity[side])
    const conflict = plan.conflictingEntities.get(entity)
    // Each side may have taken some of its brushes, and so all of them.
    const isEmptied = sides.every((side) => members[side].length > 0 && !isKeptWhenEmpty(entity[side]!))
    if (!conflict && placed.length === 0 && (isEmptied || (entity.base && sides.length < 2))) return
    const isOursOld = isSameSpan(getSpan(entity, 'base', 'start', 'end'), getSpan(entity, 'ours', 'start', 'end'))
    const frame = isOursOld ? 'theirs' : 'ours'
    for (const side of conflict || sides.length === 1 ? sides : [null]) {
      const keys = side ? getOwnKeys(entity, side) : mergeKeys(docs, entity, newConflict, plan.forcedKeys.get(entity))
      if (!side && entity.ours === getWorldspawn(docs.ours)) keys.push(...findGroupConflicts(docs, newConflict))
      writtenEntities.set(writtenEntities.size + writtenBrushes.size, entity)
      writeBlockBrace(entity, side, 'start', 'headEnd')
      // A key that stood after some brushes stays after as many.
      const brushesBefore = ({ starts }: MergedKey): number => {
        const from = starts[frame] === undefined ? getOtherSide(frame) : frame
        const count = members[from].findIndex((brush) => brush[from]!.source!.start > starts[from]!)
        return count < 0 ? members[from].length : count
      }
      let next = 0
      const held = conflict ? placed.filter(({ copy }) => copy.side === side) : placed
      held.forEach(({ brush, copy }, index) => {
        while (next < keys.length && brushesBefore(keys[next]!) <= index) keys[next++]!.write(out)
        writeBrush(brush, copy)
      })
      for (const key of keys.slice(next)) key.write(out)
      writeTail(entity, side, conflict && side ? { ...conflict, side } : undefined)
    }
  }

  function getOwnKeys(entity: ThreeWayMatch<Entity>, side: MergeSide): MergedKey[] {
    const { bytes } = docs[side].base
    return entity[side]!.keys.map(({ key, source }) => {
      const piece = { bytes, start: source![0], end: source![1] }
      const conflict = plan.forcedKeys.get(entity)?.get(key.toLowerCase())
      return {
        starts: { [side]: piece.start },
        write: () => (conflict ? writeWithMarker(out, piece, { ...conflict, side }) : out.copy(piece)),
      }
    })
  }

  function writeBrush(brush: ThreeWayMatch<Brush>, { side, merged, faces, conflict }: PlannedBrush): void {
    writtenBrushes.set(writtenEntities.size + writtenBrushes.size, brush)
    writeBlockBrace(brush, merged ? null : side, 'start', 'headEnd')
    if (faces) writeFaces(out, docs, brush as ThreeWay<Brush>, faces, side)
    else out.copy(getSpan(brush, side, 'headEnd', 'tailStart')!)
    writeTail(brush, merged ? null : side, conflict && { ...conflict, side })
  }

  function getSpan(
    block: BlockVersions,
    version: MergeVersion,
    from: BlockBoundary,
    to: BlockBoundary,
  ): SourceSpan | undefined {
    const source = block[version]?.source
    return source ? { bytes: docs[version].base.bytes, start: source[from], end: source[to] } : undefined
  }

  /** Writes one side's head or tail or, without a side, both merged. */
  function writeBlockBrace(block: BlockVersions, side: MergeSide | null, from: BlockBoundary, to: BlockBoundary): void {
    if (side) out.copy(getSpan(block, side, from, to)!)
    else writeBrace(out, mapVersions((version) => getSpan(block, version, from, to)) as SpanVersions)
  }

  function writeTail(block: BlockVersions, side: MergeSide | null, mark: ConflictMarker | undefined): void {
    if (mark && side) return writeWithMarker(out, getSpan(block, side, 'tailStart', 'end')!, mark)
    if (mark) out.writeLine(formatMarker(mark))
    writeBlockBrace(block, side, 'tailStart', 'end')
  }

  const files = mapVersions((version) => docs[version].base)
  writeLeadingTrivia(
    out,
    mapVersions((version) => ({ bytes: files[version].bytes, start: 0, end: files[version].headEnd })),
  )
  out.endHead()
  const order = mergeOrder(
    mapVersions((version) => getEntitiesInOrder(docs[version]).map(({ id }) => entities.byId[version][id]!)),
  )
  for (const entity of order) writeEntity(entity)
  const tails = mapVersions((version) => {
    const { bytes, headEnd, tailStart } = files[version]
    return { bytes, start: Math.max(headEnd, tailStart), end: bytes.length }
  })
  const plain = chooseTrivialMerge(tails)
  if (plain) out.copy(plain)
  else {
    out.breakLine()
    writeLeadingTrivia(out, tails)
  }
  return { bytes: out.finish(), entities: writtenEntities, brushes: writtenBrushes }
}
