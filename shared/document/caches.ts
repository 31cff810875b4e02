import type { MapDocument } from './document.ts'

/**
 * Declares derived data that all versions of one map share. `create` runs on first use for each map that was read, and
 * its result is freed with that map. The cache must check for itself which version it is asked about.
 */
export const defineDocumentCache =
  <Cache>(create: () => Cache): ((doc: MapDocument) => Cache) =>
  ({ caches }) =>
    caches.getOrInsertComputed(create, create) as Cache

/** `doc` with empty caches: the start of a different map, whose versions must not evict or update those of `doc`. */
export const withOwnCaches = (doc: MapDocument): MapDocument => ({ ...doc, caches: new Map() })
