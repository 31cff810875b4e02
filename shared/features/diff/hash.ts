import { memoizeByName } from '../../base/memoize-by-name.ts'

let low = 0
let high = 0

function mixHash(value: number): void {
  low = Math.imul(low ^ value, 0x9e3779b1)
  low ^= low >>> 15
  high = Math.imul(high + value, 0x85ebca6b) + low
  high ^= high >>> 13
}

const getDigest = (): number => (high >>> 16) * 2 ** 32 + (low >>> 0)

/** Hashes whole numbers to 48 bits: enough that two of a map's objects never meet by chance. */
export function hashIntegers(...values: number[]): number {
  low = high = 1
  for (const value of values) {
    mixHash(value | 0)
    mixHash((value / 2 ** 32) | 0)
  }
  return getDigest()
}

/** Adds a hash to a sum that does not depend on the order. */
export const addHash = (sum: number, value: number): number =>
  sum + value >= 2 ** 48 ? sum + value - 2 ** 48 : sum + value

export function hashText(text: string): number {
  low = high = 1
  for (let at = 0; at < text.length; at++) mixHash(text.charCodeAt(at))
  return getDigest()
}

/** Case-insensitive, since editors change the case of names. */
export const hashName = memoizeByName((name) => hashText(name.toLowerCase()))

/** Counts `value` in steps of 1 / `fineness`. The steps change where no round number lies, so dust does not count. */
export const quantizeValue = (value: number, fineness: number): number => Math.floor(value * fineness + 0.4371)
