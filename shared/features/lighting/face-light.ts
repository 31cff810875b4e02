import type { LightRules } from '../../games/lighting/light-model.ts'
import { getDistanceToBox } from '../../geometry/box.ts'
import { dot, equal, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { computeAreaWeights } from './area-light.ts'
import type { BrushFace } from './brush-face.ts'
import type { LightRecord } from './light-index.ts'
import type { FaceLightmap } from './lightmap-store.ts'
import { computeOcclusion } from './occlusion.ts'
import { clearDryLuxels, computeRegions, tracePointVisibility, type LuxelMask } from './point-visibility.ts'
import { placeSamples } from './sample-positions.ts'
import type { SampledFace } from './scene-types.ts'
import type { LightScene } from './scene.ts'
import { traceSkyWeights } from './sky-visibility.ts'
import { computeSmoothNormals } from './smooth-normals.ts'

/** Which luxels see a point emitter, or each luxel's factor of another emitter's colour. */
export type LightFactors = LuxelMask | Float32Array

/** Whether it has many directions, and so is left until the direct light is shown. */
export const isAmbient = ({ emitter }: LightRecord): boolean => emitter.kind === 'sky' && emitter.directions.length > 1

export const compareLights = (a: LightRecord, b: LightRecord): number => a.sourceId - b.sourceId || a.index - b.index

export function areNumbersEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false
  return a.length === b.length
}

function hasPointInFront(points: readonly Vec3[], normal: Vec3, distance: number): boolean {
  for (const point of points) if (dot(point, normal) > distance) return true
  return false
}

/** All that is known about the light on one face. It outlives edits of its brush, so that old light can stay on show. */
export class FaceLight {
  face: BrushFace
  /** `null` if the face is buried or outside, and `undefined` until they are placed again. */
  samples: SampledFace | null | undefined = undefined
  /** How many times the resolution of `samples` is halved, and how many times the luxel budget would have it. */
  level = 0
  plannedLevel = 0
  isOutside = false
  /** The version of the interior that `isOutside` is from; 0 if it is an assumption. */
  interiorVersion = 0
  /** The lights that reach the face, in the order in which they are summed. */
  lights: LightRecord[] = []
  factors: LightFactors[] = []
  /** The lights whose rays have yet to be traced. */
  pendingLights: LightRecord[] = []
  occlusion: Float32Array | null = null
  isOcclusionStale = true
  bounce: Float32Array | null = null
  /** Rises with each change of the direct light. */
  revision = 0
  isLightmapStale = true
  /** As last reported; `undefined` if nothing has been. */
  lightmap: FaceLightmap | null | undefined = undefined
  #regions: number[] = []

  constructor(face: BrushFace) {
    this.face = face
  }

  markChanged(): void {
    this.revision++
    this.isLightmapStale = true
  }

  clearSamples(isOutside: boolean): void {
    this.isOutside = isOutside
    this.interiorVersion = 0
    this.samples = isOutside ? null : undefined
    this.lights = []
    this.factors = []
    this.pendingLights = []
    this.#regions = []
    this.clearOcclusion()
  }

  clearOcclusion(): void {
    this.occlusion = null
    this.isOcclusionStale = true
    this.markChanged()
  }

  placeSamples(scene: LightScene, level: number): void {
    const { face } = this
    const { tracer, model, rules } = scene
    tracer.receiverId = face.ownerId
    this.level = level
    const placed = placeSamples(tracer, face, () => face.getGrid(model, level), rules.sampleOffset)
    this.samples = null
    if (!placed) return
    const { grid, positions, validity, nearestValid } = placed
    const isSmoothed = face.surface.smoothAngle > 0 && !face.isBack
    const normals = isSmoothed ? computeSmoothNormals(face, positions, scene) : null
    this.samples = { face, grid, positions, validity, nearestValid, normals }
    // The copy has no spare capacity.
    this.#regions = computeRegions(this.samples).slice()
    if (this.bounce && this.bounce.length !== positions.length) {
      // Until the next bounce, the light of one old luxel stands in for all.
      const { bounce } = this
      const offset = Math.floor(bounce.length / 6) * 3
      this.bounce = positions.map((_, index) => bounce[offset + (index % 3)]!)
    }
  }

  /** False if the planes or the distance rule out any light from `light`. */
  mayReceive({ emitter, origin, tracedReach, isBuried }: LightRecord, sampleOffset: number): boolean {
    if (isBuried) return false
    if (emitter.kind === 'sky') return true
    const { normal, distance, polygon, box, isTwoSided } = this.face
    if (getDistanceToBox(box, origin) > tracedReach + sampleOffset) return false
    const isPlanar = !isTwoSided && !this.samples!.normals
    if (emitter.kind === 'area') {
      if (isPlanar && !hasPointInFront(emitter.polygon, normal, distance + sampleOffset)) return false
      return hasPointInFront(polygon, emitter.normal, dot(origin, emitter.normal) - sampleOffset)
    }
    if (isPlanar && dot(origin, normal) < distance + sampleOffset - 0.01) return false
    const axis = emitter.isOneSided && emitter.axis
    return !axis || hasPointInFront(polygon, axis, dot(origin, axis) - sampleOffset)
  }

  hasLight(light: LightRecord): boolean {
    const index = this.#findInsertionIndex(light)
    return index < this.lights.length && this.lights[index] === light
  }

  #findInsertionIndex(light: LightRecord): number {
    let low = 0
    for (let high = this.lights.length; low < high;) {
      const middle = (low + high) >> 1
      if (compareLights(this.lights[middle]!, light) < 0) low = middle + 1
      else high = middle
    }
    return low
  }

  removeLight(light: LightRecord): boolean {
    const pendingIndex = this.pendingLights.indexOf(light)
    if (pendingIndex >= 0) this.pendingLights.splice(pendingIndex, 1)
    if (!this.hasLight(light)) return false
    const index = this.#findInsertionIndex(light)
    this.lights.splice(index, 1)
    this.factors.splice(index, 1)
    this.markChanged()
    return true
  }

  /** Traces `pendingLights[pendingIndex]`, and puts the last pending light in its position. */
  traceLight(scene: LightScene, pendingIndex: number): void {
    const { lights, pendingLights } = this
    const light = pendingLights[pendingIndex]!
    pendingLights[pendingIndex] = pendingLights.at(-1)!
    pendingLights.pop()
    scene.tracer.receiverId = this.face.ownerId
    scene.tracer.includesLiquids = !light.isSubmerged
    let factors = this.#computeFactors(scene, light)
    scene.tracer.includesLiquids = false
    if (factors && light.isSubmerged) factors = clearDryLuxels(scene.tracer, this.samples!, factors as LuxelMask)
    const index = this.#findInsertionIndex(light)
    const oldCount = index < lights.length && lights[index] === light ? 1 : 0
    if (!factors) {
      if (oldCount > 0) this.removeLight(light)
      return
    }
    lights.splice(index, oldCount, light)
    // Most lights that reach a face reach all of it, so equal masks are common.
    const neighbour = this.factors[Math.max(0, index - 1)]
    const isShared = Array.isArray(factors) && Array.isArray(neighbour) && areNumbersEqual(factors, neighbour)
    this.factors.splice(index, oldCount, isShared ? neighbour : factors)
    this.markChanged()
  }

  #computeFactors(scene: LightScene, light: LightRecord): LightFactors | null {
    const samples = this.samples!
    const { emitter } = light
    if (emitter.kind === 'point') return tracePointVisibility(scene.tracer, samples, this.#regions, light)
    if (emitter.kind === 'sky') return traceSkyWeights(scene, samples, emitter, light.skyOccluders!)
    return computeAreaWeights(emitter, samples, scene)
  }

  /** Occlusion is left out on a face that has no light to darken. */
  needsOcclusion({ occlusion, bounce }: LightRules): boolean {
    const { receivesOcclusion, minLight } = this.face.surface
    if (!this.isOcclusionStale || !occlusion || !receivesOcclusion || this.face.isTwoSided || !this.samples)
      return false
    return this.lights.length > 0 || bounce !== null || !equal(minLight, ZERO)
  }

  updateOcclusion(scene: LightScene): void {
    scene.tracer.receiverId = this.face.ownerId
    this.occlusion = computeOcclusion(this.samples!, scene, scene.rules.occlusion!)
    this.isOcclusionStale = false
    this.markChanged()
  }
}
