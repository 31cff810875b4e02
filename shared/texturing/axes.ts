import {
  getEffectiveScale,
  getQuakeAxes,
  getTexelCoordinate,
  type Projection,
  type TextureAxis,
} from '../document/projection.ts'
import type { Plane } from '../geometry/plane.ts'
import { PARALLEL_EPSILON, PERPENDICULAR_EPSILON, roundFloatError } from '../geometry/tolerances.ts'
import { addScaled, cross, dot, length, mapAxes, normalize, type Vec3 } from '../geometry/vec3.ts'

export const computeCosine = (a: Vec3, b: Vec3): number => dot(a, b) / (length(a) * length(b))

export const arePerpendicular = (s: Vec3, t: Vec3): boolean => Math.abs(computeCosine(s, t)) <= PERPENDICULAR_EPSILON

/** The direction in which the texture is projected. */
export const getProjectionDirection = ({ s, t }: Projection): Vec3 => normalize(cross(s.axis, t.axis))

export const isWorldAligned = (projection: Projection): boolean =>
  getProjectionDirection(projection).some((component) => Math.abs(component) > 1 - PARALLEL_EPSILON)

/** Whether the texture is smeared into stripes on a face with this normal. */
export const isEdgeOn = (projection: Projection, normal: Vec3): boolean =>
  Math.abs(dot(getProjectionDirection(projection), normal)) < 1e-4

/** Adds a multiple of the plane's normal to the axis. No texel on the plane moves. */
export function tiltAxis({ axis, shift, scale }: TextureAxis, plane: Plane, amount: number): TextureAxis {
  return {
    axis: addScaled(axis, plane.normal, amount),
    shift: shift - (amount * plane.distance) / getEffectiveScale(scale),
    scale,
  }
}

/** Lays the axis into the plane. No texel on the plane moves. */
export const projectAxisToPlane = (axis: TextureAxis, plane: Plane): TextureAxis =>
  tiltAxis(axis, plane, -dot(axis.axis, plane.normal))

/** Gives the axis another length, and the scale makes up for it. No texel moves. */
export function withAxisLength({ axis, shift, scale }: TextureAxis, requested: number): TextureAxis {
  const factor = requested / length(axis)
  if (!Number.isFinite(factor) || Math.abs(factor - 1) < 1e-14) return { axis, shift, scale }
  return { axis: mapAxes((index) => axis[index] * factor), shift, scale: getEffectiveScale(scale) * factor }
}

/** Shifts the axis so that `point` lies on `texel`. */
export function anchorTextureAxis({ axis, scale }: TextureAxis, point: Vec3, texel: number): TextureAxis {
  return { axis, shift: texel - dot(point, axis) / getEffectiveScale(scale), scale }
}

/** Removes rounding dust, which would otherwise fill the file with numbers like 0.9999999999999999. */
export function roundAxis({ axis, shift, scale }: TextureAxis): TextureAxis {
  // Axes and scales are multiplied by world coordinates, so far less of them counts as dust.
  const fine = (value: number): number =>
    Math.abs(roundFloatError(value) - value) < 1e-14 ? roundFloatError(value) : value
  return { axis: mapAxes((index) => fine(axis[index])), shift: roundFloatError(shift), scale: fine(scale) }
}

/** `textureAxis` pointing along `axis`, with the texel at `pivot` unchanged. */
export const redirectAxis = (textureAxis: TextureAxis, axis: Vec3, pivot: Vec3): TextureAxis =>
  anchorTextureAxis({ ...textureAxis, axis }, pivot, getTexelCoordinate(textureAxis, pivot))

/** `projection` with the axes that Quake's standard dialect derives from `normal` and `rotation`. */
export function withQuakeAxes({ s, t }: Projection, normal: Vec3, rotation: number): Projection {
  const [sAxis, tAxis] = getQuakeAxes(normal, rotation)
  return { s: { ...s, axis: sAxis }, t: { ...t, axis: tAxis }, rotation }
}
