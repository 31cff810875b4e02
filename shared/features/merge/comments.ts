// The text around an object's own tokens: comments, blank lines, `$include` and `BRUSHFLAGS` lines. It merges by lines.
import { Scanner } from '../../formats/map/scanner.ts'
import { decodeSpan, isSameSpan, RAW_CODEC, type MergeOutput, type SourceSpan } from './output.ts'
import { chooseSide, mapVersions, mergeOrder, type OptionalThreeWay, type ThreeWay, chooseValue } from './versions.ts'

/** What editors write and renumber on every save. */
const NUMBERING = /^\/\/\s*(?:brush|entity|primitive)\s*#?\d+$/i

/** These count only right under an opening brace. */
const GROUP_COMMENT = /^\s*\/\/ brushfire: /

/** Both sides have a piece. The base has none if both added it. */
export type SpanVersions = OptionalThreeWay<SourceSpan> & Readonly<Record<'ours' | 'theirs', SourceSpan>>

const splitLines = (text: string): string[] => text.match(/[^\r\n]*(?:\r*\n|\r)|[^\r\n]+/g) ?? []

function getLineIdentity(line: string): string {
  const text = line.trim()
  if (NUMBERING.test(text)) return '#'
  return /^"?BRUSHFLAGS/.test(text) ? `BRUSHFLAGS ${/DETAIL/i.test(text)}` : text
}

function indexByIdentity(lines: readonly string[]): Map<string, string> {
  const counts = new Map<string, number>()
  return new Map(
    lines.map((line) => {
      const identity = getLineIdentity(line)
      counts.set(identity, (counts.get(identity) ?? 0) + 1)
      return [`${counts.get(identity)} ${identity}`, line]
    }),
  )
}

/** Keeps the lines that either side added, and drops those that either removed. */
function mergeLines(lines: ThreeWay<readonly string[]>, lineEnd: string, goesFirst = /$^/): string {
  const found = mapVersions((version) => indexByIdentity(lines[version]))
  const kept = mergeOrder(mapVersions((version) => [...found[version].keys()])).flatMap((identity) => {
    const line = mapVersions((version) => found[version].get(identity))
    if (line.base !== undefined && (line.ours === undefined || line.theirs === undefined)) return []
    return chooseValue(line)!
  })
  kept.sort((a, b) => Number(goesFirst.test(b)) - Number(goesFirst.test(a)))
  return kept.map((line, at) => (at === kept.length - 1 || /[\r\n]$/.test(line) ? line : line + lineEnd)).join('')
}

const decodeSpans = (pieces: SpanVersions): ThreeWay<string> =>
  mapVersions((version) => (pieces[version] ? decodeSpan(pieces[version]) : ''))

/** The piece to copy, if at most one side changed it. */
export const chooseTrivialMerge = ({ base, ours, theirs }: SpanVersions): SourceSpan | null =>
  isSameSpan(base, theirs) ? ours : isSameSpan(base, ours) ? theirs : isSameSpan(ours, theirs) ? ours : null

/** Writes whole lines, and then the indent of the token that follows them. */
export function writeLeadingTrivia(out: MergeOutput, pieces: SpanVersions): void {
  const plain = chooseTrivialMerge(pieces)
  if (plain) return out.append(plain)
  const texts = decodeSpans(pieces)
  const indents = mapVersions((version) => /(?<![^\r\n])(?:\xef\xbb\xbf)?[ \t]*$/.exec(texts[version])?.[0] ?? '')
  const lines = mapVersions((version) =>
    splitLines(texts[version].slice(0, texts[version].length - indents[version].length)),
  )
  const merged = mergeLines(lines, out.lineEnd)
  out.writeText(merged + (/[^\r\n]$/.test(merged) ? out.lineEnd : '') + chooseValue(indents))
}

/** Writes the rest of a token's line, and any lines after it. Of two new comments there, theirs takes the next line. */
function writeTrailingTrivia(out: MergeOutput, pieces: SpanVersions): void {
  const plain = chooseTrivialMerge(pieces)
  if (plain) return out.append(plain)
  const texts = decodeSpans(pieces)
  const lines = mapVersions((version) => splitLines(texts[version]))
  const rests = mapVersions((version) => lines[version].shift() ?? '')
  const taken = chooseSide(mapVersions((version) => getLineIdentity(rests[version]).replace(/^#$/, '')))
  const side =
    taken === 'theirs' || (taken === null && !rests.ours.trim()) || (taken === 'either' && rests.ours === rests.base)
      ? 'theirs'
      : 'ours'
  if (taken === null && side === 'ours' && rests.theirs.trim()) lines.theirs.unshift(rests.theirs)
  const more = mergeLines(lines, out.lineEnd, GROUP_COMMENT)
  out.writeText(rests[side] + (more && !/[\r\n]$/.test(rests[side]) ? out.lineEnd : '') + more)
}

/** A piece in three parts: the comments before its tokens, the tokens, and what follows them. */
export interface SpanParts {
  readonly lead: SourceSpan
  readonly body: SourceSpan
  readonly trail: SourceSpan
}

const scanners = new WeakMap<Uint8Array, Scanner>()

/** `skipBody` takes the scanner past the piece's tokens. */
export function splitSpan(piece: SourceSpan, skipBody: (scanner: Scanner) => void): SpanParts {
  const { bytes, start, end } = piece
  const scanner = scanners.getOrInsertComputed(bytes, () => new Scanner(bytes, RAW_CODEC))
  scanner.offset = start
  scanner.peekPastComments()
  const from = scanner.offset
  skipBody(scanner)
  const to = scanner.offset
  return { lead: { bytes, start, end: from }, body: { bytes, start: from, end: to }, trail: { bytes, start: to, end } }
}

/** Writes the merged comments around whatever `writeBody` makes of the two sides' tokens. */
export function writeWithTrivia<Parts extends SpanParts>(
  out: MergeOutput,
  pieces: SpanVersions,
  splitUp: (piece: SourceSpan) => Parts,
  writeBody: (ours: Parts, theirs: Parts) => void,
): void {
  const ours = splitUp(pieces.ours)
  const theirs = splitUp(pieces.theirs)
  const agree = isSameSpan(ours.lead, theirs.lead) && isSameSpan(ours.trail, theirs.trail)
  const base = agree ? ours : pieces.base && splitUp(pieces.base)
  out.begin(pieces.ours)
  // A comment must not land in the middle of a line that it would cut short.
  if (!agree) out.breakLine()
  writeLeadingTrivia(out, { base: base?.lead, ours: ours.lead, theirs: theirs.lead })
  writeBody(ours, theirs)
  writeTrailingTrivia(out, { base: base?.trail, ours: ours.trail, theirs: theirs.trail })
  if (!agree) out.breakLine()
}

const splitBrace = (piece: SourceSpan): SpanParts => splitSpan(piece, (scanner) => scanner.offset++)

/** Writes the head or the tail of a brush or an entity. */
export function writeBrace(out: MergeOutput, pieces: SpanVersions): void {
  const plain = chooseTrivialMerge(pieces)
  if (plain) out.copy(plain)
  else writeWithTrivia(out, pieces, splitBrace, ({ body }) => out.append(body))
}

/** The comments and `$include` lines in a stretch of text, other than numbering. */
const extractComments = (piece: SourceSpan): string[] =>
  (decodeSpan(piece).match(/(?<=^|[\s{}])(?:\/\/|[;#]|\$include).*/gm) ?? [])
    .map((text) => text.trim())
    .filter((text) => !NUMBERING.test(text))

/** Whether a side wrote a comment into an object, which deleting the object would lose. */
export function hasNewComment(base: SourceSpan, side: SourceSpan): boolean {
  if (isSameSpan(base, side)) return false
  const known = new Set(extractComments(base))
  return extractComments(side).some((remark) => !known.has(remark))
}
