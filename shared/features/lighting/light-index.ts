import { isEqual, omit } from 'es-toolkit'
import { getTextureName } from '../../document/brush.ts'
import type { Id } from '../../document/id-table.ts'
import type { EmissiveFace, FaceEmission, LightEmitter, LightStyle } from '../../games/lighting/light-model.ts'
import { computePointsBox, doBoxesTouch, getBoxCorners, growBox, type Box } from '../../geometry/box.ts'
import { getMaxSignedDistance } from '../../geometry/plane.ts'
import { addScaled, AXES, computeCentroid, createAxisVector, equal, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { BoxTree } from './box-tree.ts'
import { RAY_OFFSET } from './emitter-patches.ts'
import { getLuxelSize } from './luxel-grid.ts'
import type { EntityEmitter, MapLights } from './map-lights.ts'
import type { RayTarget } from './point-visibility.ts'
import { getSceneFaceKey } from './scene-types.ts'
import { getSceneFace, type LightScene, type SceneBrush } from './scene.ts'
import { NO_SLOT, SHADOWS_ALL } from './tracer.ts'

/** Beyond any map, and small enough for sums of coordinates to stay exact. */
const MAX_REACH = 2 ** 22
/** A light whose reach grows is traced this much further, so that a scrubbed brightness seldom traces again. */
const REACH_HEADROOM = 1.5
/** Frees a light that lies on a brush's surface, edge or corner. */
const SURFACE_NUDGES = getBoxCorners(growBox({ min: ZERO, max: ZERO }, 0.05))
const AXIS_NUDGES = AXES.flatMap((axis) => [createAxisVector(axis, -1), createAxisVector(axis)])

/** An emitter, for as long as its rays stay the same. */
export interface LightRecord extends RayTarget {
  /** The entity or brush that it belongs to, and its index there. Light is summed in this order. */
  readonly sourceId: Id
  readonly index: number
  entityId: Id
  emitter: LightEmitter
  /** Where its rays end. */
  readonly box: Box
  /** Whether a shadow caster hides it from all faces. */
  readonly isBuried: boolean
  /** Whether it is a point in an opaque liquid. */
  readonly isSubmerged: boolean
  /** For each direction of a sky emitter, what last hid the sky. */
  readonly skyOccluders: Int32Array | null
}

export interface LightListener {
  addLight(light: LightRecord): void
  removeLight(light: LightRecord): void
  /** Its emitter has changed, but not its rays. */
  recolorLight(light: LightRecord): void
}

export interface FaceGlow {
  readonly color: Vec3
  readonly style: LightStyle
  readonly startsOff?: boolean
  readonly entityId: Id
}

type EmissionFunction = (face: EmissiveFace) => FaceEmission

const getReach = (emitter: LightEmitter): number =>
  emitter.kind === 'sky' ? MAX_REACH : Math.min(MAX_REACH, emitter.reach > 0 ? emitter.reach : 0)

export const getReachBox = ({ origin, tracedReach }: LightRecord): Box =>
  growBox({ min: origin, max: origin }, tracedReach)

/** What decides the stored factors of `emitter`, besides the position of a point. */
function getRayParameters(emitter: LightEmitter): unknown {
  if (emitter.kind === 'point') return emitter.isOneSided ? emitter.axis : null
  return omit(emitter, ['color', 'style', 'startsOff', 'occlusion', 'skipsBounce'])
}

/** All emitters of entities and faces, by where their light can reach. */
export class LightIndex {
  readonly tree = new BoxTree<LightRecord>()
  /** By `getSceneFaceKey`. */
  readonly glows = new Map<number, FaceGlow>()
  readonly sources = new Map<Id, LightRecord[]>()
  readonly #scene: LightScene
  readonly #mapLights: MapLights
  readonly #listener: LightListener

  constructor(scene: LightScene, mapLights: MapLights, listener: LightListener) {
    this.#scene = scene
    this.#mapLights = mapLights
    this.#listener = listener
  }

  updateEntities(ids: Iterable<Id>): void {
    for (const entityId of ids) {
      const emitters = this.#mapLights.getEmitters(entityId).map((emitter) => ({ entityId, emitter }))
      this.#setSource(entityId, emitters)
    }
  }

  updateBrushes(ids: Iterable<Id>): void {
    const emissionsByOwner = new Map<Id, Map<string, EmissionFunction | undefined>>()
    for (const id of ids) {
      const sceneBrush = this.#scene.brushes.get(id)
      const emitters: EntityEmitter[] = []
      if (sceneBrush) {
        const { brush, solid } = sceneBrush
        const emissions = emissionsByOwner.getOrInsertComputed(brush.entity, () => new Map())
        const findEmission = (texture: string): EmissionFunction | undefined =>
          this.#scene.rules.findEmission(texture, this.#mapLights.getEntity(brush.entity)!)
        for (let faceIndex = 0; faceIndex < solid.faceCount; faceIndex++) {
          const emit = emissions.getOrInsertComputed(getTextureName(brush, faceIndex), findEmission)
          if (this.glows.size > 0) this.glows.delete(getSceneFaceKey(id, faceIndex))
          if (emit && solid.getVertexCount(faceIndex) > 0) this.#addFaceEmitters(emitters, sceneBrush, faceIndex, emit)
        }
      }
      this.#setSource(id, emitters)
    }
  }

  /** Brushes in `boxes` have changed, which may bury, free or nudge the lights there. */
  updateNear(boxes: readonly Box[]): void {
    // A light that was nudged one way may be nudged the other way now.
    const margin = this.#scene.rules.lightNudge * 2 + 1
    const sourceIds = new Set<Id>()
    for (const box of boxes) {
      for (const light of this.tree.findItems(box, margin)) {
        if (doBoxesTouch(light.box, box, margin)) sourceIds.add(light.sourceId)
      }
    }
    for (const id of sourceIds) this.#setSource(id, this.sources.get(id)!)
  }

  #addFaceEmitters(emitters: EntityEmitter[], brush: SceneBrush, faceIndex: number, emit: EmissionFunction): void {
    const brushFace = getSceneFace(brush, faceIndex)
    const { key, polygon, normal, texture, ownerId } = brushFace
    const grid = brushFace.getGrid(this.#scene.model, 0)
    const face = {
      polygon,
      normal,
      textureColor: this.#scene.getTextureColor(texture),
      luxelSize: getLuxelSize(grid, normal),
      luxelAxes: [grid.sAxis, grid.tAxis] as const,
    }
    const { emitters: faceEmitters, glow, entityId = ownerId } = emit(face)
    for (const emitter of faceEmitters) emitters.push({ entityId, emitter })
    const { style = 0, startsOff } = faceEmitters[0] ?? {}
    if (glow) this.glows.set(key, { color: glow, style, startsOff, entityId })
  }

  /** The origin of the rays of `emitter`, and whether it is buried there. */
  #locateEmitter(sourceId: Id, emitter: LightEmitter): [origin: Vec3, isBuried: boolean] {
    if (emitter.kind === 'sky') return [ZERO, false]
    const { tracer, brushes, rules } = this.#scene
    tracer.receiverId = SHADOWS_ALL
    const origin = emitter.kind === 'point' ? emitter.origin : computeCentroid(emitter.polygon)
    if (!origin.every((coordinate) => Math.abs(coordinate) < MAX_REACH)) return [ZERO, true]
    const brush = brushes.get(sourceId)
    if (brush) {
      const point = emitter.kind === 'area' ? addScaled(origin, emitter.normal, 0.5) : origin
      const containsPoint = ({ isLiquid, solid }: SceneBrush): boolean =>
        isLiquid && getMaxSignedDistance(solid.getPlanes(), point) <= 0
      // The compilers make no face between two brushes of one liquid.
      const isInternal = brush.isLiquid && tracer.tree.findItems({ min: point, max: point }).some(containsPoint)
      return [origin, isInternal || (emitter.kind === 'point' && tracer.isSolid(...origin))]
    }
    if (!tracer.isSolid(...origin)) return [origin, false]
    const freeOrigin = [
      ...AXIS_NUDGES.map((direction) => addScaled(origin, direction, rules.lightNudge)),
      ...SURFACE_NUDGES.map((offset) => addScaled(origin, offset, 1)),
    ].find((point) => !tracer.isSolid(...point))
    return [freeOrigin ?? origin, !freeOrigin]
  }

  #setSource(sourceId: Id, emitters: readonly EntityEmitter[]): void {
    const previous = this.sources.get(sourceId)
    if (!previous && emitters.length === 0) return
    for (const light of previous?.slice(emitters.length) ?? []) this.#removeLight(light)
    const lights = emitters.map((source, index) => this.#replaceLight(sourceId, index, source, previous?.[index]))
    if (lights.length > 0) this.sources.set(sourceId, lights)
    else this.sources.delete(sourceId)
  }

  #replaceLight(sourceId: Id, index: number, { entityId, emitter }: EntityEmitter, old?: LightRecord): LightRecord {
    const [origin, isBuried] = this.#locateEmitter(sourceId, emitter)
    const isSubmerged = emitter.kind === 'point' && !isBuried && this.#scene.tracer.isSubmerged(...origin)
    const hasSameRays =
      old?.emitter.kind === emitter.kind &&
      old.isBuried === isBuried &&
      old.isSubmerged === isSubmerged &&
      equal(old.origin, origin) &&
      isEqual(getRayParameters(old.emitter), getRayParameters(emitter))
    if (hasSameRays && getReach(emitter) <= old.tracedReach) {
      const isChanged = old.emitter !== emitter
      Object.assign(old, { entityId, emitter })
      if (isChanged && !isBuried) this.#listener.recolorLight(old)
      return old
    }
    if (old) this.#removeLight(old)
    const light: LightRecord = {
      sourceId,
      index,
      entityId,
      emitter,
      origin,
      box:
        emitter.kind === 'area' ? growBox(computePointsBox(emitter.polygon), RAY_OFFSET) : computePointsBox([origin]),
      isBuried,
      isSubmerged,
      tracedReach: isBuried ? 0 : getReach(emitter) * (hasSameRays ? REACH_HEADROOM : 1),
      lastOccluder: NO_SLOT,
      skyOccluders: emitter.kind === 'sky' ? new Int32Array(emitter.directions.length).fill(NO_SLOT) : null,
    }
    this.tree.add(light, getReachBox(light))
    if (!isBuried) this.#listener.addLight(light)
    return light
  }

  #removeLight(light: LightRecord): void {
    this.tree.delete(light)
    if (!light.isBuried) this.#listener.removeLight(light)
  }
}
