// Indirect light. Each patch gathers it with a fixed number of rays, so the cost is linear in the lit area.
import { concatenateArrays } from '../../base/concatenate-arrays.ts'
import { scaleProgress, type Task } from '../../base/task.ts'
import type { BounceSettings, OcclusionResponse } from '../../games/lighting/light-model.ts'
import { doBoxesTouch, type Box } from '../../geometry/box.ts'
import { AXES, dot } from '../../geometry/vec3.ts'
import { computeReflectedLight } from './bounce-iteration.ts'
import {
  createFacePatches,
  getPatchSize,
  getPlaneKey,
  interpolatePatchLight,
  linkPatches,
  type FacePatches,
  type PatchPlane,
} from './bounce-patches.ts'
import { BounceRayTracer, RayDirections, SKY_TARGET, type PatchRays } from './bounce-rays.ts'
import { createShareRecord, gatherLight, PatchTable, SHARED_RAY_COUNT, type BounceShare } from './bounce-share.ts'
import type { BounceFace, PassScene, SampledFace } from './scene-types.ts'

/** A caster within this distance of a face's box can change its patches. */
const PATCH_MARGIN = 2
/** With more changed boxes than this, testing a ray against them takes longer than tracing it. */
const MAX_CHANGED_BOXES = 16
/** Limits how much a normalised patch concentrates its light on the few faces that it sees. */
const MIN_HIT_FRACTION = 1 / 16

/** What is cached for a face. */
interface FaceBounce {
  readonly patches: FacePatches
  readonly rays: PatchRays
  geometryRevision: number
  /** The `BounceFace.revision` of `directLight`. */
  lightRevision: number
  /** Three numbers for each patch. */
  directLight: Float32Array
}

interface CachedPlane {
  readonly plane: PatchPlane
  readonly geometryRevision: number
}

/** The mean over each patch's valid luxels of `values`, which has `channelCount` numbers for each luxel. */
function averageOverPatches(
  { count, luxelPatches, luxelWeights }: FacePatches,
  values: Float32Array,
  channelCount: number,
): Float32Array {
  const means = new Float32Array(count * channelCount)
  const totalWeights = new Uint32Array(count)
  for (let index = 0; index < luxelPatches.length; index++) {
    const patch = luxelPatches[index]!
    const weight = luxelWeights[index]!
    totalWeights[patch]! += weight
    for (let channel = 0; channel < channelCount; channel++)
      means[patch * channelCount + channel]! += values[index * channelCount + channel]! * weight
  }
  for (let index = 0; index < means.length; index++) means[index]! /= totalWeights[(index / channelCount) | 0]!
  return means
}

/** The part of arriving light that ambient occlusion leaves, for each luxel; `null` for all of it. */
function computeExposure(face: BounceFace, response: OcclusionResponse | undefined): Float32Array | null {
  if (!response) return null
  return face.getOcclusion()?.map((value) => 1 - Math.min(1, response.scale * value ** response.gain)) ?? null
}

/** Adds `factor` times the glow that reaches each patch to `light`. */
function addSkyGlow(
  { patches, rays }: FaceBounce,
  { sky, rayCount }: BounceSettings,
  factor: number,
  light: Float32Array,
): void {
  if (!sky?.glows.length || !rays.targets.includes(SKY_TARGET)) return
  const rayDirections = new RayDirections(patches.samples.face.normal)
  for (let patch = 0; patch < patches.count; patch++) {
    const directions = rayDirections.compute(patches.origins, patch, rayCount)
    const directionSum: [number, number, number] = [0, 0, 0]
    let hitCount = 0
    for (let ray = 0; ray < rayCount; ray++) {
      if (rays.targets[patch * rayCount + ray] !== SKY_TARGET) continue
      hitCount++
      for (let axis = 0; axis < 3; axis++) directionSum[axis]! += directions[ray * 3 + axis]!
    }
    for (const { color, gradient, axis } of sky.glows) {
      const alignment = dot(directionSum, axis)
      for (const channel of AXES)
        light[patch * 3 + channel]! += ((color[channel] * hitCount + gradient[channel] * alignment) * factor) / rayCount
    }
  }
}

const isReflecting = ({ samples: { face } }: BounceFace): boolean => face.surface.reflectsLight ?? face.surface.isWorld

/** Lives as long as its baker. A change of the lights traces no rays, and one of the geometry only those that cross it. */
export class BounceSolver {
  readonly #scene: PassScene
  readonly #rayTracer: BounceRayTracer
  readonly #faces = new WeakMap<SampledFace, FaceBounce>()
  /** By the patches of each plane's first face. */
  readonly #planes = new WeakMap<FacePatches, CachedPlane>()

  constructor(scene: PassScene) {
    this.#scene = scene
    this.#rayTracer = new BounceRayTracer(scene.tracer)
  }

  /** Traces the rays of this shard's faces, and returns what the other shards need of them. */
  *collect(faces: readonly BounceFace[], settings: BounceSettings): Task<BounceShare> {
    for (const [index, face] of faces.entries()) {
      const progress = (0.9 * index) / faces.length
      yield progress
      yield* scaleProgress(this.#updateRays(face.samples, settings), progress, progress)
    }
    const sources = settings.count > 0 ? faces.filter(isReflecting) : []
    return yield* scaleProgress(this.#createShare(sources, settings), 0.9, 1)
  }

  /** Calls `setBounce` on each of `faces`, for which `collect` has run. `shares` are those of all shards. */
  *solve(shares: readonly BounceShare[], faces: readonly BounceFace[], settings: BounceSettings): Task<void> {
    const table = new PatchTable(shares, settings)
    const reflectedLight = yield* scaleProgress(computeReflectedLight(shares, table, settings.count), 0, 0.2)
    const targetFaces = table.resolveTargets(this.#rayTracer.targetKeys)
    const { rayCount, scale = 1 } = settings
    let doneCount = 0
    for (const planeFaces of Map.groupBy(faces, ({ samples }) => getPlaneKey(samples.face)).values()) {
      const progress = 0.2 + (0.8 * doneCount) / faces.length
      doneCount += planeFaces.length
      planeFaces.sort((a, b) => a.samples.face.key - b.samples.face.key)
      const states = planeFaces.map(({ samples }) => this.#faces.get(samples)!)
      const plane = yield* scaleProgress(this.#updatePlane(states), progress, progress)

      const patchLight = new Float32Array(plane.origins.length)
      let firstPatch = 0
      for (const state of states) {
        const { samples, count, origins } = state.patches
        const light = patchLight.subarray(firstPatch * 3, (firstPatch += count) * 3)
        const directions = new RayDirections(samples.face.normal)
        for (let patch = 0; patch < count && table.patchCount > 0; patch++) {
          if (patch % 512 === 0) yield progress
          table.findHits(directions, origins, patch, state.rays, rayCount, targetFaces)
          gatherLight(reflectedLight, table.hitPatches, table.hitWeights, 0, rayCount, light, patch)
        }
        for (let index = 0; index < light.length; index++) light[index]! *= scale
        addSkyGlow(state, settings, settings.sky?.scale ?? 1, light)
      }

      firstPatch = 0
      for (const [index, face] of planeFaces.entries()) {
        yield progress
        const { patches } = states[index]!
        const light = interpolatePatchLight(plane, patches, firstPatch, patchLight)
        const exposure = light && computeExposure(face, settings.occlusion)
        if (exposure)
          for (let offset = 0; offset < light.length; offset++) light[offset]! *= exposure[(offset / 3) | 0]!
        face.setBounce(light)
        firstPatch += patches.count
      }
    }
  }

  /** `null` if anything may have changed. */
  #getChangedBoxes(geometryRevision: number): readonly Box[] | null {
    const boxes = this.#scene.getChangedBoxes(geometryRevision)
    return boxes && boxes.length <= MAX_CHANGED_BOXES ? boxes : null
  }

  *#updateRays(samples: SampledFace, settings: BounceSettings): Task<void> {
    const { rayCount } = settings
    const patchSize = getPatchSize(samples, settings)
    const { tracer, geometryRevision } = this.#scene
    const old = this.#faces.get(samples)
    if (old?.patches.patchSize === patchSize && old.rays.targets.length === old.patches.count * rayCount) {
      if (old.geometryRevision === geometryRevision) return
      const boxes = this.#getChangedBoxes(old.geometryRevision)
      if (boxes && !boxes.some((box) => doBoxesTouch(box, samples.face.box, PATCH_MARGIN))) {
        yield* this.#rayTracer.trace(old.patches, old.rays, boxes)
        old.geometryRevision = geometryRevision
        return
      }
    }
    const patches = yield* createFacePatches(samples, tracer, patchSize)
    const rays = {
      targets: new Uint32Array(patches.count * rayCount),
      distances: new Uint16Array(patches.count * rayCount),
    }
    yield* this.#rayTracer.trace(patches, rays, null)
    this.#faces.set(samples, {
      patches,
      rays,
      geometryRevision,
      lightRevision: NaN,
      directLight: new Float32Array(0),
    })
  }

  #isPlaneCurrent({ plane, geometryRevision }: CachedPlane, faces: readonly FacePatches[]): boolean {
    if (plane.faces.length !== faces.length || plane.faces.some((face, index) => face !== faces[index])) return false
    const isNearPlane = (box: Box): boolean =>
      faces.some(({ samples }) => doBoxesTouch(box, samples.face.box, plane.maxDistance))
    return this.#getChangedBoxes(geometryRevision)?.some(isNearPlane) === false
  }

  *#updatePlane(states: readonly FaceBounce[]): Task<PatchPlane> {
    const { tracer, geometryRevision } = this.#scene
    const faces = states.map(({ patches }) => patches)
    const old = this.#planes.get(faces[0]!)
    const plane = old && this.#isPlaneCurrent(old, faces) ? old.plane : yield* linkPatches(faces, tracer)
    this.#planes.set(faces[0]!, { plane, geometryRevision })
    return plane
  }

  *#createShare(sources: readonly BounceFace[], settings: BounceSettings): Task<BounceShare> {
    const { rayCount } = settings
    const targetKeys = Float64Array.from(this.#rayTracer.targetKeys)
    const isLitTarget = settings.isNormalized
      ? Uint8Array.from(targetKeys, (key) => Number(Boolean(this.#scene.getFace(key))))
      : null
    const states = sources.map(({ samples }) => this.#faces.get(samples)!)
    const origins = concatenateArrays(
      Float32Array,
      states.map(({ patches }) => patches.origins),
    )
    const sharedRayCount = settings.count > 1 ? SHARED_RAY_COUNT : 0
    const targets = new Uint32Array((origins.length / 3) * sharedRayCount)
    const distances = new Uint16Array(targets.length)
    const directLight = new Float32Array(origins.length)
    const reflectance = new Float32Array(origins.length)
    const exposure = new Float32Array(origins.length / 3).fill(1)
    const records: number[] = []
    let firstPatch = 0
    for (const [index, source] of sources.entries()) {
      yield index / sources.length
      const state = states[index]!
      const { patches, rays } = state
      const { face, grid } = source.samples
      if (state.lightRevision !== source.revision)
        state.directLight = averageOverPatches(patches, source.computeDirectLight(), 3)
      state.lightRevision = source.revision
      directLight.set(state.directLight, firstPatch * 3)
      addSkyGlow(state, settings, 1, directLight.subarray(firstPatch * 3))
      const luxelExposure = computeExposure(source, settings.occlusion)
      if (luxelExposure) exposure.set(averageOverPatches(patches, luxelExposure, 1), firstPatch)
      records.push(...createShareRecord(face.key, patches.count, face.normal, grid))

      const color = settings.getReflectance(this.#scene.getTextureColor(face.texture))
      for (let patch = 0; patch < patches.count; patch++, firstPatch++) {
        let hitCount = isLitTarget ? 0 : rayCount
        if (isLitTarget)
          for (let ray = 0; ray < rayCount; ray++) hitCount += isLitTarget[rays.targets[patch * rayCount + ray]!]!
        const hitFraction = Math.max(MIN_HIT_FRACTION, hitCount / rayCount)
        for (let channel = 0; channel < 3; channel++)
          reflectance[firstPatch * 3 + channel] = color[channel]! / hitFraction
        for (let ray = 0; ray < sharedRayCount; ray++) {
          targets[firstPatch * sharedRayCount + ray] = rays.targets[patch * rayCount + ray]!
          distances[firstPatch * sharedRayCount + ray] = rays.distances[patch * rayCount + ray]!
        }
      }
    }
    const luxelPatches = concatenateArrays(
      Uint16Array,
      states.map(({ patches }) => patches.luxelPatches),
    )
    return {
      records: Float64Array.from(records),
      luxelPatches,
      targetKeys,
      targets,
      distances,
      origins,
      directLight,
      reflectance,
      exposure,
    }
  }
}
