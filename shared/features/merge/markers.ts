// A merge marks each version in a conflict with a comment line, which compilers skip and the editor keeps: before a
// key line, or before the closing brace of a brush or an entity.
import { getTextCodec } from '../../base/text-codec.ts'
import { toPrintable } from '../../base/text-format.ts'
import type { BaseFile } from '../../document/document.ts'
import type { Group } from '../../document/group.ts'

export type MergeSide = 'ours' | 'theirs'

export interface ConflictMarker {
  /** The same on all marks of one conflict. */
  readonly conflict: string
  readonly side: MergeSide
  /** The other side deleted this, and so has no version. */
  readonly isOneSided: boolean
  readonly message: string
}

/** What all marks of one conflict have in common. */
export type PlannedConflict = Omit<ConflictMarker, 'side'>

const MARKER_PREFIX = '// merge conflict '
const MARKER_PATTERN = new RegExp(`^[ \\t]*${MARKER_PREFIX}(\\w+), (only )?(ours|theirs): (.*)\\r*\\n?`, 'm')

export const formatMarker = ({ conflict, side, isOneSided, message }: ConflictMarker): string =>
  `${MARKER_PREFIX}${conflict}, ${isOneSided ? 'only ' : ''}${side}: ${message}`

/** A marked key of worldspawn that holds one side's version of a layer or group, since those are only comments. */
export const GROUP_KEY = '_merge_group'

export const formatGroupValue = ({ id, parent, name }: Group): string => `${id} ${parent} ${name}`

export function withGroupValue(group: Group, value: string): Group {
  const [, id, parent, name] = /^(\d{1,9}) (\d{1,9}) (.*)$/.exec(value) ?? []
  return Number(id) === group.id ? { ...group, parent: Number(parent), name: name! } : group
}

/** One character for each byte, so that a place in the text is a place in the file. */
const { decode } = getTextCodec('windows-1252')

/** The first mark in a stretch of the file, and where its line ends. */
export function readMarker(
  { bytes }: BaseFile,
  start: number,
  end: number,
): (ConflictMarker & { readonly end: number }) | null {
  if (end - start < MARKER_PREFIX.length) return null
  const found = MARKER_PATTERN.exec(decode(bytes.subarray(start, end)))
  if (!found) return null
  const [line, conflict, only, side, message] = found
  return {
    conflict: conflict!,
    side: side as MergeSide,
    isOneSided: only !== undefined,
    message: toPrintable(message!.trim()),
    end: start + found.index + line.length,
  }
}
