// What the shards exchange for the bounces, and the gathering of light along rays.
import type { BounceSettings } from '../../games/lighting/light-model.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import type { LuxelGrid } from './baker-types.ts'
import { RayDirections, type PatchRays } from './bounce-rays.ts'

/** Only the last bounce uses all rays. Its many rays average out the noise of the earlier ones, which use this many. */
export const SHARED_RAY_COUNT = 16

/** Per face: key, patch count, normal, width, height, `sAxis`, `sOffset`, `tAxis`, `tOffset`. */
const RECORD_SIZE = 15

/** The patches of one shard's reflecting faces, face by face. */
export interface BounceShare extends PatchRays {
  readonly records: Float64Array
  readonly luxelPatches: Uint16Array
  /** The face key of each value in `targets`. */
  readonly targetKeys: Float64Array
  /** Three numbers for each patch. */
  readonly origins: Float32Array
  readonly directLight: Float32Array
  readonly reflectance: Float32Array
  /** The part of arriving light that ambient occlusion leaves, for each patch. */
  readonly exposure: Float32Array
}

export const createShareRecord = (key: number, patchCount: number, normal: Vec3, grid: LuxelGrid): number[] => [
  key,
  patchCount,
  ...normal,
  grid.width,
  grid.height,
  ...grid.sAxis,
  grid.sOffset,
  ...grid.tAxis,
  grid.tOffset,
]

export interface SharedFace {
  readonly share: BounceShare
  readonly recordOffset: number
  readonly luxelOffset: number
  readonly patchCount: number
  /** The index of its first patch within `share`, and among the patches of all shares. */
  readonly localPatch: number
  readonly firstPatch: number
  readonly normal: Vec3
}

/** Finds the patches that rays hit, among those of all shards. */
export class PatchTable {
  readonly faces: SharedFace[] = []
  readonly patchCount: number
  /** The results of `findHits`: a patch and its weight for each ray. A ray that hits none has a weight of 0. */
  readonly hitPatches: Uint32Array
  readonly hitWeights: Float32Array
  readonly #facesByKey = new Map<number, SharedFace>()
  readonly #minDistance: number

  constructor(shares: readonly BounceShare[], { minDistance = 0, rayCount }: BounceSettings) {
    let firstPatch = 0
    for (const share of shares) {
      const { records } = share
      for (
        let recordOffset = 0, luxelOffset = 0, localPatch = 0;
        recordOffset < records.length;
        recordOffset += RECORD_SIZE
      ) {
        const patchCount = records[recordOffset + 1]! | 0
        const normal: Vec3 = [records[recordOffset + 2]!, records[recordOffset + 3]!, records[recordOffset + 4]!]
        const face = { share, recordOffset, luxelOffset, patchCount, localPatch, firstPatch, normal }
        this.faces.push(face)
        this.#facesByKey.set(records[recordOffset]!, face)
        luxelOffset += (records[recordOffset + 5]! * records[recordOffset + 6]!) | 0
        localPatch += patchCount
        firstPatch += patchCount
      }
    }
    this.patchCount = firstPatch
    this.#minDistance = minDistance
    this.hitPatches = new Uint32Array(rayCount)
    this.hitWeights = new Float32Array(rayCount)
  }

  resolveTargets(targetKeys: Iterable<number>): (SharedFace | undefined)[] {
    return Array.from(targetKeys, (key) => this.#facesByKey.get(key))
  }

  /** `patch` is an index in `origins` and `rays`, which has `rayCount` rays for each. */
  findHits(
    directions: RayDirections,
    origins: Float32Array,
    patch: number,
    { targets, distances }: PatchRays,
    rayCount: number,
    targetFaces: readonly (SharedFace | undefined)[],
  ): void {
    const { hitPatches, hitWeights } = this
    const minDistance = this.#minDistance
    const vectors = directions.compute(origins, patch, rayCount)
    for (let ray = 0; ray < rayCount; ray++) {
      const face = targetFaces[targets[patch * rayCount + ray]!]
      hitPatches[ray] = hitWeights[ray] = 0
      if (!face) continue
      const distance = distances[patch * rayCount + ray]!
      const x = origins[patch * 3]! + vectors[ray * 3]! * distance
      const y = origins[patch * 3 + 1]! + vectors[ray * 3 + 1]! * distance
      const z = origins[patch * 3 + 2]! + vectors[ray * 3 + 2]! * distance
      const { records, luxelPatches } = face.share
      const offset = face.recordOffset
      const width = records[offset + 5]! | 0
      const s = x * records[offset + 7]! + y * records[offset + 8]! + z * records[offset + 9]! + records[offset + 10]!
      const t =
        x * records[offset + 11]! + y * records[offset + 12]! + z * records[offset + 13]! + records[offset + 14]!
      const column = Math.max(0, Math.min(width - 1, (s + 0.5) | 0))
      const row = Math.max(0, Math.min((records[offset + 6]! | 0) - 1, (t + 0.5) | 0))
      hitPatches[ray] = face.firstPatch + luxelPatches[face.luxelOffset + row * width + column]!
      hitWeights[ray] = (distance < minDistance ? (distance * distance) / (minDistance * minDistance) : 1) / rayCount
    }
  }
}

/** Writes the weighted sum of `light` over the hits from `start` to `end` to patch `patch` of `result`. */
export function gatherLight(
  light: Float32Array,
  hitPatches: Uint32Array,
  hitWeights: Float32Array,
  start: number,
  end: number,
  result: Float32Array,
  patch: number,
): void {
  let red = 0
  let green = 0
  let blue = 0
  for (let hit = start; hit < end; hit++) {
    const offset = hitPatches[hit]! * 3
    const weight = hitWeights[hit]!
    red += light[offset]! * weight
    green += light[offset + 1]! * weight
    blue += light[offset + 2]! * weight
  }
  result[patch * 3] = red
  result[patch * 3 + 1] = green
  result[patch * 3 + 2] = blue
}
