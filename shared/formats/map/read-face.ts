import {
  EXTRAS,
  FACE_SIZE,
  ROTATION,
  S_AXIS,
  S_SHIFT,
  T_AXIS,
  T_SHIFT,
  type FaceSlab,
} from '../../document/face-slab.ts'
import { getQuakeAxes } from '../../document/projection.ts'
import { DIALECTS, type Dialect } from '../../games/dialects.ts'
import { writePlane } from '../../geometry/plane.ts'
import { readVec3 } from '../../geometry/vec3.ts'
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  END,
  LF,
  OPEN_BRACKET,
  OPEN_PAREN,
  SPACE,
  type Scanner,
} from './scanner.ts'

/** A face's fields are its numbers, by their place in a slab, and these two names. */
export const TEXTURE_FIELD = FACE_SIZE
export const MATERIAL_FIELD = FACE_SIZE + 1

/** Is told where each field of a face line stands, in the line's order. */
export type FieldListener = (field: number, start: number, end: number) => void

const scratch = new Float64Array(4)

/** Reads face lines of any dialect. Fields are known by their position, never by how they look. */
export class FaceReader {
  readonly #scanner: Scanner
  readonly #listener: FieldListener | null
  #numbers: Float64Array = new Float64Array(0)
  #offset = 0

  constructor(scanner: Scanner, listener: FieldListener | null = null) {
    this.#scanner = scanner
    this.#listener = listener
  }

  /** Reads one face into the slab, and returns the dialect that its line is written in. */
  read(slab: FaceSlab, index: number): Dialect {
    const scanner = this.#scanner
    this.#numbers = slab.numbers
    this.#offset = index * FACE_SIZE
    for (let point = 0; point < 9; point += 3) {
      if (scanner.peekPastComments() !== OPEN_PAREN) this.#fail('"(" and a plane point')
      scanner.offset++
      this.#readFields(point, 3, 'a coordinate')
      this.#expect(CLOSE_PAREN)
    }
    slab.textures[index] = this.#readName(TEXTURE_FIELD, 'a texture name')

    const storesAxes = scanner.peek() === OPEN_BRACKET
    if (storesAxes) {
      this.#readBracketed(S_AXIS, 4, 'a number of the texture axis')
      this.#readBracketed(T_AXIS, 4, 'a number of the texture axis')
    } else {
      this.#readFields(S_SHIFT, 1, '"[" or a texture shift (a texture name with a space needs quotes)')
      this.#readFields(T_SHIFT, 1, 'a texture shift')
    }
    this.#readFields(ROTATION, 3, 'the texture rotation and two scales')
    if (!storesAxes) this.#deriveAxes()
    return this.#readExtras(slab, index, storesAxes)
  }

  #readExtras(slab: FaceSlab, index: number, storesAxes: boolean): Dialect {
    const scanner = this.#scanner
    slab.materials[index] = ''
    if (this.#isAtFaceEnd()) {
      for (let field = EXTRAS; field < FACE_SIZE; field++) this.#numbers[this.#offset + field] = NaN
      return storesAxes ? DIALECTS['220'] : DIALECTS.quake
    }
    this.#readFields(EXTRAS, 1, 'the surface flags')
    const isNightfire = storesAxes && this.#isAtMaterial()
    if (isNightfire) {
      slab.materials[index] = this.#readName(MATERIAL_FIELD, 'a material name')
      this.#readBracketed(EXTRAS + 1, 2, 'the lightmap scale and rotation')
    } else {
      this.#readFields(
        EXTRAS + 1,
        1,
        storesAxes ? 'a material name and "[ lightmap values ]"' : "Quake 2's surface flags",
      )
      this.#readFields(EXTRAS + 2, 1, "Quake 2's surface value")
    }
    if (!this.#isAtFaceEnd()) scanner.failUnexpected('the end of the face')
    if (isNightfire) return DIALECTS['510']
    return storesAxes ? DIALECTS['quake2-valve'] : DIALECTS.quake2
  }

  /** A material is told from Quake 2's second number by the bracket that follows it. */
  #isAtMaterial(): boolean {
    const scanner = this.#scanner
    if (scanner.peek() === OPEN_BRACKET) return true
    const start = scanner.offset
    scanner.skipWord()
    const bracketFollows = scanner.peek() === OPEN_BRACKET
    scanner.offset = start
    if (bracketFollows) return true
    const isNumber = scanner.readNumbers(scratch, 0, 1)
    scanner.offset = start
    return !isNumber
  }

  #isAtFaceEnd(): boolean {
    const byte = this.#scanner.peek()
    return this.#scanner.isAtLineEnd() || byte === CLOSE_BRACE || byte === OPEN_PAREN
  }

  /** Gearcraft writes nothing at all for an empty name, so that the bracket comes next. */
  #readName(field: number, expected: string): string {
    const scanner = this.#scanner
    const byte = scanner.peek()
    if (byte === LF || byte === END) this.#fail(expected)
    const start = scanner.offset
    const name = byte === OPEN_BRACKET && scanner.bytes[start + 1]! <= SPACE ? '' : scanner.readWord()
    this.#listener?.(field, start, scanner.offset)
    return name
  }

  #readFields(first: number, count: number, expected: string): void {
    const scanner = this.#scanner
    const listener = this.#listener
    const step = listener ? 1 : count
    for (let field = first; field < first + count; field += step) {
      if (!scanner.readNumbers(this.#numbers, this.#offset + field, step)) this.#fail(expected)
      listener?.(field, scanner.tokenStart, scanner.offset)
    }
  }

  #readBracketed(first: number, count: number, expected: string): void {
    this.#expect(OPEN_BRACKET)
    this.#readFields(first, count, expected)
    this.#expect(CLOSE_BRACKET)
  }

  #expect(byte: number): void {
    if (this.#scanner.peek() !== byte) this.#fail(`"${String.fromCharCode(byte)}"`)
    this.#scanner.offset++
  }

  #deriveAxes(): void {
    writePlane(this.#numbers, this.#offset, scratch, 0)
    const [s, t] = getQuakeAxes(readVec3(scratch, 0), this.#numbers[this.#offset + ROTATION]!)
    for (let axis = 0; axis < 3; axis++) {
      this.#numbers[this.#offset + S_AXIS + axis] = s[axis]!
      this.#numbers[this.#offset + T_AXIS + axis] = t[axis]!
    }
  }

  #fail(expected: string): never {
    const scanner = this.#scanner
    const start = scanner.offset
    // A token that the end of the file cut short is not the cause.
    scanner.skipWord()
    if (scanner.peekPastComments() === END) scanner.fail('The file ends inside this face.', start)
    scanner.offset = start
    return scanner.failUnexpected(expected)
  }
}
