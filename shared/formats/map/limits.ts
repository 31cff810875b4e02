/** What one map may hold. Each is at least ten times what a very large map needs, and together they bound memory. */
export const MAP_LIMITS = {
  megabytes: 512,
  /** Brushes and entities together. */
  objects: 500_000,
  faces: 4_000_000,
  keys: 1_000_000,
  includes: 10_000,
  /** The bytes of one key, value or name. */
  word: 2 ** 20,
} as const

export const formatLimitMessage = (limit: number, what: string): string =>
  `A map may have at most ${limit.toLocaleString('en')} ${what}.`

/** A clause to follow a colon, or `null` if a map of `size` bytes can be read. */
export const validateMapSize = (size: number): string | null =>
  size > MAP_LIMITS.megabytes * 2 ** 20 ? `the file is larger than the limit of ${MAP_LIMITS.megabytes} MB` : null
