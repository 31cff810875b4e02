import type { TextureSize } from '../base/texture-image.ts'
import { getTexelCoordinate, type Projection, type TextureAxis } from '../document/projection.ts'
import type { Segment } from './resolved-face.ts'
import type { Texel } from './texel-transform.ts'

/** Smaller steps, in texels, cannot be seen. */
export const MIN_TEXEL_OFFSET = 0.25

/** The coordinate of `a` minus that of `b` along `segment`; `NaN` if that is not constant. */
function computeAxisGap(a: TextureAxis, b: TextureAxis, segment: Segment, tolerance: number): number {
  const start = getTexelCoordinate(a, segment[0]) - getTexelCoordinate(b, segment[0])
  const end = getTexelCoordinate(a, segment[1]) - getTexelCoordinate(b, segment[1])
  return Math.abs(start - end) <= tolerance ? start : NaN
}

/** The texels of `a` minus those of `b` along `segment`; `null` if that is not constant. */
export function computeTexelGap(
  a: Projection,
  b: Projection,
  segment: Segment,
  tolerance = MIN_TEXEL_OFFSET,
): Texel | null {
  const u = computeAxisGap(a.s, b.s, segment, tolerance)
  const v = computeAxisGap(a.t, b.t, segment, tolerance)
  return Number.isNaN(u + v) ? null : [u, v]
}

/** `computeTexelGap` as whole repeats of `size`, in texels; `null` if it is a seam. Without `size`, only 0 is seamless. */
export function computeSeamlessGap(
  a: Projection,
  b: Projection,
  segment: Segment,
  size: TextureSize | undefined,
  tolerance = MIN_TEXEL_OFFSET,
): Texel | null {
  const gap = computeTexelGap(a, b, segment, tolerance)
  if (!gap) return null
  const u = size ? Math.round(gap[0] / size.width) * size.width : 0
  const v = size ? Math.round(gap[1] / size.height) * size.height : 0
  return Math.abs(gap[0] - u) <= tolerance && Math.abs(gap[1] - v) <= tolerance ? [u, v] : null
}
