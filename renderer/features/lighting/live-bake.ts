import { clamp, isEqual, meanBy } from 'es-toolkit'
import memoizeOne from 'memoize-one'
import { watchStores } from '#shared/base/store.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import {
  BAKE_STAGES,
  type BakerCamera,
  type BakeStage,
  type BounceMessage,
  type LightDisplay,
} from '#shared/features/lighting/baker-types.ts'
import { MISSING_WORLD, toLightEntity } from '#shared/features/lighting/map-lights.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { distance } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getPreviewStore } from '../../editor/tool-preview.ts'
import { getCameraBasis, getFrustumPlanes, type View } from '../../editor/view.ts'
import { getView } from '../../editor/views.ts'
import { getErrorMessage } from '../../platform/notices.ts'
import { LightmapAtlas } from '../../scene/lightmap-atlas.ts'
import {
  getSceneLightingStore,
  getSceneLink,
  type LightEnvironment,
  type SceneLighting,
} from '../../scene/scene-lighting.ts'
import { BakeWorker, type BakeInput } from './bake-worker.ts'
import { describeLights } from './describe-lights.ts'
import { showLightHints } from './light-hints.ts'
import { LightOptionSource } from './light-options.ts'
import { getLightingStore, NO_BAKE } from './lighting-state.ts'
import { getPreviewedDocument } from './preview-document.ts'
import { TextureColourSource } from './texture-colours.ts'

/** Each worker holds the whole geometry. One core is left to the page. */
const WORKER_COUNT = clamp(navigator.hardwareConcurrency - 1, 1, 4)
/** During a gesture, a worker may take this long to finish the visible faces before it gets the next position. */
const INPUT_HOLD_MS = 100
/** The time between two frames that show unfinished light. Without a GPU, frames take their time from the bake. */
const REDRAW_INTERVAL_MS = 400
/** The textured view stays until the faces in view are lit, or for this long. */
const FIRST_FRAME_TIMEOUT_MS = 1500
/** Once the bake is done, the camera must move this far before the baker reconsiders which luxels are fine. */
const CAMERA_STEP = 1024

const createDisplay = (toggledStyles: LightDisplay['toggledStyles'], soloId: Id | null): LightDisplay => ({
  toggledStyles,
  soloId,
  isStyleZeroOnly: false,
})

/** Keeps the lightmaps of one map in step with its edits and previews, while it is resumed. */
export class LiveBake implements Disposable {
  readonly #session: MapSession
  readonly #controller = new AbortController()
  readonly #atlas = new LightmapAtlas()
  readonly #workers: readonly BakeWorker[]
  readonly #runningWorkers = new Set<BakeWorker>()
  readonly #options: LightOptionSource
  readonly #textureColours: TextureColourSource
  readonly #getDocument = memoizeOne(getPreviewedDocument)
  readonly #getDisplay = memoizeOne(createDisplay)
  #isResumed = false
  #input: BakeInput | undefined
  #camera: { readonly view: View; readonly value: BakerCamera } | undefined
  #lighting: SceneLighting | null = null
  #environment: LightEnvironment | undefined
  #usesTextureColors = false
  #describedRevision = -1
  /** Settles when the scene can draw lit faces without a pause. */
  #shadersReady: Promise<void> | undefined
  /** The faces whose new lightmaps the scene has not been told of. */
  #changedFaces: FaceRef[] = []
  #publishTime = performance.now()

  constructor(session: MapSession) {
    this.#session = session
    this.#options = new LightOptionSource(session)
    this.#textureColours = new TextureColourSource(session)
    this.#workers = Array.from(
      { length: WORKER_COUNT },
      (_, index) => new BakeWorker(session, { index, count: WORKER_COUNT }, this.#controller.signal),
    )
    for (const worker of this.#workers)
      worker.prepare(session.getState().doc).catch((error: unknown) => this.#stop(error))
  }

  /** Bakes until the result is disposed. The workers and the lightmaps outlive that. */
  resume(): Disposable {
    const session = this.#session
    const stack = new DisposableStack()
    this.#isResumed = true
    stack.defer(() => (this.#isResumed = false))
    stack.use(this.#options.activate())
    stack.use(this.#textureColours.activate())
    const readInputs = (): unknown[] => {
      const { toggledStyles, soloId } = getLightingStore(session).getState()
      const { preview } = getPreviewStore(session).getState()
      const sources = [this.#options.getOptions(), this.#textureColours.getColours()]
      return [
        session.getState().doc,
        preview?.result,
        preview?.transform,
        preview?.clones,
        toggledStyles,
        soloId,
        ...sources,
      ]
    }
    // After the gesture's end, which clears the preview before it commits the edit.
    stack.use(watchStores(readInputs, () => queueMicrotask(() => this.#startWorkers())))
    stack.use(
      watchStores(
        () => getCameraBasis(getView(session, '3d').camera).origin,
        (eye) => this.#camera && distance(eye, this.#camera.value.position) > CAMERA_STEP && this.#startWorkers(),
      ),
    )
    return stack
  }

  [Symbol.dispose](): void {
    this.#isResumed = false
    this.#controller.abort()
    this.#atlas.texture.dispose()
    getSceneLightingStore(this.#session).setState({ lighting: null, changedFaces: [] })
    getLightingStore(this.#session).setState(NO_BAKE)
  }

  /** `null` until the options are known. The same object while nothing has changed. */
  #getInput(): BakeInput | null {
    const options = this.#options.getOptions()
    if (!options) return null
    const session = this.#session
    const doc: MapDocument = this.#getDocument(session.getState(), getPreviewStore(session).getState().preview)
    const { toggledStyles, soloId } = getLightingStore(session).getState()
    const display = this.#getDisplay(toggledStyles, soloId)
    const textureColors = this.#textureColours.getColours()
    const last = this.#input
    const isSame = doc === last?.doc && options === last.options && textureColors === last.textureColors
    if (isSame && display === last.display) return last
    return (this.#input = { doc, options, textureColors, display, revision: (last?.revision ?? 0) + Number(!isSame) })
  }

  #getCamera(): BakerCamera {
    const view = getView(this.#session, '3d')
    if (view !== this.#camera?.view) {
      const position = getCameraBasis(view.camera).origin
      const priorityIds = getSceneLink(this.#session).listVisibleIds(view)
      this.#camera = { view, value: { position, planes: getFrustumPlanes(view), priorityIds } }
    }
    return this.#camera.value
  }

  #startWorkers(): void {
    for (const worker of this.#workers) {
      if (!this.#runningWorkers.has(worker)) this.#runWorker(worker).catch((error: unknown) => this.#stop(error))
    }
  }

  async #runWorker(worker: BakeWorker): Promise<void> {
    this.#runningWorkers.add(worker)
    for (let holdEnd = 0; this.#isResumed;) {
      const isHeld = worker.stage === 'visible' && performance.now() < holdEnd
      const input = isHeld ? worker.input : this.#getInput()
      if (!input || !worker.hasWork(input, this.#getCamera())) break
      if (input !== worker.input) holdEnd = performance.now() + INPUT_HOLD_MS
      const steps = worker.step(input, this.#getCamera())
      const previousStage = this.#reportProgress()
      this.#shadersReady ??= this.#precompileShaders(input.doc)
      for (const { lightmaps, message } of await steps) {
        this.#atlas.apply(lightmaps, this.#changedFaces)
        if (message) this.#broadcast(worker, message)
      }
      this.#publishLightmaps(this.#getStage() !== previousStage)
      // Only `done` must wait for the description.
      if (this.#getStage() !== 'done') this.#reportProgress()
      else getSceneLink(this.#session).isRelighting = false
      if (worker === this.#workers[0]) await this.#updateEnvironment(worker)
      if (this.#reportProgress() === 'done') await this.#showReports()
    }
    this.#runningWorkers.delete(worker)
  }

  async #precompileShaders(doc: MapDocument): Promise<void> {
    const model = await getProfile(doc).loadLightModel()
    const world = toLightEntity(MISSING_WORLD)
    const rules = model.createRules({ compilerArguments: [], radFiles: [], world, findEntities: () => [] })
    const { environment } = describeLights(doc, rules, [])
    await getSceneLink(this.#session).precompileShaders({ atlas: this.#atlas, environment })
  }

  #broadcast(sender: BakeWorker, message: BounceMessage): void {
    for (const worker of this.#workers) if (worker !== sender) worker.messages.push(message)
    this.#startWorkers()
  }

  #getStage(): BakeStage {
    const stages = this.#workers.map(({ input, stage }) =>
      this.#lighting && input === this.#input ? stage : 'visible',
    )
    return BAKE_STAGES.find((stage) => stages.includes(stage))!
  }

  #reportProgress(): BakeStage {
    const stage = this.#getStage()
    const progress = Math.round(meanBy(this.#workers, (worker) => worker.progress) * 100) / 100
    getSceneLink(this.#session).isRelighting = stage === 'visible' && this.#isResumed
    const store = getLightingStore(this.#session)
    if (stage !== store.getState().stage || progress !== store.getState().progress) store.setState({ stage, progress })
    return stage
  }

  #publishLightmaps(isUrgent: boolean): void {
    if (!this.#lighting || (!isUrgent && performance.now() < this.#publishTime + REDRAW_INTERVAL_MS)) return
    this.#publishTime = performance.now()
    getSceneLightingStore(this.#session).setState({ lighting: this.#lighting, changedFaces: this.#changedFaces })
    this.#changedFaces = []
  }

  /** The first description is requested early, so that the first lit frame need not wait for it. */
  async #updateEnvironment(worker: BakeWorker): Promise<void> {
    const isDue =
      worker.stage !== 'visible' || (!this.#lighting && performance.now() > this.#publishTime + FIRST_FRAME_TIMEOUT_MS)
    if (isDue || !this.#environment) await this.#describeLights(worker)
    if (!isDue) return
    if (this.#usesTextureColors) this.#textureColours.enable()
    if (this.#environment === this.#lighting?.environment) return
    await this.#shadersReady
    if (this.#controller.signal.aborted) return
    this.#lighting = { atlas: this.#atlas, environment: this.#environment! }
    this.#publishLightmaps(true)
  }

  async #describeLights(worker: BakeWorker): Promise<void> {
    const { revision, doc } = worker.input!
    if (revision === this.#describedRevision) return
    this.#describedRevision = revision
    const { switchableStyles, environment, usesTextureColors } = await worker.describeLights()
    if (this.#controller.signal.aborted) return
    const store = getLightingStore(this.#session)
    const { soloId, toggledStyles } = store.getState()
    const remainingStyles = toggledStyles.filter((toggled) => switchableStyles.some(({ style }) => style === toggled))
    if (remainingStyles.length < toggledStyles.length) store.setState({ toggledStyles: remainingStyles })
    store.setState({ switchableStyles, soloId: soloId !== null && doc.entities.get(soloId) ? soloId : null })
    this.#usesTextureColors = usesTextureColors
    if (!isEqual(environment, this.#environment)) this.#environment = environment
  }

  /** A report takes time in proportion to the map, so a gesture gets none. */
  async #showReports(): Promise<void> {
    const input = this.#input!
    if (input.doc !== this.#session.getState().doc) return
    const reports = await Promise.all(this.#workers.map((worker) => worker.getReport()))
    if (input !== this.#input) return
    getLightingStore(this.#session).setState({ hasLights: reports.some(({ emitterCount }) => emitterCount > 0) })
    showLightHints(this.#session, reports)
  }

  #stop(error: unknown): void {
    if (this.#controller.signal.aborted) return
    this[Symbol.dispose]()
    getLightingStore(this.#session).setState({ error: getErrorMessage(error) })
  }
}
