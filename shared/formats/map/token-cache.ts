/** Bounds the cache. Tokens that share a hash replace each other. */
const HASH_MASK = 0xfff

/** Remembers what tokens mean, by their bytes: a map repeats a few names and awkward numbers many times. */
export class TokenCache<Meaning> {
  readonly #bytes: Uint8Array
  readonly #interpret: (token: Uint8Array) => Meaning
  readonly #seen = Array<{ start: number; length: number; meaning: Meaning } | undefined>(HASH_MASK + 1)

  constructor(bytes: Uint8Array, interpret: (token: Uint8Array) => Meaning) {
    this.#bytes = bytes
    this.#interpret = interpret
  }

  get(start: number, end: number): Meaning {
    const bytes = this.#bytes
    const length = end - start
    let hash = 0
    for (let at = start; at < end; at++) hash = (hash * 31 + bytes[at]!) & HASH_MASK
    const seen = this.#seen[hash]
    if (seen?.length === length) {
      let same = 0
      while (same < length && bytes[start + same] === bytes[seen.start + same]) same++
      if (same === length) return seen.meaning
    }
    const meaning = this.#interpret(bytes.subarray(start, end))
    this.#seen[hash] = { start, length, meaning }
    return meaning
  }
}
