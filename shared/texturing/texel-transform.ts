import { getEffectiveScale, getTexelCoordinate, type Projection, type TextureAxis } from '../document/projection.ts'
import { roundFloatError } from '../geometry/tolerances.ts'
import { addScaled, dot, getCosineAndSine, length, scale } from '../geometry/vec3.ts'
import { getFaceFrame } from './face-frame.ts'
import type { Surface } from './store-projection.ts'

export type Texel = readonly [u: number, v: number]

type TexelTransformRow = readonly [byU: number, byV: number, offset: number]

/** An affine map of texel space: each new coordinate is byU·u + byV·v + offset. */
export interface TexelTransform {
  readonly u: TexelTransformRow
  readonly v: TexelTransformRow
}

export interface TexelBounds {
  readonly min: Texel
  readonly max: Texel
}

export function computeTexelBounds(texels: Iterable<Texel>): TexelBounds {
  const [min, max] = [[Infinity, Infinity] as [number, number], [-Infinity, -Infinity] as [number, number]]
  for (const texel of texels) {
    for (const axis of [0, 1] as const) {
      min[axis] = Math.min(min[axis], texel[axis])
      max[axis] = Math.max(max[axis], texel[axis])
    }
  }
  return { min, max }
}

export const transformTexel = ({ u, v }: TexelTransform, [x, y]: Texel): Texel => [
  u[0] * x + u[1] * y + u[2],
  v[0] * x + v[1] * y + v[2],
]

/** Whether the transform mixes u and v, as a rotation or a shear does. */
export const hasRotation = ({ u, v }: TexelTransform): boolean => u[1] !== 0 || v[0] !== 0

export const createTexelShift = ([u, v]: Texel): TexelTransform => ({ u: [1, 0, u], v: [0, 1, v] })

/** The map with these two rows that leaves `pivot` in place. */
export const createTexelPivotTransform = ([u, v]: Texel, [uu, uv]: Texel, [vu, vv]: Texel): TexelTransform => ({
  u: [uu, uv, u - uu * u - uv * v],
  v: [vu, vv, v - vu * u - vv * v],
})

export const createTexelScaling = (pivot: Texel, [u, v]: Texel): TexelTransform =>
  createTexelPivotTransform(pivot, [u, 0], [0, v])

/** The transform about `pivot` that undoes the scaling, rotation and shear of the given one. */
export function invertLinearPart({ u, v }: TexelTransform, pivot: Texel): TexelTransform {
  const determinant = u[0] * v[1] - u[1] * v[0]
  const divideRow = (byU: number, byV: number): Texel => [byU / determinant, byV / determinant]
  return createTexelPivotTransform(pivot, divideRow(v[1], -u[1]), divideRow(-v[0], u[0]))
}

/** The transform that does to the texels of `surface` what replacing projection `from` with `to` does. */
export function computeTexelTransform(from: Projection, to: Projection, { plane, centre }: Surface): TexelTransform {
  const { right, down } = getFaceFrame(plane.normal)
  const getGradient = ({ axis, scale: size }: TextureAxis): Texel => [
    dot(axis, right) / getEffectiveScale(size),
    dot(axis, down) / getEffectiveScale(size),
  ]
  const [[a, b], [c, d]] = [getGradient(from.s), getGradient(from.t)]
  const computeRow = (axis: TextureAxis): TexelTransformRow => {
    const [x, y] = getGradient(axis)
    const byU = roundFloatError((x * d - y * c) / (a * d - b * c))
    const byV = roundFloatError((y * a - x * b) / (a * d - b * c))
    const linear = byU * getTexelCoordinate(from.s, centre) + byV * getTexelCoordinate(from.t, centre)
    return [byU, byV, roundFloatError(getTexelCoordinate(axis, centre) - linear)]
  }
  return { u: computeRow(to.s), v: computeRow(to.t) }
}

/** Clockwise on the image, whose v runs down. */
export function createTexelRotation(pivot: Texel, degrees: number): TexelTransform {
  const [cos, sin] = getCosineAndSine(degrees)
  return createTexelPivotTransform(pivot, [cos, -sin], [sin, cos])
}

/**
 * The projection that gives each point the texel that `map` makes of its present one. So the face's outline moves
 * over the image by `map`, and the image moves over the face by its inverse. Shifts and scalings keep the axes.
 */
export function transformTexels({ s, t, rotation }: Projection, { u, v }: TexelTransform): Projection {
  return { s: combineAxes(s, u[0], t, u[1], u[2]), t: combineAxes(t, v[1], s, v[0], v[2]), rotation }
}

/** `transformTexels` for a face that is laid out `offset` from its own texels, in which space the transform is given. */
export const transformOffsetTexels = (projection: Projection, [x, y]: Texel, { u, v }: TexelTransform): Projection =>
  transformTexels(projection, {
    u: [u[0], u[1], u[2] + (u[0] - 1) * x + u[1] * y],
    v: [v[0], v[1], v[2] + v[0] * x + (v[1] - 1) * y],
  })

function combineAxes(
  own: TextureAxis,
  byOwn: number,
  other: TextureAxis,
  byOther: number,
  offset: number,
): TextureAxis {
  const shift = own.shift * byOwn + other.shift * byOther + offset
  const size = getEffectiveScale(own.scale)
  if (byOther === 0) return { axis: own.axis, shift, scale: byOwn === 1 ? own.scale : size / byOwn }
  const rate = addScaled(scale(own.axis, byOwn / size), other.axis, byOther / getEffectiveScale(other.scale))
  const newSize = Math.sign(size) / length(rate)
  return { axis: scale(rate, newSize), shift, scale: newSize }
}
