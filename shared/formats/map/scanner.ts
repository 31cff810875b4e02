import { parseNumber } from '../../base/numbers.ts'
import type { TextCodec } from '../../base/text-codec.ts'
import { formatLimitMessage, MAP_LIMITS } from './limits.ts'
import { MapSyntaxError } from './syntax-error.ts'
import { TokenCache } from './token-cache.ts'

const getCharCode = (character: string): number => character.charCodeAt(0)

export const END = -1
export const LF = getCharCode('\n')
export const CR = getCharCode('\r')
export const SPACE = getCharCode(' ')
export const QUOTE = getCharCode('"')
export const OPEN_BRACE = getCharCode('{')
export const CLOSE_BRACE = getCharCode('}')
export const OPEN_PAREN = getCharCode('(')
export const CLOSE_PAREN = getCharCode(')')
export const OPEN_BRACKET = getCharCode('[')
export const CLOSE_BRACKET = getCharCode(']')
const SLASH = getCharCode('/')
const BACKSLASH = getCharCode('\\')
const SEMICOLON = getCharCode(';')
const HASH = getCharCode('#')
const DOLLAR = getCharCode('$')
const MINUS = getCharCode('-')
const POINT = getCharCode('.')
const LETTER_E = getCharCode('e')
const DIGIT_0 = getCharCode('0')
const DIGIT_9 = getCharCode('9')

/** Up to here, powers of ten are exact, so one division of an exact mantissa rounds correctly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`))

const isDigit = (byte: number): boolean => byte >= DIGIT_0 && byte <= DIGIT_9

const endsNumber = (byte: number): boolean =>
  byte === CLOSE_PAREN || byte === CLOSE_BRACKET || byte === CLOSE_BRACE || byte === SEMICOLON || byte === SLASH

/** Whether a line of `value` after the first is a lone brace or a merge conflict marker. */
export const hasMapSyntaxLine = (value: string): boolean => /\n(?:[ \t]*[{}][ \t]*(?:$|\/\/|[;#])|<{7})/m.test(value)

/** Splits a map's bytes into tokens. Only names and values ever become strings. */
export class Scanner {
  readonly bytes: Uint8Array
  offset = 0
  /** Where the token last read begins; it ends at `offset`. */
  tokenStart = 0
  /** The `$include` lines that were skipped so far. */
  readonly includes: (readonly [start: number, end: number])[] = []
  readonly #codec: TextCodec
  readonly #texts: TokenCache<string>
  readonly #unusualNumbers: TokenCache<number>

  constructor(bytes: Uint8Array, codec: TextCodec) {
    // Node's Buffer is a subclass whose views are slow to make.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
    this.#codec = codec
    this.#texts = new TokenCache(this.bytes, codec.decode)
    this.#unusualNumbers = new TokenCache(this.bytes, parseNumber)
  }

  /** Skips blanks within the line, and returns the next byte. A line's end reads as `LF`. */
  peek(): number {
    const bytes = this.bytes
    let at = this.offset
    let next = END
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!
      if (byte <= SPACE && byte !== LF && byte !== CR) continue
      next = byte === CR ? LF : byte
      break
    }
    this.offset = at
    return next
  }

  /** Skips blanks, line ends and comments, and returns the next byte. */
  peekPastComments(): number {
    for (;;) {
      const byte = this.peek()
      if (byte === LF) this.offset++
      else if (this.#isAtComment(byte)) this.#skipToLineEnd()
      else if (byte === DOLLAR && this.startsWith('$include')) this.#skipInclude()
      else return byte
    }
  }

  #skipInclude(): void {
    const start = this.offset
    if (this.includes.length === MAP_LIMITS.includes)
      this.fail(formatLimitMessage(MAP_LIMITS.includes, '$include lines'))
    this.#skipToLineEnd()
    this.includes.push([start, this.offset])
  }

  /** Skips blanks, and tells whether at most a comment is left on the line. */
  isAtLineEnd(): boolean {
    const byte = this.peek()
    return byte === LF || byte === END || this.#isAtComment(byte)
  }

  #isAtComment(byte: number): boolean {
    return byte === SEMICOLON || byte === HASH || (byte === SLASH && this.bytes[this.offset + 1] === SLASH)
  }

  startsWith(word: string): boolean {
    for (let index = 0; index < word.length; index++)
      if (this.bytes[this.offset + index] !== word.charCodeAt(index)) return false
    return true
  }

  /** Takes the rest of the line, if it holds at most a comment. Returns where the text taken so far ends. */
  finishLine(): number {
    if (this.#isAtComment(this.peek())) this.#skipToLineEnd()
    // A file that went through two conversions ends its lines with CR CR LF.
    while (this.bytes[this.offset] === CR) this.offset++
    if (this.bytes[this.offset] === LF) this.offset++
    return this.offset
  }

  /** If the line is a comment that starts with `mark`, takes it and returns the rest. Else it may have skipped blanks. */
  readPrefixedComment(mark: string): string | null {
    if (this.peek() !== SLASH || !this.startsWith(mark)) return null
    const start = this.offset + mark.length
    this.#skipToLineEnd()
    const text = this.offset - start > 2 * MAP_LIMITS.word ? null : this.#texts.get(start, this.offset).trimEnd()
    this.finishLine()
    return text
  }

  #skipToLineEnd(): void {
    const bytes = this.bytes
    let at = this.offset
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++
    this.offset = at
  }

  /** Reads `count` numbers on this line into `out`. Returns false, and stays at the token, where one is missing. */
  readNumbers(out: Float64Array, first: number, count: number): boolean {
    const end = first + count
    for (let index = first; (index = this.#readPlainNumbers(out, index, end)) < end; index++) {
      if (!this.#readUnusualNumber(out, index)) return false
    }
    return true
  }

  /**
   * Stops at the first token that is not a plain number, and returns its index. Most of a map's bytes pass through this
   * loop, and a rare turn in it would make the engine compile it again.
   */
  #readPlainNumbers(out: Float64Array, first: number, end: number): number {
    const bytes = this.bytes
    const size = bytes.length
    let at = this.offset
    let index = first
    for (; index < end; index++) {
      while (at < size && bytes[at] === SPACE) at++
      const start = at
      const negative = at < size && bytes[at] === MINUS
      if (negative) at++
      const firstDigit = at
      // Not 0, or the engine compiles this loop for small integers, and starts again at the first long number.
      let mantissa = -0
      let point = -1
      let byte = END
      for (; at < size; at++) {
        byte = bytes[at]!
        if (byte >= DIGIT_0 && byte <= DIGIT_9) mantissa = mantissa * 10 + (byte - DIGIT_0)
        else if (byte === POINT && point < 0) point = at
        else break
      }
      const hasDigits = at - firstDigit > (point < 0 ? 0 : 1)
      let decimals = point < 0 ? 0 : at - point - 1
      // Editors write rounding dust such as 2.22045e-16 into most texture axes.
      if (byte === LETTER_E && bytes[at + 1] === MINUS && isDigit(bytes[at + 2]!)) {
        let exponent = 0
        for (at += 2; isDigit((byte = bytes[at]!)); at++) exponent = exponent * 10 + (byte - DIGIT_0)
        decimals += exponent
      }
      if (!(hasDigits && byte <= SPACE && mantissa <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length)) {
        at = start
        break
      }
      const magnitude = decimals === 0 ? mantissa : mantissa / POWERS_OF_TEN[decimals]!
      out[index] = negative ? -magnitude : magnitude
      this.tokenStart = start
    }
    this.offset = at
    return index
  }

  /** Tabs, exponents, more digits than a double holds, quotes, and brackets or comments that follow with no space. */
  #readUnusualNumber(out: Float64Array, index: number): boolean {
    this.peek()
    const bytes = this.bytes
    let end = (this.tokenStart = this.offset)
    while (end < bytes.length && bytes[end]! > SPACE && !endsNumber(bytes[end]!)) end++
    const value = this.#unusualNumbers.get(this.offset, end)
    if (Number.isNaN(value)) return false
    out[index] = value
    this.offset = end
    return true
  }

  /** Skips to the next blank or line end. */
  skipWord(): void {
    const bytes = this.bytes
    let at = this.offset
    while (at < bytes.length && bytes[at]! > SPACE) at++
    this.offset = at
  }

  /** Reads a bare or quoted token, whatever it starts with. Call `peek` first. */
  readWord(): string {
    if (this.bytes[this.offset] === QUOTE) return this.#readQuoted('name')
    this.tokenStart = this.offset
    this.skipWord()
    return this.#decodeText(this.tokenStart, this.offset)
  }

  /** Reads the key or the value of a key line. Unlike a name, a bare one ends at a `;`. Call `peek` first. */
  readKeyToken(role: 'key' | 'value'): string {
    if (this.bytes[this.offset] === QUOTE) return this.#readQuoted(role)
    this.tokenStart = this.offset
    while (this.bytes[this.offset]! > SPACE && this.bytes[this.offset] !== SEMICOLON) this.offset++
    const word = this.#decodeText(this.tokenStart, this.offset)
    if (word.includes('"')) this.fail(`The ${role} has no opening quote.`, this.tokenStart)
    return word
  }

  #readQuoted(role: 'key' | 'value' | 'name'): string {
    const bytes = this.bytes
    const start = (this.tokenStart = this.offset)
    let isMultiline = false
    // A backslash is an ordinary character, but TrenchBroom writes \" inside values. That closes a value only if
    // at most the entity's brace and a comment follow, so that no edit further along the line can change its meaning.
    for (let at = start + 1; at < bytes.length; at++) {
      if (bytes[at] === LF || bytes[at] === CR) {
        if (role !== 'value') break
        isMultiline = true
      }
      if (bytes[at] !== QUOTE) continue
      if (role === 'value' && bytes[at - 1] === BACKSLASH && !this.#isLastOnLine(at)) continue
      const text = isMultiline ? this.#readMultilineValue(start, at) : this.#decodeText(start + 1, at)
      if (text === null) break
      this.offset = at + 1
      return text
    }
    return this.fail(`The ${role} has no closing quote.`, start)
  }

  /** Whether at most a closing brace and a comment follow the byte at `offset` on its line. Moves `offset`. */
  #isLastOnLine(offset: number): boolean {
    this.offset = offset + 1
    if (this.peek() === CLOSE_BRACE) this.offset++
    return this.isAtLineEnd()
  }

  /**
   * The text between the quotes at `openOffset` and `closeOffset`, with LF line ends. Returns `null` if the second
   * quote belongs to a later token, which means that the value's own closing quote is missing.
   */
  #readMultilineValue(openOffset: number, closeOffset: number): string | null {
    if (closeOffset - openOffset > MAP_LIMITS.word || !this.#isLastOnLine(closeOffset)) return null
    const value = this.#decodeText(openOffset + 1, closeOffset).replaceAll(/\r+\n?/g, (run) =>
      run.endsWith('\n') ? '\n' : '\n'.repeat(run.length),
    )
    // The opening quote of a key such as "#name" is followed by a comment character.
    const opensKey = /\n[ \t]*$/.test(value) && this.bytes[closeOffset + 1]! > SPACE
    return opensKey || hasMapSyntaxLine(value) ? null : value
  }

  #decodeText(start: number, end: number): string {
    if (end - start > MAP_LIMITS.word)
      this.fail(formatLimitMessage(MAP_LIMITS.word, 'bytes in one key, value or name'), start)
    return this.#texts.get(start, end)
  }

  /** The token at `offset`, cut short for a message. */
  getExcerpt(): string {
    const text = this.#codec.decode(this.bytes.subarray(this.offset, this.offset + 40))
    return text.split(/[ \t\r\n]/)[0]!
  }

  getLineNumber(position: number): number {
    const bytes = this.bytes
    const lineEnd = bytes.includes(LF) ? LF : CR
    let line = 1
    for (let at = bytes.indexOf(lineEnd); at >= 0 && at < position; at = bytes.indexOf(lineEnd, at + 1)) line++
    return line
  }

  fail(cause: string, position = this.offset): never {
    // The end of the file counts as its last line, also after a final line end.
    throw new MapSyntaxError(this.getLineNumber(Math.min(position, this.bytes.length - 1)), cause)
  }

  /** Refuses the token at `offset`, by the likeliest cause, or else by saying what was `expected`. */
  failUnexpected(expected: string): never {
    const token = this.getExcerpt()
    if (/^(?:<{7}|={7}|>{7}|\|{7})/.test(token)) {
      this.fail('This line is an unresolved merge conflict. Resolve it in a text editor, then open the map again.')
    }
    if (/^(?:patchDef|brushDef|terrainDef)/.test(token)) {
      const kind = token.startsWith('brushDef') ? 'brush primitives' : 'patches'
      this.fail(`Quake 3 ${kind} (${token}) are not supported.`)
    }
    if (/^[-+]?\d+,\d/.test(token)) this.fail(`"${token}" has a decimal comma. Maps need a decimal point.`)
    if (/^\S*\u00a0/.test(token)) this.fail('This line holds a non-breaking space. Replace it with an ordinary space.')
    this.fail(`Expected ${expected}, but found ${token ? `"${token}"` : 'the end of the line'}.`)
  }
}
