import type { SkyEmitter } from '../../games/lighting/light-model.ts'
import type { SampledFace } from './scene-types.ts'
import { sampleSparsely } from './sparse-sampling.ts'
import { clipRayToHit, NO_SLOT, setRay, setRayLimit, type BrushTracer } from './tracer.ts'

export const SKY_RAY_LENGTH = 2 ** 20
/** The share of the summed weights by which neighbouring samples may differ without a sample between them. */
const TOLERANCE = 0.03
/** A brush whose face is coplanar with the sky's does not hide it. */
const SKY_MARGIN = 0.01

/** A sun that shines along a face lights it, if `angleScale` is below 1. */
const MIN_COSINE = -0.01

export interface SkyTracers {
  readonly tracer: BrushTracer
  /** Holds only the brushes that have a sky face. */
  readonly skyTracer: BrushTracer
}

/** Whether the current ray first meets a sky face. `occluders[index]` caches what hid the sky in its direction. */
function reachesSky({ tracer, skyTracer }: SkyTracers, occluders: Int32Array, index: number): boolean {
  const likelySlot = occluders[index]!
  if (tracer.castsShadow(likelySlot) && tracer.hitsSlot(likelySlot)) clipRayToHit(-SKY_MARGIN)
  const skySlot = skyTracer.traverseTree(true)
  if (!skyTracer.entersSky(skySlot)) return false
  setRayLimit(SKY_RAY_LENGTH)
  skyTracer.hitsSlot(skySlot)
  clipRayToHit(SKY_MARGIN)
  const occluder = tracer.traverseTree(false)
  if (occluder !== NO_SLOT) occluders[index] = occluder
  return occluder === NO_SLOT
}

/** The factor of `emitter.color` at each luxel; `null` if all are 0. `occluders` has an element for each direction. */
export function traceSkyWeights(
  tracers: SkyTracers,
  samples: SampledFace,
  { directions, weights, angleScale }: SkyEmitter,
  occluders: Int32Array,
): Float32Array | null {
  const { positions, normals, validity, face } = samples
  let isLit = false

  function evaluateLuxel(luxel: number): number {
    const normalX = normals ? normals[luxel * 3]! : face.normal[0]
    const normalY = normals ? normals[luxel * 3 + 1]! : face.normal[1]
    const normalZ = normals ? normals[luxel * 3 + 2]! : face.normal[2]
    let sum = 0
    for (let index = 0; index < directions.length; index++) {
      const direction = directions[index]!
      const x = direction[0]
      const y = direction[1]
      const z = direction[2]
      const signedCosine = normalX * x + normalY * y + normalZ * z
      const cosine = face.isTwoSided ? Math.abs(signedCosine) : signedCosine
      if (cosine < MIN_COSINE) continue
      setRay(positions[luxel * 3]!, positions[luxel * 3 + 1]!, positions[luxel * 3 + 2]!, x, y, z, SKY_RAY_LENGTH)
      if (reachesSky(tracers, occluders, index))
        sum += weights[index]! * (1 - angleScale + angleScale * Math.max(0, cosine))
    }
    isLit ||= sum !== 0
    return sum
  }

  let values: Float32Array
  if (directions.length > 1) {
    const tolerance = TOLERANCE * weights.reduce((sum, weight) => sum + Math.abs(weight), 0)
    values = sampleSparsely(samples, tolerance, evaluateLuxel)
  } else {
    values = new Float32Array(validity.length)
    for (let luxel = 0; luxel < values.length; luxel++) if (validity[luxel]) values[luxel] = evaluateLuxel(luxel)
  }
  return isLit ? values : null
}
