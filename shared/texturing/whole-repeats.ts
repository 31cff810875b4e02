import { minBy } from 'es-toolkit'
import type { TextureSize } from '../base/texture-image.ts'
import { roundFloatError } from '../geometry/tolerances.ts'
import {
  createTexelPivotTransform,
  createTexelScaling,
  hasRotation,
  invertLinearPart,
  type Texel,
  type TexelTransform,
} from './texel-transform.ts'

/** The nearest multiple of `repeat` that is at least `minCount` repeats from 0. */
const roundToRepeats = (texels: number, repeat: number, minCount: number): number =>
  Math.sign(texels) * Math.max(minCount, Math.round(Math.abs(texels) / repeat)) * repeat

/**
 * The transform about `pivot` that rounds `loop` to whole repeats. With `isConformal` the texels keep their shape.
 * Otherwise they change only in proportion to their distance along the loop.
 */
export function createRepeatRounding(
  [u, v]: Texel,
  { width, height }: TextureSize,
  pivot: Texel,
  isConformal = false,
): TexelTransform {
  const isHorizontal = Math.abs(u / width) >= Math.abs(v / height)
  const errorU = (roundToRepeats(u, width, Number(isHorizontal)) - u) / (u * u + v * v)
  const errorV = (roundToRepeats(v, height, Number(!isHorizontal)) - v) / (u * u + v * v)
  const across = Number(isConformal)
  return createTexelPivotTransform(
    pivot,
    [1 + roundFloatError(errorU * u + across * errorV * v), roundFloatError(errorU * v - across * errorV * u)],
    [roundFloatError(errorV * u - across * errorU * v), 1 + roundFloatError(errorV * v + across * errorU * u)],
  )
}

const getGreatestCommonDivisor = (a: number, b: number): number =>
  b === 0 ? Math.abs(a) : getGreatestCommonDivisor(b, a % b)

const transformLoop = ({ u, v }: TexelTransform, [x, y]: Texel): Texel => [u[0] * x + u[1] * y, v[0] * x + v[1] * y]

/** Whether `transform` maps each of `loops` to whole repeats of `size`. */
export function keepsLoopsClosed(
  transform: TexelTransform,
  loops: readonly Texel[],
  { width, height }: TextureSize,
): boolean {
  const isWhole = (texels: number, repeat: number): boolean =>
    Math.abs(texels - roundToRepeats(texels, repeat, 0)) < 1e-3
  return loops.map((loop) => transformLoop(transform, loop)).every(([u, v]) => isWhole(u, width) && isWhole(v, height))
}

/**
 * The transform about `pivot` to apply after `transform`, so that `loops`, which are whole repeats, are so again.
 * A scaling gets the nearest scales, and a rotation the nearest angle and size. If there is none, it is undone.
 */
export function createLoopCorrection(
  transform: TexelTransform,
  loops: readonly Texel[],
  size: TextureSize,
  pivot: Texel,
): TexelTransform {
  if (!hasRotation(transform)) {
    const divisors = [0, 1].map((axis) => loops.map((loop) => loop[axis]!).reduce(getGreatestCommonDivisor, 0))
    const [u, v] = transformLoop(transform, [divisors[0]!, divisors[1]!])
    return createTexelScaling(pivot, [
      roundToRepeats(u, size.width, 1) / u || 1,
      roundToRepeats(v, size.height, 1) / v || 1,
    ])
  }
  const transformed = loops.map((loop) => transformLoop(transform, loop))
  const rounding = createRepeatRounding(
    minBy(transformed, (loop) => Math.hypot(...loop))!,
    size,
    pivot,
    true,
  )
  return keepsLoopsClosed(rounding, transformed, size) ? rounding : invertLinearPart(transform, pivot)
}
