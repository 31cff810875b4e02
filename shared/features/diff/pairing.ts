import type { Fingerprint } from './fingerprints.ts'

/**
 * How far a pair can be trusted. `likely`: another reading is possible. `guess`: too unlike to be shown as one object,
 * but a merge must allow that it is. A merge joins no edits across either.
 */
export type MatchConfidence = 'sure' | 'likely' | 'guess'

/** The objects of both lists that share a key, by their indices, in the order of the files. */
export interface HashBucket {
  readonly a: number[]
  readonly b: number[]
}

/** Two lists of prints, the earlier `a` and the later `b`, and the pairs found so far. -1 is no partner. */
export class Pairing {
  readonly a: readonly Fingerprint[]
  readonly b: readonly Fingerprint[]
  readonly toB: Int32Array
  readonly toA: Int32Array
  readonly confidence: MatchConfidence[]

  constructor(a: readonly Fingerprint[], b: readonly Fingerprint[]) {
    this.a = a
    this.b = b
    this.toB = new Int32Array(a.length).fill(-1)
    this.toA = new Int32Array(b.length).fill(-1)
    this.confidence = a.map(() => 'sure')
  }

  pair(a: number, b: number, certainty: MatchConfidence = 'sure'): void {
    this.toB[a] = b
    this.toA[b] = a
    this.confidence[a] = certainty
  }

  /** Whether both exist and have no partner. */
  areUnpaired(a: number, b: number): boolean {
    return this.toB[a] === -1 && this.toA[b] === -1
  }

  /** The objects that have no partner, grouped by a key that both lists have. */
  groupUnpaired(keyOfA: (fingerprint: Fingerprint) => number, keyOfB = keyOfA): HashBucket[] {
    const buckets = new Map<number, HashBucket>()
    this.a.forEach((fingerprint, a) => {
      if (this.toB[a]! >= 0) return
      const key = keyOfA(fingerprint)
      const bucket = buckets.get(key)
      if (bucket) bucket.a.push(a)
      else buckets.set(key, { a: [a], b: [] })
    })
    if (buckets.size === 0) return []
    this.b.forEach((fingerprint, b) => {
      if (this.toA[b]! < 0) buckets.get(keyOfB(fingerprint))?.b.push(b)
    })
    return [...buckets.values()].filter(({ b }) => b.length > 0)
  }

  groupUnpairedByHash(name: Extract<keyof Fingerprint, `${string}Hash`>): HashBucket[] {
    return this.groupUnpaired((fingerprint) => fingerprint[name])
  }

  pairInOrder({ a, b }: HashBucket, certainty: MatchConfidence = 'sure'): void {
    for (let at = 0; at < a.length && at < b.length; at++) this.pair(a[at]!, b[at]!, certainty)
  }

  /** Whether the editor that wrote `b` kept the order of `a`, so that an object's place in the file is evidence. */
  keepsOrder(): boolean {
    let [last, pairs, turns] = [-1, 0, 0]
    for (const b of this.toB) {
      if (b < 0) continue
      pairs++
      if (b < last) turns++
      last = b
    }
    return turns * 8 <= pairs
  }
}

export const isBalanced = ({ a, b }: HashBucket): boolean => a.length === b.length
export const isOneToOne = ({ a, b }: HashBucket): boolean => a.length === 1 && b.length === 1
