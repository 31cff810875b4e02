import { createHash } from 'node:crypto'

/** Gives whole numbers from 0 up to `below`, which is left out. */
export type Random = (below: number) => number

/** The same `seed` always gives the same numbers. */
export function createSeededRandom(seed: string): Random {
  let count = 0
  return (below) => createHash('md5').update(`${seed} ${count++}`).digest().readUInt32LE() % below
}
