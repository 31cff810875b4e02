import { getTextCodec } from '../../base/text-codec.ts'
import type { Brush } from '../../document/brush.ts'
import type { FileStyle } from '../../document/document.ts'
import { CR, LF } from './scanner.ts'

/** Learns the style from the start of the file and from its first brush. */
export function detectStyle(bytes: Uint8Array, firstBrush: Brush | undefined): FileStyle {
  const sample = (start: number): string => getTextCodec('windows-1252').decode(bytes.subarray(start, start + 4096))
  const brush = firstBrush?.source ? sample(firstBrush.source.start) : ''
  const lineFeed = bytes.indexOf(LF)
  const keyIndent = /^([ \t]*)"/m.exec(sample(0))?.[1] ?? ''
  return {
    lineEnd: lineFeed < 0 && bytes.includes(CR) ? '\r' : bytes[lineFeed - 1] === CR ? '\r\n' : '\n',
    keyIndent,
    brushIndent: /^([ \t]*)\{/m.exec(brush)?.[1] ?? keyIndent,
    faceIndent: /^([ \t]*)\(/m.exec(brush)?.[1] ?? keyIndent,
    sixDecimalPoints:
      /^[ \t]*\((?:\s+-?\d+\.\d{6}){3}\s+\)/.test(/^[ \t]*\(.*/m.exec(brush)?.[0] ?? '') &&
      /\( [^)]*\.0{6} /.test(brush),
  }
}
