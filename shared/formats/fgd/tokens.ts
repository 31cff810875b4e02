import type { FgdLocation, FgdWarning } from '../../games/entity-class.ts'

export interface FgdToken {
  /** A `section` is a word after `@`. A `mark` is one character of punctuation. */
  readonly kind: 'word' | 'string' | 'section' | 'mark' | 'end'
  readonly text: string
  readonly line: number
}

/** Ends the reading of one key or class. */
export class FgdSyntaxError extends Error {}

const MAX_WARNINGS = 100
const MAX_ESCAPES = 256

const PUNCTUATION = '()[]{}:=,+'
const WORD = /(?:[^\s"@()[\]{}:=,/]|\/(?![/*])){0,1024}/y
/** Text that was pasted or joined has hard spaces and byte-order marks within. */
const UNICODE_WHITESPACE = /\s/
/** What may follow a string. To Gearcraft a backslash is no escape, so it is one only if something else follows. */
const AFTER_STRING = /[ \t]*(?:[\n:=[\]+]|\/\/|$)/y

/** A cursor over the tokens of one file, which also collects the file's warnings. */
export class FgdTokenizer {
  readonly warnings: FgdWarning[] = []
  readonly #file: string
  readonly #tokens: FgdToken[] = []
  #index = 0

  constructor(file: string, source: string) {
    this.#file = file
    const text = source.replaceAll(/\r\n?/g, '\n')
    let line = 1
    for (let at = 0; at < text.length;) {
      const first = text[at]!
      if (first <= ' ' || (first > '~' && UNICODE_WHITESPACE.test(first))) {
        if (first === '\n') line++
        at++
      } else if (first === '"') {
        const end = this.#findStringEnd(text, at + 1, line)
        const content = text.slice(at + 1, end)
        this.#tokens.push({ kind: 'string', text: content, line })
        line += countLineEnds(content)
        at = text[end] === '"' ? end + 1 : end
      } else if (PUNCTUATION.includes(first) && !(first === '+' && /\d/.test(text.charAt(at + 1)))) {
        this.#tokens.push({ kind: 'mark', text: first, line })
        at++
      } else if (text.startsWith('//', at)) at = findIndexOrEnd(text, '\n', at)
      else if (text.startsWith('/*', at)) {
        const end = findIndexOrEnd(text, '*/', at + 2)
        if (end === text.length) this.warn('This comment has no closing */, so the rest of the file is skipped.', line)
        line += countLineEnds(text.slice(at, end))
        at = end + 2
      } else {
        const start = (WORD.lastIndex = first === '@' ? at + 1 : at)
        WORD.test(text)
        at = WORD.lastIndex
        this.#tokens.push({ kind: first === '@' ? 'section' : 'word', text: text.slice(start, at), line })
      }
    }
    this.#tokens.push({ kind: 'end', text: '', line })
  }

  /** A string may span lines, unless the next quote plainly opens another one. */
  #findStringEnd(text: string, start: number, line: number): number {
    let end = findIndexOrEnd(text, '"', start)
    for (
      let count = 0;
      count < MAX_ESCAPES && end < text.length && text[end - 1] === '\\' && !closesString(text, end);
      count++
    ) {
      end = findIndexOrEnd(text, '"', end + 1)
    }
    const lineEnd = text.slice(start, end).indexOf('\n')
    if (lineEnd < 0 ? end < text.length : closesString(text, end)) return end
    this.warn('This text has no closing quote.', line)
    return lineEnd < 0 ? end : start + lineEnd
  }

  peek(ahead = 0): FgdToken {
    return this.#tokens[Math.min(this.#index + ahead, this.#tokens.length - 1)]!
  }

  next(): FgdToken {
    const token = this.peek()
    this.#index++
    return token
  }

  isPunctuation(mark: string, ahead = 0): boolean {
    const { kind, text } = this.peek(ahead)
    return kind === 'mark' && text === mark
  }

  /** Passes `mark` if it comes next. */
  accept(mark: string): boolean {
    return this.isPunctuation(mark) && Boolean(this.next())
  }

  expect(mark: string): void {
    if (!this.accept(mark)) throw this.createUnexpectedError(`"${mark}"`)
  }

  readWord(what: string): string {
    if (this.peek().kind !== 'word') throw this.createUnexpectedError(what)
    return this.next().text
  }

  /** A string, joined with those that `+` adds to it; `null` if none comes next. */
  readString(): string | null {
    if (this.peek().kind !== 'string') return null
    let text = this.next().text
    while (this.accept('+') && this.peek().kind === 'string') text += this.next().text
    return text
  }

  /** Whether the present section can go no further. */
  isAtSectionEnd(): boolean {
    const { kind } = this.peek()
    return kind === 'section' || kind === 'end'
  }

  /** Whether the next token is the first on its line. */
  isAtLineStart(): boolean {
    return this.#index === 0 || this.peek(-1).line < this.peek().line
  }

  getLocation(): FgdLocation {
    return { file: this.#file, line: this.peek().line }
  }

  createUnexpectedError(requested: string): FgdSyntaxError {
    const { kind, text } = this.peek()
    const found = kind === 'end' ? 'the end of the file' : `"${kind === 'section' ? '@' : ''}${getExcerpt(text)}"`
    return new FgdSyntaxError(`Expected ${requested} but found ${found}.`)
  }

  warn(message: string, line = this.peek().line): void {
    if (this.warnings.length > MAX_WARNINGS) return
    const isLast = this.warnings.length === MAX_WARNINGS
    this.warnings.push({ file: this.#file, line, message: isLast ? 'Further warnings are left out.' : message })
  }
}

function closesString(text: string, quote: number): boolean {
  AFTER_STRING.lastIndex = quote + 1
  return quote < text.length && AFTER_STRING.test(text)
}

const getExcerpt = (text: string): string => text.slice(0, 40).replaceAll(/\p{Cc}/gu, ' ')

const countLineEnds = (text: string): number => (text.includes('\n') ? text.split('\n').length - 1 : 0)

function findIndexOrEnd(text: string, requested: string, from: number): number {
  const index = text.indexOf(requested, from)
  return index < 0 ? text.length : index
}
