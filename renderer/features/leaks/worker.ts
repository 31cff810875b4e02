import { floodFill, type LeakResult } from '#shared/features/leaks/flood.ts'
import { unpackSealingSolids, type PackedHull } from '#shared/features/leaks/packed-hull.ts'

export const floodHull = (hull: PackedHull): LeakResult =>
  floodFill(unpackSealingSolids(hull), hull.occupants, hull.game)
