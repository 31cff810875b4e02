const MAX_CACHED_NAMES = 1 << 14

/**
 * Memoizes a pure function of a texture, class or key name. The cache is cleared when it is full, so that a hit costs one
 * `Map` lookup, without the bookkeeping of an LRU cache: callers run once per face.
 */
export function memoizeByName<Result>(compute: (name: string) => Result): (name: string) => Result {
  const cache = new Map<string, Result>()
  return (name) => {
    if (cache.size > MAX_CACHED_NAMES) cache.clear()
    return cache.getOrInsertComputed(name, compute)
  }
}
