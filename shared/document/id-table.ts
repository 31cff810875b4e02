/** Brushes and entities draw their ids from one sequence. An id lasts as long as the map is open. */
export type Id = number

const CHUNK_BITS = 8
const CHUNK_MASK = (1 << CHUNK_BITS) - 1

type TableChunk<T> = (T | undefined)[]

const EMPTY_CHUNK: readonly undefined[] = Array.from({ length: CHUNK_MASK + 1 }, () => undefined)

/** An immutable table by id. A change copies only the chunks that it touches. */
export class IdTable<T> {
  readonly size: number
  readonly #chunks: readonly (TableChunk<T> | undefined)[]

  constructor(chunks: readonly (TableChunk<T> | undefined)[] = [], size = 0) {
    this.#chunks = chunks
    this.size = size
  }

  get(id: Id): T | undefined {
    return this.#chunks[id >> CHUNK_BITS]?.[id & CHUNK_MASK]
  }

  /** A table in which each of `ids` has the value at its index; `undefined` removes it. */
  with(ids: readonly Id[], values: readonly (T | undefined)[]): IdTable<T> {
    if (ids.length === 0) return this
    const chunks = this.#chunks.slice()
    let size = this.size
    ids.forEach((id, index) => {
      const slot = id >> CHUNK_BITS
      const shared = this.#chunks[slot]
      if (chunks[slot] === shared) chunks[slot] = (shared ?? EMPTY_CHUNK).slice()
      const chunk = chunks[slot]!
      size += Number(values[index] !== undefined) - Number(chunk[id & CHUNK_MASK] !== undefined)
      chunk[id & CHUNK_MASK] = values[index]
    })
    return new IdTable(chunks, size)
  }

  /** The ids whose values are not the same in `other`. It looks only into chunks that the two do not share. */
  diffIds(other: IdTable<T>): Id[] {
    const ids: Id[] = []
    for (let slot = 0; slot < Math.max(this.#chunks.length, other.#chunks.length); slot++) {
      const own = this.#chunks[slot] ?? EMPTY_CHUNK
      const theirs = other.#chunks[slot] ?? EMPTY_CHUNK
      if (own === theirs) continue
      for (let at = 0; at <= CHUNK_MASK; at++) if (own[at] !== theirs[at]) ids.push((slot << CHUNK_BITS) + at)
    }
    return ids
  }

  /** In order of id. */
  values(): T[] {
    const values: T[] = []
    for (const chunk of this.#chunks) for (const value of chunk ?? []) if (value !== undefined) values.push(value)
    return values
  }
}
