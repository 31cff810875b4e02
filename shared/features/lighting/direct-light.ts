// Turns a face's stored visibility into light. No rays are traced here.
import type { OcclusionResponse, PointEmitter } from '../../games/lighting/light-model.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { withCapacity } from './box-tree.ts'
import type { FaceLight } from './face-light.ts'
import { MASK_BITS, type LuxelMask } from './point-visibility.ts'
import type { SampledFace } from './scene-types.ts'

function getOcclusionFactor({ scale, gain }: OcclusionResponse, occlusion: number): number {
  return 1 - Math.min(1, scale * (gain === 1 ? occlusion : occlusion ** gain))
}

function addPointLight(
  target: Float32Array,
  { face, positions, normals }: SampledFace,
  occlusion: Float32Array | null,
  origin: Vec3,
  { color, reach, axis, isMinimum, isOneSided, getIntensity, occlusion: response }: PointEmitter,
  mask: LuxelMask,
): void {
  const { normal, isTwoSided } = face
  for (let word = 0; word < mask.length; word++) {
    for (let bits = mask[word]!; bits !== 0; bits &= bits - 1) {
      const luxel = word * MASK_BITS + 31 - Math.clz32(bits & -bits)
      const offset = luxel * 3
      const x = origin[0] - positions[offset]!
      const y = origin[1] - positions[offset + 1]!
      const z = origin[2] - positions[offset + 2]!
      const distance = Math.max(1e-3, Math.sqrt(x * x + y * y + z * z))
      if (!(distance <= reach)) continue
      const height = normals
        ? x * normals[offset]! + y * normals[offset + 1]! + z * normals[offset + 2]!
        : x * normal[0] + y * normal[1] + z * normal[2]
      if (height < 0 && !isTwoSided) continue
      const axisCosine = axis ? -(x * axis[0] + y * axis[1] + z * axis[2]) / distance : 1
      if (isOneSided && axisCosine <= 0) continue
      let intensity = getIntensity(distance, Math.abs(height) / distance, axisCosine)
      if (occlusion && response) intensity *= getOcclusionFactor(response, occlusion[luxel]!)
      if (isMinimum) {
        target[offset] = Math.max(target[offset]!, color[0] * intensity)
        target[offset + 1] = Math.max(target[offset + 1]!, color[1] * intensity)
        target[offset + 2] = Math.max(target[offset + 2]!, color[2] * intensity)
      } else {
        target[offset]! += color[0] * intensity
        target[offset + 1]! += color[1] * intensity
        target[offset + 2]! += color[2] * intensity
      }
    }
  }
}

/** Adds the light of `face.lights[index]` to `target`, which has three numbers for each luxel. */
export function addLight(target: Float32Array, face: FaceLight, index: number): void {
  const { emitter, origin } = face.lights[index]!
  const factors = face.factors[index]!
  const { occlusion } = face
  if (emitter.kind === 'point') {
    return addPointLight(target, face.samples!, occlusion, origin, emitter, factors as LuxelMask)
  }
  const { color, occlusion: response } = emitter
  const weights = factors as Float32Array
  for (let luxel = 0; luxel < weights.length; luxel++) {
    const weight = weights[luxel]! * (occlusion && response ? getOcclusionFactor(response, occlusion[luxel]!) : 1)
    target[luxel * 3]! += color[0] * weight
    target[luxel * 3 + 1]! += color[1] * weight
    target[luxel * 3 + 2]! += color[2] * weight
  }
}

/** Gives each luxel without a sample the three `values` of the nearest that has one. */
export function fillInvalidLuxels(values: Float32Array | Uint8Array, { nearestValid }: SampledFace): void {
  for (let luxel = 0; luxel < nearestValid.length; luxel++) {
    const source = nearestValid[luxel]!
    if (source === luxel) continue
    values[luxel * 3] = values[source * 3]!
    values[luxel * 3 + 1] = values[source * 3 + 1]!
    values[luxel * 3 + 2] = values[source * 3 + 2]!
  }
}

/** Sums the lights at these `indices` of `face.lights` into `target`. */
export function sumLights(target: Float32Array, face: FaceLight, indices: readonly number[]): void {
  const samples = face.samples!
  const minimumIndices: number[] = []
  target.fill(0, 0, samples.positions.length)
  for (const index of indices) {
    const { emitter } = face.lights[index]!
    if (emitter.kind === 'point' && emitter.isMinimum) minimumIndices.push(index)
    else addLight(target, face, index)
  }
  for (const index of minimumIndices) addLight(target, face, index)
  fillInvalidLuxels(target, samples)
}

let halfBlurred = new Float32Array(0)

export function blurLight(light: Float32Array, { grid: { width, height } }: SampledFace, sideWeight: number): void {
  const rowSize = width * 3
  const size = rowSize * height
  const source = (halfBlurred = withCapacity(halfBlurred, size))
  const side = sideWeight / (1 + 2 * sideWeight)
  const centre = 1 - 2 * side
  for (let start = 0; start < size; start += rowSize) {
    for (let index = start, end = start + rowSize; index < end; index++) {
      const sum = light[index - 3 < start ? index : index - 3]! + light[index + 3 >= end ? index : index + 3]!
      source[index] = light[index]! * centre + sum * side
    }
  }
  for (let index = 0; index < size; index++) {
    const sum =
      source[index < rowSize ? index : index - rowSize]! + source[index + rowSize >= size ? index : index + rowSize]!
    light[index] = source[index]! * centre + sum * side
  }
}
