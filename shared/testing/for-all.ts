import * as fc from 'fast-check'

/**
 * Checks a property on the same inputs in every run; await it.
 * To search further, set `PROPERTY_SEED` to another number, and
 * `PROPERTY_EFFORT` to multiply the runs.
 */
export function forAll(arbitraries, check, runs = 100) {
  return fc.assert(
    fc.property(...arbitraries, (...values) => void check(...values)),
    { seed: Number(process.env.PROPERTY_SEED ?? 510), numRuns: runs * Number(process.env.PROPERTY_EFFORT ?? 1) },
  )
}
