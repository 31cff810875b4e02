import type { Vec3 } from '../../geometry/vec3.ts'

const LEAK = /=== LEAK\b|\breached occupant\b|^\W*leak file written|^\*+ leaked\b/i
const ERROR = /^[\s*>]*(?:(?:fatal )?error(?:[:\s]|$)|there was a problem compiling)/i
/** Quake's tools print this, and the cause on the next line. */
const ERROR_BANNER = /^\s*\*+ error \*+\s*$/i
const WARNING = /^[\s*]*warning\b/i

/** What a line of a compiler's output is. `previous` is the last line before it that was not empty. */
export function classifyLogLine(text: string, previous = ''): LogLine['kind'] {
  if (LEAK.test(text) || (/=== LEAK\b/.test(previous) && text.startsWith('Entity '))) return 'leak'
  if (ERROR.test(text) || (ERROR_BANNER.test(previous) && text.trim() !== '')) return 'error'
  return WARNING.test(text) ? 'warning' : 'output'
}

export const isProblem = ({ kind }: LogLine): boolean => kind === 'warning' || kind === 'error' || kind === 'leak'

/** At most `limit` lines: the newest, and before them the earliest problems, which a flood must not push out. */
export function trimLog(lines: readonly LogLine[], limit: number): readonly LogLine[] {
  if (lines.length <= limit) return lines
  const cut = lines.length - Math.floor(limit / 2)
  const { error = [], leak = [], warning = [] } = Object.groupBy(lines.slice(0, cut), ({ kind }) => kind)
  const kept = new Set([...leak, ...error, ...warning].slice(0, limit / 4))
  const gap: LogLine = { kind: 'note', text: 'Some output is left out here, because there is so much.' }
  return [...lines.slice(0, cut).filter((line) => kept.has(line)), gap, ...lines.slice(cut)]
}

/** A place in the compiled copy, as a compiler names it. */
export type LogLocation =
  | { readonly kind: 'brush'; readonly entity: number; readonly brush: number }
  | { readonly kind: 'line'; readonly line: number }
  | { readonly kind: 'point'; readonly point: Vec3 }

const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`
const POINT = new RegExp(String.raw`(?:@|\bat|\bnear) *\( *${NUMBER}[, ]+${NUMBER}[, ]+${NUMBER} *\)`, 'i')

export function parseLogLocation({ kind, text }: LogLine): LogLocation | null {
  if (kind === 'command' || kind === 'note') return null
  const brush = /\bentity (\d+),? brush (\d+)/i.exec(text)
  if (brush) return { kind: 'brush', entity: +brush[1]!, brush: +brush[2]! }
  const line = /\bline:? (\d+)/i.exec(text)
  if (line) return { kind: 'line', line: +line[1]! }
  const point = POINT.exec(text)
  return point && { kind: 'point', point: [+point[1]!, +point[2]!, +point[3]!] }
}

export interface LogLine {
  /** `command` and `note` are the editor's own words. */
  readonly kind: 'output' | 'command' | 'note' | 'warning' | 'error' | 'leak'
  readonly text: string
}
