import { concatenateArrays } from '../../base/concatenate-arrays.ts'
import type { Task } from '../../base/task.ts'
import { RayDirections } from './bounce-rays.ts'
import { gatherLight, SHARED_RAY_COUNT, type BounceShare, type PatchTable } from './bounce-share.ts'

/** The iteration ends once no patch reflects more light than this. */
const MIN_LIGHT = 1e-3
const PATCHES_PER_STEP = 8192

/** The patch that each shared ray hits, and its weight. */
function* findSharedHits(table: PatchTable): Task<[patches: Uint32Array, weights: Float32Array]> {
  const patches = new Uint32Array(table.patchCount * SHARED_RAY_COUNT)
  const weights = new Float32Array(patches.length)
  const targetFaces = new Map<BounceShare, ReturnType<PatchTable['resolveTargets']>>()
  for (const { share, normal, patchCount, localPatch, firstPatch } of table.faces) {
    yield firstPatch / table.patchCount
    const faces = targetFaces.getOrInsertComputed(share, () => table.resolveTargets(share.targetKeys))
    const directions = new RayDirections(normal)
    for (let patch = 0; patch < patchCount; patch++) {
      table.findHits(directions, share.origins, localPatch + patch, share, SHARED_RAY_COUNT, faces)
      for (let ray = 0, hit = (firstPatch + patch) * SHARED_RAY_COUNT; ray < SHARED_RAY_COUNT; ray++, hit++) {
        patches[hit] = table.hitPatches[ray]!
        weights[hit] = table.hitWeights[ray]! * share.exposure[localPatch + patch]!
      }
    }
  }
  return [patches, weights]
}

/** Multiplies `light` by `reflectance` and adds it to `total`. Returns its largest value. */
function reflectLight(light: Float32Array, reflectance: Float32Array, total: Float32Array): number {
  let largest = 0
  for (let index = 0; index < light.length; index++) {
    const value = (light[index]! *= reflectance[index]!)
    total[index]! += value
    largest = Math.max(largest, Math.abs(value))
  }
  return largest
}

/** The light that leaves each patch of `table` in `bounceCount` bounces together: three numbers for each. */
export function* computeReflectedLight(
  shares: readonly BounceShare[],
  table: PatchTable,
  bounceCount: number,
): Task<Float32Array> {
  const reflectance = concatenateArrays(
    Float32Array,
    shares.map((share) => share.reflectance),
  )
  let light: Float32Array = concatenateArrays(
    Float32Array,
    shares.map((share) => share.directLight),
  )
  let next: Float32Array = new Float32Array(light.length)
  const total = new Float32Array(light.length)
  if (reflectLight(light, reflectance, total) < MIN_LIGHT || bounceCount <= 1) return total
  const [hitPatches, hitWeights] = yield* findSharedHits(table)
  for (let bounce = 1; bounce < bounceCount; bounce++) {
    for (let patch = 0; patch < table.patchCount; patch++) {
      if (patch % PATCHES_PER_STEP === 0) yield 1
      gatherLight(light, hitPatches, hitWeights, patch * SHARED_RAY_COUNT, (patch + 1) * SHARED_RAY_COUNT, next, patch)
    }
    ;[light, next] = [next, light]
    if (reflectLight(light, reflectance, total) < MIN_LIGHT) break
  }
  return total
}
