import type { MapDocument } from '../../document/document.ts'
import { getClassname, type Entity, type KeyLine } from '../../document/entity.ts'
import { groupLinesByKey, normalizeKeyLines } from '../diff/compare-keys.ts'
import { chooseTrivialMerge, splitSpan, writeWithTrivia, type SpanParts } from './comments.ts'
import { formatMarker, type ConflictMarker, type MergeSide, type PlannedConflict } from './markers.ts'
import { decodeSpan, isSameSpan, type MergeOutput, type SourceSpan } from './output.ts'
import {
  chooseSide,
  mapVersions,
  mergeOrder,
  type MergeVersion,
  type OptionalThreeWay,
  type ThreeWay,
} from './versions.ts'

/** A line of the merged entity. */
export interface MergedKey {
  /** Where it stands in the files that have it. */
  readonly starts: Partial<Record<MergeSide, number | undefined>>
  readonly write: (out: MergeOutput) => void
}

const splitKey = (piece: SourceSpan): SpanParts =>
  splitSpan(piece, (scanner) => {
    scanner.readKeyToken('key')
    scanner.peek()
    scanner.readKeyToken('value')
  })

/** Text from a map, made fit for a comment in any encoding. */
export const sanitizeCommentText = (text: string): string => text.replaceAll(/[^ -~]/g, '?').slice(0, 40)

/** `newConflict` gives an id. Both versions of a key in conflict are written, ours last, so that ours counts. */
export function mergeKeys(
  docs: ThreeWay<MapDocument>,
  entity: OptionalThreeWay<Entity>,
  newConflict: () => string,
  forcedKeys?: ReadonlyMap<string, PlannedConflict>,
): MergedKey[] {
  const lines = mapVersions((version) => groupLinesByKey(entity[version]))
  const getSpan = (version: MergeVersion, line: KeyLine | undefined): SourceSpan | undefined =>
    line && { bytes: docs[version].base.bytes, start: line.source![0], end: line.source![1] }
  const names = mapVersions((version) =>
    (entity[version]?.keys ?? []).map((line) => {
      const key = line.key.toLowerCase()
      return `${lines[version].get(key)!.indexOf(line)} ${key}`
    }),
  )
  return mergeOrder(names).flatMap((name): MergedKey[] => {
    const index = Number.parseInt(name)
    const key = name.slice(name.indexOf(' ') + 1)
    const all = mapVersions((version) => lines[version].get(key))
    const taken = chooseSide(mapVersions((version) => normalizeKeyLines(key, all[version])))
    const { base, ours, theirs } = mapVersions((version) => getSpan(version, all[version]?.[index]))
    const forced = taken === 'either' ? undefined : forcedKeys?.get(key)
    if (taken === null || forced) {
      if (index > 0) return []
      const conflict = forced ?? describeKeyConflict(all, newConflict(), getClassname(entity.ours!))
      return (['theirs', 'ours'] as const).flatMap((side) =>
        (all[side] ?? []).map((line) => ({
          starts: { [side]: line.source![0] },
          write: (out) => writeWithMarker(out, getSpan(side, line)!, { ...conflict, side }),
        })),
      )
    }
    const side = taken === 'either' ? 'ours' : taken
    const piece = side === 'ours' ? ours : theirs
    if (!piece) return []
    const write = (out: MergeOutput): void => {
      const plain = ours && theirs ? chooseTrivialMerge({ base, ours, theirs }) : piece
      // Lines of a repeated key may have shifted, so that the unchanged text is not the one to take.
      if (plain && (taken === 'either' || plain === piece)) return out.copy(plain)
      writeWithTrivia(out, { base, ours: ours!, theirs: theirs! }, splitKey, (a, b) => {
        const isRespelt = taken === 'either' && base && isSameSpan(splitKey(base).body, a.body)
        out.append((isRespelt || side === 'theirs' ? b : a).body)
      })
    }
    return [{ starts: { ours: ours?.start, theirs: theirs?.start }, write }]
  })
}

function describeKeyConflict(all: OptionalThreeWay<KeyLine[]>, conflict: string, className: string): PlannedConflict {
  const what = `"${sanitizeCommentText((all.ours ?? all.theirs)![0]!.key)}" of this ${sanitizeCommentText(className) || 'entity'}`
  const alone = !all.ours || !all.theirs
  const valueIn = (side: MergeSide): string => `"${sanitizeCommentText(all[side]!.at(-1)!.value)}"`
  const message = alone
    ? `${all.ours ? 'They' : 'We'} removed ${what}, and ${all.ours ? 'we' : 'they'} set it to ${valueIn(all.ours ? 'ours' : 'theirs')}.`
    : `We set ${what} to ${valueIn('ours')}, and they to ${valueIn('theirs')}.`
  return { conflict, isOneSided: alone, message }
}

/** Resolving drops the text up to the mark, so that goes first. Only `$include` lines are put back, and so precede it. */
export function writeWithMarker(out: MergeOutput, piece: SourceSpan, mark: ConflictMarker): void {
  const { lead } = splitSpan(piece, () => {})
  const start = /^[ \t]*\$include/m.test(decodeSpan(lead)) ? lead.end : piece.start
  out.copy({ ...piece, end: start })
  out.writeLine(formatMarker(mark))
  out.append({ ...piece, start })
}
