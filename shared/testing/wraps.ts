import * as fc from 'fast-check'
import { selectFaces } from '../document/selection.ts'
import { wrapSelection } from '../edit/faces/wrap.ts'
import { formatPrism, formatWorld, getCirclePoint } from './arch-and-pipe.ts'
import { parseMapText } from './map-text.ts'
import { getFixedSize, roundTripResult } from './texels.ts'

/**
 * Segments of a ring about the Y axis, each with its own depth, so that neighbours share only part of an edge.
 * `refs` are the inner faces in order. With `segmentCount` equal to `sideCount` they close into a tube.
 */
export function createRing(dialect, { sideCount, segmentCount, radius, depths }) {
  const getCorner = (distanceFromCentre, corner) => getCirclePoint([30, 50], distanceFromCentre, sideCount, corner)
  const brushes = Array.from({ length: segmentCount }, (_, index) => {
    const outline = [
      getCorner(radius, index),
      getCorner(radius + 24, index),
      getCorner(radius + 24, index + 1),
      getCorner(radius, index + 1),
    ]
    return formatPrism(dialect, outline, ...depths[index % depths.length])
  })
  const refs = brushes.map((_, index) => ({ brush: index + 1, face: 5 }))
  return { doc: parseMapText(formatWorld(dialect, ...brushes)), refs }
}

const arbitraryDepth = fc.tuple(fc.constantFrom(-24, -8, 0), fc.constantFrom(16, 32, 72))

export const arbitraryRing = (dialects) =>
  fc
    .tuple(
      fc.constantFrom(...dialects),
      fc.integer({ min: 4, max: 9 }),
      fc.integer({ min: 0, max: 2 }),
      fc.integer({ min: 40, max: 160 }),
      fc.array(arbitraryDepth, { minLength: 1, maxLength: 4 }),
    )
    .map(([dialect, sideCount, missingCount, radius, depths]) =>
      createRing(dialect, { sideCount, segmentCount: sideCount - missingCount, radius, depths }),
    )

/** A ring that is wrapped from any of its faces; a tube in whole repeats. */
export const arbitraryWrap = (dialects) =>
  fc.tuple(arbitraryRing(dialects), fc.nat()).map(([{ doc, refs }, start]) => ({
    doc: roundTripResult(wrapSelection(doc, selectFaces(refs), refs[start % refs.length], getFixedSize)),
    refs,
  }))
