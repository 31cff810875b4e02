import type { Solid } from '#shared/geometry/solid.ts'
import { doBoundsIntersectPlanes } from '#shared/geometry/spatial-index.ts'
import { getFrustumPlanes, type View } from '../editor/view.ts'
import { CoverageBuffer } from './coverage-buffer.ts'

/** Only solids that look at least this large, by their longest side over their distance, are worth drawing as cover. */
const MIN_APPARENT_SIZE = 0.1
const MAX_OCCLUDERS = 600

export interface Occluder {
  readonly solid: Solid
  /** Its longest side. */
  readonly size: number
}

/** Largest first. */
export const toOccluders = (solids: readonly Solid[]): Occluder[] =>
  solids
    .map((solid) => {
      const { data, offset } = solid
      return {
        solid,
        size: Math.max(
          data[offset + 3]! - data[offset]!,
          data[offset + 4]! - data[offset + 1]!,
          data[offset + 5]! - data[offset + 2]!,
        ),
      }
    })
    .sort((a, b) => b.size - a.size)

/**
 * The groups that walls do not hide, nearest first. Indoors that is a small part of the map. `coversOf` gives the
 * opaque solids of a group that is seen, and is not called for the others.
 */
export function cullOccluded<Group extends { readonly bounds: Float64Array }>(
  groups: readonly Group[],
  view: View,
  pixelRatio: number,
  coversOf: (group: Group) => readonly Occluder[],
): Group[] {
  const coverage = new CoverageBuffer(view, pixelRatio)
  const planes = getFrustumPlanes(view)
  const byDepth = groups
    .map((group) => ({ group, depth: coverage.getDepth(group.bounds, 0, -1) }))
    .sort((a, b) => a.depth - b.depth)
  let waiting: { solid: Solid; depth: number }[] = []
  let nearestWaiting = Infinity
  let room = MAX_OCCLUDERS
  const seen: Group[] = []
  for (const { group, depth } of byDepth) {
    // A solid can hide only what lies wholly behind it.
    if (nearestWaiting < depth) {
      for (const cover of waiting) if (cover.depth < depth && room-- > 0) coverage.add(cover.solid)
      waiting = waiting.filter((cover) => cover.depth >= depth)
      nearestWaiting = waiting.reduce((least, cover) => Math.min(least, cover.depth), Infinity)
    }
    if (coverage.isOccluded(group.bounds)) continue
    seen.push(group)
    for (const { solid, size } of room > 0 ? coversOf(group) : []) {
      if (size <= depth * MIN_APPARENT_SIZE) break
      const far = coverage.getDepth(solid.data, solid.offset, 1)
      if (size <= far * MIN_APPARENT_SIZE || far <= 0 || !doBoundsIntersectPlanes(planes, solid.data, solid.offset))
        continue
      waiting.push({ solid, depth: far })
      nearestWaiting = Math.min(nearestWaiting, far)
    }
  }
  return seen
}
