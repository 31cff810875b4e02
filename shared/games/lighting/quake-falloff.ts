// The intensity of a Quake point light, by distance and angles.
import type { PointEmitter } from './light-model.ts'

/** The values of `delay`, which also accepts these names. */
export const DELAY_NAMES = ['linear', 'inverse', 'inverse2', 'infinite', 'localmin', 'inverse2a'] as const
export const DELAY_LINEAR = 0
const DELAY_INVERSE = 1
const DELAY_INVERSE_SQUARE = 2
export const DELAY_MINIMUM = 4
const DELAY_OFFSET_SQUARE = 5

/** The scaled distance at which the inverse formulas give the light's own level. */
const UNIT_DISTANCE = 128
const MIN_DISTANCE = 0.1
/** Longer than the diagonal of the largest world. */
const MAX_REACH = 2 ** 18

export interface QuakeFalloff {
  readonly delay: number
  /** The magnitude of `light`. */
  readonly level: number
  /** Multiplies the distance. */
  readonly attenuation: number
  readonly angleScale: number
  /** Of half the cone's angles. Both are -Infinity for a light without a cone. */
  readonly innerCosine: number
  readonly outerCosine: number
}

/** The result is a fraction of `level`. */
export function createIntensityFunction(falloff: QuakeFalloff): PointEmitter['getIntensity'] {
  const { delay, level, attenuation, angleScale, innerCosine, outerCosine } = falloff
  const distanceScale = attenuation / (delay === DELAY_LINEAR ? level : UNIT_DISTANCE)
  return (distance, cosine, axisCosine) => {
    if (axisCosine < outerCosine) return 0
    let factor = 1 - angleScale + angleScale * cosine
    if (axisCosine < innerCosine) factor *= (axisCosine - outerCosine) / (innerCosine - outerCosine)
    const x = Math.max(distance, MIN_DISTANCE) * distanceScale
    switch (delay) {
      case DELAY_LINEAR:
        return x < 1 ? factor * (1 - x) : 0
      case DELAY_INVERSE:
        return factor / x
      case DELAY_INVERSE_SQUARE:
        return factor / (x * x)
      case DELAY_OFFSET_SQUARE:
        return factor / ((x + 1) * (x + 1))
      default:
        return factor
    }
  }
}

/** The distance at which the light ends or, for the inverse formulas, falls to `cutoffLevel`. */
export function computeReach({ delay, level, attenuation }: QuakeFalloff, cutoffLevel: number): number {
  const ratio = level / cutoffLevel
  let scaledReach = Infinity
  if (delay === DELAY_LINEAR) scaledReach = level
  else if (delay === DELAY_INVERSE) scaledReach = UNIT_DISTANCE * ratio
  else if (delay === DELAY_INVERSE_SQUARE) scaledReach = UNIT_DISTANCE * Math.sqrt(ratio)
  else if (delay === DELAY_OFFSET_SQUARE) scaledReach = UNIT_DISTANCE * Math.max(0, Math.sqrt(ratio) - 1)
  return Math.min(MAX_REACH, scaledReach / attenuation)
}
