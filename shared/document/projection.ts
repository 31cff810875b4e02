import { getCosineAndSine, dot, getDominantAxis, type Vec3 } from '../geometry/vec3.ts'

/** One texture coordinate: texel = point·axis / scale + shift. The axis need not have unit length. */
export interface TextureAxis {
  readonly axis: Vec3
  readonly shift: number
  readonly scale: number
}

/** How a texture lies on a face, in the numbers of the file. */
export interface Projection {
  readonly s: TextureAxis
  readonly t: TextureAxis
  /** Turns the axes in Quake's standard dialect. Dialects that store axes ignore it. */
  readonly rotation: number
}

/** Compilers read a scale of 0 as 1. */
export const getEffectiveScale = (scale: number): number => scale || 1

export const getTexelCoordinate = ({ axis, shift, scale }: TextureAxis, point: Vec3): number =>
  dot(point, axis) / getEffectiveScale(scale) + shift

export const getTexel = ({ s, t }: Projection, point: Vec3): [u: number, v: number] => [
  getTexelCoordinate(s, point),
  getTexelCoordinate(t, point),
]

/** The world axes nearest to the face, turned by `rotation` degrees: all that Quake's standard dialect can say. */
export function getQuakeAxes(normal: Vec3, rotation: number): readonly [s: Vec3, t: Vec3] {
  const [cos, sin] = rotation === 0 ? [1, 0] : getCosineAndSine(rotation)
  const down = 0 - cos
  switch (getDominantAxis(normal[0], normal[1], normal[2])) {
    case 0:
      return [
        [0, cos, sin],
        [0, sin, down],
      ]
    case 1:
      return [
        [cos, 0, sin],
        [sin, 0, down],
      ]
    case 2:
      return [
        [cos, sin, 0],
        [sin, down, 0],
      ]
  }
}

/** The projection of a new face. */
export function createWorldProjection(normal: Vec3, scale: number): Projection {
  const [s, t] = getQuakeAxes(normal, 0)
  return { s: { axis: s, shift: 0, scale }, t: { axis: t, shift: 0, scale }, rotation: 0 }
}
