import { isEqual, sumBy } from 'es-toolkit'
import type { Task } from '../../base/task.ts'
import type { Id } from '../../document/id-table.ts'
import type { LightModel, LightRules } from '../../games/lighting/light-model.ts'
import { getDistanceToBox } from '../../geometry/box.ts'
import { getSignedDistance } from '../../geometry/plane.ts'
import { doBoundsIntersectPlanes } from '../../geometry/spatial-index.ts'
import type {
  BakerCamera,
  BakerInput,
  BakerShard,
  BakeStage,
  BakeStep,
  BounceMessage,
  LightDisplay,
  ShardReport,
} from './baker-types.ts'
import { BounceExchange } from './bounce-exchange.ts'
import { composeLightmap, INITIAL_DISPLAY } from './compose.ts'
import { areNumbersEqual, compareLights, isAmbient, type FaceLight } from './face-light.ts'
import { createRemoval, FaceTable } from './face-table.ts'
import { findHints } from './find-hints.ts'
import { Interior } from './interior.ts'
import { LightIndex } from './light-index.ts'
import { packLightmaps } from './lightmap-store.ts'
import { getDraftLevel, LuxelBudget } from './luxel-budget.ts'
import { MapLights, type EntityEmitter } from './map-lights.ts'
import { LightScene } from './scene.ts'

/** The work pauses after tracing about this many luxels. */
const LUXELS_PER_PAUSE = 2048
/** The part of the progress that the bounces take. */
const BOUNCE_PROGRESS = 0.3
/** Yielded in place of a progress, so that the lightmaps so far are shown without delay. */
const END_OF_STEP = -1

/** Lights one shard of a map's faces, and keeps that light up to date through edits. */
export class LightBaker {
  readonly #mapLights: MapLights
  readonly #scene: LightScene
  readonly #faces: FaceTable
  readonly #lights: LightIndex
  readonly #interior = new Interior()
  readonly #budget: LuxelBudget
  readonly #bounces: BounceExchange
  #input: BakerInput | undefined
  #camera: BakerCamera | undefined
  #display = INITIAL_DISPLAY
  /** All state is outside the task, so that a change can discard it at any pause. */
  #task: Task<void> | undefined
  #stage: BakeStage = 'done'
  /** Whether all faces have been lit once. */
  #isFullyShown = false
  #maxDirtyCount = 0
  #bounceProgress = 0

  constructor(model: LightModel, shard: BakerShard = { index: 0, count: 1 }) {
    this.#mapLights = new MapLights(model)
    this.#scene = new LightScene(model, this.#mapLights)
    this.#faces = new FaceTable(this.#scene, shard)
    this.#lights = new LightIndex(this.#scene, this.#mapLights, this.#faces)
    this.#budget = new LuxelBudget(shard)
    this.#bounces = new BounceExchange(this.#scene, this.#faces, shard)
  }

  /** Available after the first `update`. */
  get rules(): LightRules {
    return this.#mapLights.rules
  }

  listEmitters(): EntityEmitter[] {
    return this.#mapLights.listEmitters()
  }

  update(input: BakerInput): void {
    const scene = this.#scene
    const faces = this.#faces
    const lights = this.#lights
    const previousRules = this.#input && this.rules
    const hasNewColors = input.textureColors !== this.#input?.textureColors
    this.#input = input
    scene.textureColors = input.textureColors
    const lightChanges = this.#mapLights.update(input.doc, input.options)
    const changes = scene.update(input.doc, lightChanges)
    const { rules } = this
    if (previousRules?.sampleOffset !== rules.sampleOffset) faces.invalidateFaces((face) => face.clearSamples(false))
    if (!isEqual(previousRules?.occlusion, rules.occlusion)) faces.invalidateFaces((face) => face.clearOcclusion())
    faces.applySceneChanges(changes, (box) => lights.tree.findItems(box))
    lights.updateNear(changes.boxes)
    lights.updateEntities(lightChanges.entityIds)
    const changedIds = hasNewColors ? new Set([...changes.affectedIds, ...scene.brushes.keys()]) : changes.affectedIds
    lights.updateBrushes(changedIds)
    lights.tree.commit()
    faces.invalidateFaces((face) => face.markChanged(), changedIds)
    this.#interior.invalidate(changes.hasNewHull, lightChanges.entityIds)
    if (changes.removed.length > 0) this.#budget.invalidate()
    if (lightChanges.hasNewRules || hasNewColors || changes.removed.length + changes.added.length > 0) {
      this.#bounces.invalidate()
    }
    this.#restart()
  }

  setCamera(camera: BakerCamera): void {
    this.#camera = camera
    const hasNewLevels = this.#budget.moveCentre(camera.position)
    if (hasNewLevels || ['visible', 'ambient', 'hidden'].includes(this.#stage)) this.#restart()
  }

  setDisplay(display: LightDisplay): void {
    if (isEqual(display, this.#display)) return
    const hasNewStyles = !isEqual({ ...display, soloId: null }, { ...this.#display, soloId: null })
    this.#display = display
    this.#faces.invalidateFaces((face) => {
      face.isLightmapStale = true
      // The bounces may include the styles.
      if (hasNewStyles && face.lights.some(({ emitter }) => emitter.style !== 0)) face.markChanged()
    })
    this.#restart()
  }

  receive(message: BounceMessage): void {
    this.#bounces.receive(message)
    if (this.#stage === 'waiting' || this.#stage === 'done') this.#restart('bounce')
  }

  /** Works for about `durationMs`, or until it is done or has to wait for another shard. */
  step(durationMs: number): BakeStep {
    const deadline = performance.now() + durationMs
    while (this.#task) {
      const { done, value } = this.#task.next()
      if (done) this.#task = undefined
      else if (this.#stage === 'bounce') this.#bounceProgress = Math.max(this.#bounceProgress, value)
      if (value === END_OF_STEP || performance.now() >= deadline) break
    }
    const lightmaps = packLightmaps(this.#faces.output.splice(0), this.#input?.revision ?? 0)
    return { lightmaps, stage: this.#stage, progress: this.#getProgress(), message: this.#bounces.takeMessage() }
  }

  /** Complete once the stage is `done`. */
  getReport(): ShardReport {
    const faces = this.#faces.findFaces(({ samples }) => Boolean(samples))
    return {
      faceCount: faces.length,
      luxelCount: sumBy(faces, ({ samples }) => samples!.validity.length),
      emitterCount: sumBy([...this.#lights.sources.values()], ({ length }) => length),
      hints: findHints(this.#scene, this.#lights, this.#mapLights, this.#faces, faces),
    }
  }

  #restart(stage: BakeStage = 'visible'): void {
    if (!this.#input) return
    if (this.#stage === 'done') this.#maxDirtyCount = 0
    this.#maxDirtyCount = Math.max(this.#maxDirtyCount, this.#faces.dirtyIds.size)
    this.#bounceProgress = 0
    this.#stage = stage
    this.#task = this.#bake(this.#input)
  }

  #getProgress(): number {
    if (this.#stage === 'done') return 1
    const bounceShare = this.rules.bounce ? BOUNCE_PROGRESS : 0
    if (this.#stage === 'bounce' || this.#stage === 'waiting') return 1 - bounceShare * (1 - this.#bounceProgress)
    return (1 - bounceShare) * Math.max(0, 1 - this.#faces.dirtyIds.size / (this.#maxDirtyCount || 1))
  }

  *#bake({ doc, revision }: BakerInput): Task<void> {
    if (this.#stage !== 'bounce') {
      const visibleIds = this.#findVisibleIds()
      for (const stage of ['visible', 'ambient'] as const) {
        this.#stage = stage
        for (const id of visibleIds) {
          for (const face of this.#faces.getFaces(id)) {
            const { position } = this.#camera!
            if (!face.face.isTwoSided && getSignedDistance(face.face, position) <= 0) continue
            if (face.samples === undefined) this.#placeSamples(face, getDraftLevel(face, this.#scene.model, position))
            if (this.#hasWork(face, stage === 'ambient')) yield* this.#lightFace(face, stage === 'ambient')
          }
        }
        this.#stage = stage === 'visible' ? 'ambient' : 'hidden'
        if (this.#faces.output.length > 0) yield END_OF_STEP
      }
      if (yield* this.#interior.update(doc, this.#scene, this.#mapLights)) {
        for (const id of this.#scene.brushes.keys()) this.#faces.dirtyIds.add(id)
        this.#maxDirtyCount = this.#faces.dirtyIds.size
      }
      yield* this.#classifyFaces()
      this.#budget.planLevels(this.#faces, this.#scene.model)
      yield* this.#lightDirtyFaces(visibleIds)
      yield* this.#lightDirtyFaces(this.#faces.dirtyIds)
      this.#isFullyShown = true
    }
    if (this.rules.bounce) {
      this.#stage = 'bounce'
      const isSolved = yield* this.#bounces.solve(this.rules.bounce, revision, this.#display)
      if (!isSolved) return void (this.#stage = 'waiting')
      yield* this.#lightDirtyFaces(this.#faces.dirtyIds)
    }
    this.#stage = 'done'
  }

  /** The dirty brushes that the camera sees, nearest first. */
  #findVisibleIds(): Id[] {
    if (!this.#camera) return []
    const { position, planes, priorityIds } = this.#camera
    const { dirtyIds } = this.#faces
    const visible: { id: Id; distance: number }[] = []
    for (const id of priorityIds?.filter((candidate) => dirtyIds.has(candidate)) ?? dirtyIds) {
      const { solid, box } = this.#scene.brushes.get(id)!
      if (doBoundsIntersectPlanes(planes, solid.data, solid.offset)) {
        visible.push({ id, distance: getDistanceToBox(box, position) })
      }
    }
    return visible.sort((a, b) => a.distance - b.distance).map(({ id }) => id)
  }

  /** Finds out which of the dirty faces are outside the map. */
  *#classifyFaces(): Task<void> {
    const interior = this.#interior
    for (const id of this.#faces.dirtyIds) {
      const faces = this.#faces.getFaces(id).filter(({ interiorVersion }) => interiorVersion !== interior.version)
      for (const face of faces) {
        const isOutside = interior.isOutside(face.face)
        if (isOutside !== face.isOutside) face.clearSamples(isOutside)
        if (!isOutside) face.face.getGrid(this.#scene.model, 0)
        face.interiorVersion = interior.version
        face.face.releaseShape()
        this.#budget.invalidate()
      }
      if (faces.length > 0) yield 0
    }
  }

  *#lightDirtyFaces(ids: Iterable<Id>): Task<void> {
    for (const id of ids) {
      for (const face of this.#faces.getFaces(id)) {
        if (face.samples !== undefined && !face.isOutside && face.level !== face.plannedLevel) face.clearSamples(false)
        if (face.samples === undefined) this.#placeSamples(face, face.plannedLevel)
        if (this.#hasWork(face, true)) yield* this.#lightFace(face, true)
      }
      this.#faces.dirtyIds.delete(id)
    }
  }

  #placeSamples(face: FaceLight, level: number): void {
    const { sampleOffset } = this.rules
    face.placeSamples(this.#scene, level)
    const lights = face.samples ? this.#lights.tree.findItems(face.face.box, sampleOffset) : []
    face.pendingLights = lights
      .filter((light) => face.mayReceive(light, sampleOffset))
      .sort((a, b) => compareLights(b, a))
  }

  #hasWork(face: FaceLight, includesAmbient: boolean): boolean {
    return face.isLightmapStale || face.pendingLights.length > 0 || (includesAmbient && face.needsOcclusion(this.rules))
  }

  *#lightFace(face: FaceLight, includesAmbient: boolean): Task<void> {
    const scene = this.#scene
    for (let index = face.pendingLights.length - 1, luxelCount = 0; index >= 0; index--) {
      const light = face.pendingLights[index]!
      // A face that is on show, perhaps from another shard, must not lose its sky light for a moment.
      const mayDefer = (!face.lightmap && !this.#isFullyShown) || face.hasLight(light)
      if (!includesAmbient && isAmbient(light) && mayDefer) continue
      face.traceLight(scene, index)
      if ((luxelCount += face.samples!.validity.length) < LUXELS_PER_PAUSE) continue
      luxelCount = 0
      yield 0
    }
    if (includesAmbient && face.needsOcclusion(this.rules)) face.updateOcclusion(scene)
    if (face.isLightmapStale) this.#publishLightmap(face)
    face.face.releaseShape()
    yield 0
  }

  #publishLightmap(face: FaceLight): void {
    const { samples, lightmap: previous } = face
    const { key, brushId, faceIndex } = face.face
    face.isLightmapStale = false
    if (!samples) {
      if (previous !== null) this.#faces.output.push(createRemoval(face.face))
      face.lightmap = null
      return
    }
    const { grid } = samples
    const bytes = composeLightmap(face, this.rules, this.#display, this.#lights.glows.get(key))
    if (previous && areNumbersEqual(previous.bytes, bytes) && isEqual(previous.grid, grid)) return
    this.#faces.output.push((face.lightmap = { brushId, faceIndex, grid, bytes }))
  }
}
