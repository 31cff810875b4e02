import { getEffectiveScale, type Projection, type TextureAxis } from '../document/projection.ts'
import type { Dialect } from '../games/dialects.ts'
import { dot, length, type Vec3 } from '../geometry/vec3.ts'
import { anchorTextureAxis, arePerpendicular } from './axes.ts'
import { projectOntoPlane, type FaceFrame } from './face-frame.ts'
import type { ResolvedFace } from './resolved-face.ts'
import type { Texel } from './texel-transform.ts'

/** World units per texel, along the rows and the columns. */
export type TexelSize = readonly [width: number, height: number]

/** The scale that the axis would have at unit length. Axes written with six digits count as having it. */
export function getUnitScale({ axis, scale }: TextureAxis): number {
  const size = length(axis)
  return getEffectiveScale(scale) / (size === 0 || Math.abs(size - 1) < 1e-5 ? 1 : size)
}

/** The size that the mapper gave the face's texels, without any stretch that comes from projecting them at a slant. */
export function getTexelSize(dialect: Dialect, { projection: { s, t }, plane }: ResolvedFace): TexelSize {
  const width = Math.abs(getUnitScale(s))
  const height = Math.abs(getUnitScale(t))
  if (dialect.storesAxes) return [width, height]
  // Quake's standard dialect gets square texels on a slope through uneven scales.
  const rows = projectOntoPlane(s.axis, plane.normal)
  const columns = projectOntoPlane(t.axis, plane.normal)
  const side = width / length(rows)
  const isSquare = arePerpendicular(rows, columns) && Math.abs(height / length(columns) / side - 1) < 1e-6
  return isSquare ? [side, side] : [width, height]
}

/** Lays a texture in a frame, with `texel` at the point `anchor`. */
export function createProjection(
  { right, down }: FaceFrame,
  [width, height]: TexelSize,
  anchor: Vec3,
  [u, v]: Texel,
): Projection {
  return {
    s: anchorTextureAxis({ axis: right, shift: 0, scale: width }, anchor, u),
    t: anchorTextureAxis({ axis: down, shift: 0, scale: height }, anchor, v),
    rotation: 0,
  }
}

/** The least and greatest of point·direction. */
export function computeRangeAlong(points: readonly Vec3[], direction: Vec3): readonly [min: number, max: number] {
  let min = Infinity
  let max = -Infinity
  for (const point of points) {
    const along = dot(point, direction)
    if (along < min) min = along
    if (along > max) max = along
  }
  return [min, max]
}
