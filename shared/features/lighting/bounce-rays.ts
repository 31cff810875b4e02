// The rays with which patches gather indirect light. They depend on the geometry alone.
import type { Task } from '../../base/task.ts'
import type { Box } from '../../geometry/box.ts'
import { createAxisVector, cross, normalize, type Vec3 } from '../../geometry/vec3.ts'
import type { FacePatches } from './bounce-patches.ts'
import type { RayTracer } from './scene-types.ts'

const MAX_RAY_COUNT = 256
/** Distances are stored in whole units, in 16 bits. */
const MAX_DISTANCE = 65_535
/** A point this far before a hit is outside the brush that was hit. */
const HIT_CLEARANCE = 0.25

/** A ray's target is one of these two, or an index in a list of face keys. */
const NO_TARGET = 0
export const SKY_TARGET = 1

/** `rayCount` values for each patch. */
export interface PatchRays {
  readonly targets: Uint32Array
  readonly distances: Uint16Array
}

/** Cosine-distributed directions about +Z, from Sobol's sequence. Each prefix whose length is a power of 2 is stratified. */
const LOCAL_DIRECTIONS = Float64Array.from(
  Array.from({ length: MAX_RAY_COUNT }, (_, index) => {
    let first = 0
    let second = 0
    for (let bit = 1, vector = MAX_RAY_COUNT / 2; bit <= index; bit *= 2, vector ^= vector >> 1) {
      if (!(index & bit)) continue
      first ^= MAX_RAY_COUNT / 2 / bit
      second ^= vector
    }
    // The shift centres the samples in their strata, for prefixes of 16 and more.
    const squaredSine = ((first + 8.5) / MAX_RAY_COUNT) % 1
    const angle = (2 * Math.PI * second) / MAX_RAY_COUNT
    return [
      Math.sqrt(squaredSine) * Math.cos(angle),
      Math.sqrt(squaredSine) * Math.sin(angle),
      Math.sqrt(1 - squaredSine),
    ]
  }).flat(),
)

/** The directions of the rays of one face's patches. Each patch turns them by an angle that its origin decides. */
export class RayDirections {
  static readonly #values = new Float64Array(MAX_RAY_COUNT * 3)
  readonly #normal: Vec3
  readonly #tangent: Vec3
  readonly #bitangent: Vec3

  constructor(normal: Vec3) {
    this.#normal = normal
    this.#tangent = normalize(cross(normal, createAxisVector(Math.abs(normal[2]) > 0.9 ? 0 : 2)))
    this.#bitangent = cross(normal, this.#tangent)
  }

  /** Three numbers for each of `rayCount` rays. The next call on any face reuses the array. */
  compute(origins: Float32Array, patch: number, rayCount: number): Float64Array {
    const values = RayDirections.#values
    const angle = origins[patch * 3]! * 12.9898 + origins[patch * 3 + 1]! * 78.233 + origins[patch * 3 + 2]! * 37.719
    const cosine = Math.cos(angle)
    const sine = Math.sin(angle)
    for (let axis = 0; axis < 3; axis++) {
      const x = this.#tangent[axis]! * cosine + this.#bitangent[axis]! * sine
      const y = this.#bitangent[axis]! * cosine - this.#tangent[axis]! * sine
      const z = this.#normal[axis]!
      for (let offset = 0; offset < rayCount * 3; offset += 3)
        values[offset + axis] =
          LOCAL_DIRECTIONS[offset]! * x + LOCAL_DIRECTIONS[offset + 1]! * y + LOCAL_DIRECTIONS[offset + 2]! * z
    }
    return values
  }
}

/** Whether the first `length` units of a ray come within one unit of `box`. */
function crossesBox(
  origins: Float32Array,
  patch: number,
  directions: Float64Array,
  ray: number,
  length: number,
  box: Box,
): boolean {
  let entry = 0
  let exit = length
  for (let axis = 0; axis < 3 && entry <= exit; axis++) {
    const inverse = 1 / (directions[ray * 3 + axis]! || 1e-30)
    const low = (box.min[axis]! - 1 - origins[patch * 3 + axis]!) * inverse
    const high = (box.max[axis]! + 1 - origins[patch * 3 + axis]!) * inverse
    entry = Math.max(entry, Math.min(low, high))
    exit = Math.min(exit, Math.max(low, high))
  }
  return entry <= exit
}

/** Traces rays, and numbers the faces that they hit. No ray crosses the surface of an opaque liquid. */
export class BounceRayTracer {
  /** The key of the face of each target. */
  readonly targetKeys: number[] = [-1, -1]
  readonly #addTarget = (key: number): number => this.targetKeys.push(key) - 1
  readonly #targetsByKey: Map<number, number>
  readonly #tracer: RayTracer

  constructor(tracer: RayTracer) {
    this.#tracer = tracer
    this.#targetsByKey = new Map([[-1, NO_TARGET]])
  }

  /** Overwrites `rays`: all of them, or those that cross one of `changedBoxes`. */
  *trace(patches: FacePatches, rays: PatchRays, changedBoxes: readonly Box[] | null): Task<void> {
    const rayDirections = new RayDirections(patches.samples.face.normal)
    for (let patch = 0; patch < patches.count; patch++) {
      if (patch % 32 === 31) yield 0
      this.#tracePatch(patches, patch, rayDirections, rays, changedBoxes)
    }
  }

  #tracePatch(
    { origins, count }: FacePatches,
    patch: number,
    rayDirections: RayDirections,
    { targets, distances }: PatchRays,
    changedBoxes: readonly Box[] | null,
  ): void {
    const tracer = this.#tracer
    const rayCount = targets.length / count
    const directions = rayDirections.compute(origins, patch, rayCount)
    const x = origins[patch * 3]!
    const y = origins[patch * 3 + 1]!
    const z = origins[patch * 3 + 2]!
    const isSubmerged = tracer.isSubmerged(x, y, z)
    tracer.includesLiquids = !isSubmerged
    for (let ray = 0; ray < rayCount; ray++) {
      const index = patch * rayCount + ray
      if (changedBoxes) {
        let isCrossing = false
        for (const box of changedBoxes)
          isCrossing ||= crossesBox(origins, patch, directions, ray, distances[index]!, box)
        if (!isCrossing) continue
      }
      const dx = directions[ray * 3]!
      const dy = directions[ray * 3 + 1]!
      const dz = directions[ray * 3 + 2]!
      const distance = tracer.traceNearest(x, y, z, dx, dy, dz, MAX_DISTANCE)
      distances[index] = Math.round(distance)
      targets[index] = tracer.hitsSky
        ? SKY_TARGET
        : this.#targetsByKey.getOrInsertComputed(tracer.hitKey, this.#addTarget)
      const before = distance - HIT_CLEARANCE
      if (isSubmerged && !tracer.isSubmerged(x + dx * before, y + dy * before, z + dz * before))
        targets[index] = NO_TARGET
    }
    tracer.includesLiquids = false
  }
}
