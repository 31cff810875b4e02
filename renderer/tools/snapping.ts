/** Of the corrections that are no larger than `reach`, the smallest. */
export function findSmallestCorrection(corrections: Iterable<number>, reach: number): number | undefined {
  let best: number | undefined
  for (const correction of corrections) if (Math.abs(correction) <= Math.abs(best ?? reach)) best = correction
  return best
}

/** What takes a texel coordinate to the nearest edge of a tile. Without the image's size, only 0 is known to be one. */
export const getTileEdgeOffset = (texel: number, size: number | undefined): number =>
  (size ? Math.round(texel / size) * size : 0) - texel

/** Rounds a turn to whole degrees, or to one that differs from any of `alignments` by quarter turns, if that is near. */
export function snapRotation(degrees: number, alignments: readonly number[], isCoarse: boolean): number {
  if (isCoarse) return Math.round(degrees / 15) * 15
  const corrections = alignments.map((aligned) => aligned + Math.round((degrees - aligned) / 90) * 90 - degrees)
  return degrees + (findSmallestCorrection(corrections, 3) ?? Math.round(degrees) - degrees)
}
