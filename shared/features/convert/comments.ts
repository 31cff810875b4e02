import { getTextCodec } from '../../base/text-codec.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import { getFormatComments, isOtherGame, type MapFormat } from '../../formats/map/map-format.ts'

/** It has a character for every byte, so text that passes through it is not changed. */
const rawCodec = getTextCodec('windows-1252')

const SLASH = 0x2f
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf)?/
/** Editors write these, and they say nothing that the map does not. */
const GENERATED_COMMENT = /^\/\/ *(?:(?:entity|brush) \d+\s*$|brushfire: )/im

/** The text before the map's first entity, with those lines brought up to date. Nightfire's tools have none. */
export function convertHead({ base }: MapDocument, from: MapFormat, to: MapFormat): Uint8Array {
  const head = base.bytes.subarray(0, base.headEnd)
  if (from.dialect === to.dialect && from.game === to.game) return head
  const text = rawCodec.decode(head)
  const lines = getFormatComments(to)
  const ownGame = isOtherGame(from, to) ? undefined : /\/\/ Game:.*/.exec(text)?.[0]
  if (ownGame && lines.length > 0) lines[0] = ownGame
  const rest = text.replaceAll(/\/\/ (?:Game|Format):.*\r?\n?/g, '')
  return rawCodec.encode(rest.replace(BYTE_ORDER_MARK, (mark) => mark + [...lines, ''].join(base.style.lineEnd)))
}

/** The mapper's own `//` comments in a range of the file. */
export function countComments(bytes: Uint8Array, start: number, end: number): number {
  const part = bytes.subarray(start, end)
  let count = 0
  for (let offset = part.indexOf(SLASH); offset >= 0; offset = part.indexOf(SLASH, offset + 1)) {
    if (part[offset + 1] !== SLASH || part[offset - 1]! > 0x20) continue
    if (!GENERATED_COMMENT.test(rawCodec.decode(part.subarray(offset, offset + 40)).split(/[\r\n]/)[0]!)) count++
  }
  return count
}

/** The comments that go with those lines of an entity that it has lost. `converted` is missing if it has gone. */
export function countLostComments(bytes: Uint8Array, { keys, source }: Entity, converted: Entity | undefined): number {
  const kept = new Set(converted?.keys.map((line) => line.source))
  const ranges = keys.flatMap((line) => (line.source && !kept.has(line.source) ? [line.source] : []))
  if (source && !converted) ranges.push([source.start, source.headEnd], [source.tailStart, source.end])
  return ranges.reduce((count, [start, end]) => count + countComments(bytes, start, end), 0)
}
