import type { MapSession } from '#shared/session/map-session.ts'
import type { LineSegments } from 'three'
import { getBrushIds, type MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import { computeModelLight } from '#shared/features/lighting/model-lighting.ts'
import { EMPTY_SELECTION, type Selection } from '#shared/document/selection.ts'
import type { Transaction } from '#shared/document/transaction.ts'
import type { Affine } from '#shared/geometry/affine.ts'
import type { Plane } from '#shared/geometry/plane.ts'
import { doBoundsIntersectPlanes } from '#shared/geometry/spatial-index.ts'
import { isTranslation } from '#shared/geometry/transforms.ts'
import { subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import type { Visibility } from '#shared/queries/visibility.ts'
import type { ProjectedFace } from '../editor/tool-preview.ts'
import { getCameraBasis, getFrustumPlanes, type View } from '../editor/view.ts'
import { Batch, type BatchPart, type DrawState } from './batch.ts'
import { ChunkGrid, getDistanceToBounds, type MeshChunk } from './chunks.ts'
import { createFaceOutlines } from './face-outlines.ts'
import { getOwnerStyle } from './face-style.ts'
import { meshObjects, type MeshStyle } from './mesher.ts'
import type { ModelInstance } from './model-instances.ts'
import { sampleModelLight } from './model-light.ts'
import { ModelRenderer, type ModelDrawList } from './model-renderer.ts'
import type { SceneLighting } from './scene-lighting.ts'
import { cullOccluded } from './occlusion.ts'
import { TextureTable } from './texture-table.ts'

export interface VisibleBatch {
  readonly batch: Batch
  /** From the camera to the nearest point of its box. */
  readonly distance: number
}

/** Fewer models cost less to draw than the further occluders that testing them needs. */
const MIN_OCCLUSION_TESTED_MODELS = 12
const NO_IDS: ReadonlySet<Id> = new Set()

/** One open map as meshes, kept in step with its edits by their changed ids. */
export class MapScene {
  readonly table: TextureTable
  readonly #chunks = new ChunkGrid()
  readonly #models = new ModelRenderer()
  /** For each 3D view, the models that walls hide. */
  readonly #occludedModels = new WeakMap<View, ReadonlySet<ModelInstance>>()
  readonly #reprojected = new Set<Id>()
  /** The stationary chunks in each view, cached until the view or the draw state changes, so for a whole drag. */
  #resting = new WeakMap<View, { readonly key: string; readonly chunks: readonly MeshChunk[] }>()
  #selected: readonly MeshChunk[] | undefined
  /** The chunks of the last 3D frame with walls. */
  #drawnChunks: ReadonlySet<MeshChunk | undefined> = new Set()
  #style: MeshStyle
  #doc: MapDocument
  #drawState: DrawState = { selection: EMPTY_SELECTION, hidden: NO_IDS, replaced: NO_IDS }
  /** `undefined` until they are next drawn. */
  #outlines: LineSegments | null | undefined
  #preview: { readonly result: Transaction; batch?: Batch } | undefined

  /** `onChange` is called when a texture arrives. */
  constructor(session: MapSession, doc: MapDocument, onChange: () => void) {
    this.#doc = doc
    this.table = new TextureTable(session, onChange)
    this.#style = { session, table: this.table, luxels: false, isGameView: false }
    for (let id = 0; id < doc.nextId; id++) this.#chunks.updateObject(doc, id)
  }

  edit(doc: MapDocument, changed: readonly Id[]): void {
    const before = this.#doc
    this.#doc = doc
    this.#updateDrawState({})
    this.#disposeOutlines()
    for (const id of changed) {
      this.#chunks.updateObject(doc, id)
      const [previous, current] = [before.entities.get(id), doc.entities.get(id)]
      if (!previous || !current || JSON.stringify(getOwnerStyle(previous)) === JSON.stringify(getOwnerStyle(current)))
        continue
      for (const brush of getBrushIds(doc, id)) this.#chunks.updateObject(doc, brush)
    }
  }

  select(selection: Selection): void {
    for (const { objects, faces } of [this.#drawState.selection, selection]) {
      this.#chunks.invalidateDrawState(objects)
      this.#chunks.invalidateDrawState(faces.keys())
    }
    this.#updateDrawState({ selection })
    this.#disposeOutlines()
  }

  /** Call it for each change, since it invalidates only `toggledIds`. */
  hide({ hidden, toggledIds }: Visibility): void {
    this.#chunks.invalidateDrawState(toggledIds)
    this.#updateDrawState({ hidden })
  }

  /** Shows the objects that `result` changes as it leaves them, in place of the document's own. */
  preview(result: Transaction | undefined): void {
    if (result === this.#preview?.result) return
    this.#preview?.batch?.dispose()
    this.#preview = result && { result }
    const replaced = new Set(result?.changed)
    if (replaced.size === this.#drawState.replaced.size && replaced.isSubsetOf(this.#drawState.replaced)) return
    this.#chunks.invalidateDrawState(replaced.union(this.#drawState.replaced))
    this.#updateDrawState({ replaced })
  }

  /** Draws these faces with other projections, until it is given none. */
  previewProjections(faces: readonly ProjectedFace[] = []): void {
    if (faces.length === 0) for (const id of this.#reprojected) this.#chunks.updateObject(this.#doc, id)
    if (faces.length === 0 || this.#style.luxels) return this.#reprojected.clear()
    for (const face of faces) {
      this.#reprojected.add(face.brush)
      const chunk = this.#chunks.getChunk(face.brush)!
      if (!this.#getBatch(chunk).retainVertices()) {
        this.#chunks.updateObject(this.#doc, face.brush)
        this.#getBatch(chunk).retainVertices()
      }
      this.#getBatch(chunk).setProjection(face, face.projection)
    }
  }

  /** Returns whether any model or sprite is now to be drawn differently. */
  refreshEntityMeshes(): boolean {
    this.#resting = new WeakMap()
    const isStale = this.#chunks.disposeStaleMeshes(this.#style.session)
    if (isStale) this.#models.dispose()
    return isStale
  }

  /** The models and sprites of `batches`, which `getVisibleBatches` returned for `view`. */
  createModelDrawList(batches: readonly Batch[], view: View, hasGpu: boolean): ModelDrawList {
    const instances = batches.flatMap((batch) => batch.instances.members)
    return this.#models.createDrawList(instances, view, hasGpu, this.#occludedModels.get(view))
  }

  /** Brings the light coordinates and the models' light of `batches` up to date. */
  updateLighting(batches: readonly Batch[], lighting: SceneLighting): void {
    const { atlas, environment } = lighting
    const preview = this.#preview
    for (const id of atlas.remappedIds) {
      const batch = this.#drawState.replaced.has(id) ? preview?.batch : undefined
      for (const stale of [batch, this.#chunks.getChunk(id)?.batch]) if (stale) stale.hasLightCoordinates = false
    }
    atlas.remappedIds.clear()
    const { index } = this.#style.session.getState().space
    for (const batch of batches) {
      batch.updateLightCoordinates(batch === preview?.batch ? preview.result.doc : this.#doc, atlas)
      batch.instances.updateLights(lighting, ({ id, origin }) =>
        computeModelLight(environment.modelLighting, id, origin, sampleModelLight(index, atlas, origin)),
      )
    }
  }

  releaseLighting(): void {
    for (const { batch } of this.#chunks.listChunks()) batch?.releaseLightCoordinates()
    this.#preview?.batch?.releaseLightCoordinates()
  }

  /** Whether the last 3D frame may show the object. */
  isDrawn(id: Id): boolean {
    return this.#drawState.replaced.has(id) || this.#drawnChunks.has(this.#chunks.getChunk(id))
  }

  /** The models, without sprites, that the last 3D frame may show. */
  listDrawnModels(): ModelInstance[] {
    return [...this.#drawnChunks]
      .flatMap((chunk) => chunk?.batch?.instances.members ?? [])
      .filter(({ mesh }) => !mesh.facing)
  }

  setMeshStyle(luxels: boolean, isGameView: boolean): void {
    if (luxels === this.#style.luxels && isGameView === this.#style.isGameView) return
    this.#chunks.disposeMeshes()
    this.#resting = new WeakMap()
    this.#style = { ...this.#style, luxels, isGameView }
  }

  /**
   * The meshes that may show in the view, or in a `region` of it. Given `pixelRatio`, those behind walls are left out.
   * Near ones come first.
   */
  getVisibleBatches(
    view: View,
    transform: Affine | undefined,
    region: readonly Plane[] | null,
    pixelRatio?: number,
  ): VisibleBatch[] {
    const resting = this.#getRestingChunks(view, transform ? 'resting' : 'all', pixelRatio)
    const chunks = new Set(resting.filter(({ bounds }) => !region || doBoundsIntersectPlanes(region, bounds, 0)))
    if (transform && isTranslation(transform)) {
      // To move the selection one way is to move the camera the other.
      for (const chunk of this.#findChunks(untranslateView(view, transform.offset), 'selected', pixelRatio))
        chunks.add(chunk)
    } else if (transform) for (const chunk of this.#getSelectedChunks()) chunks.add(chunk)
    if (pixelRatio) this.#drawnChunks = new Set([...chunks, ...resting])
    const eye = getCameraBasis(view.camera).origin
    const batches = Array.from(chunks, (chunk) => ({
      batch: this.#getBatch(chunk),
      distance: getDistanceToBounds(chunk.bounds, eye),
    }))
    const preview = this.#getPreviewBatch()
    return preview ? [{ batch: preview, distance: 0 }, ...batches] : batches
  }

  /** The objects of the chunks that may show in a 3D view. */
  listVisibleIds(view: View, pixelRatio: number): Id[] {
    return this.#getRestingChunks(view, 'all', pixelRatio).flatMap(({ ids }) => ids)
  }

  /** The meshes that hold selected objects, wherever they are. */
  getSelectedBatches(): Batch[] {
    const batches = this.#getSelectedChunks().map((chunk) => this.#getBatch(chunk))
    return [...batches, this.#getPreviewBatch()].filter((batch) => batch !== undefined)
  }

  getOutlines(): LineSegments | null {
    if (this.#outlines === undefined) this.#outlines = createFaceOutlines(this.#doc, this.#drawState.selection)
    return this.#outlines
  }

  /** Meshes chunks that no view has needed yet, so that turning round finds them ready. True once all are. */
  prebuildMeshes(deadline: IdleDeadline): boolean {
    for (const chunk of this.#chunks.listChunks()) {
      if (deadline.timeRemaining() === 0) return false
      if (!chunk.batch) this.#getBatch(chunk)
    }
    return true
  }

  /** Frees all that the GPU holds. Drawing makes it again. */
  dispose(): void {
    this.preview(undefined)
    this.#disposeOutlines()
    this.#chunks.disposeMeshes()
    this.#models.dispose()
    this.table.dispose()
  }

  #updateDrawState(change: Partial<DrawState>): void {
    this.#drawState = { ...this.#drawState, ...change }
    this.#resting = new WeakMap()
    this.#selected = undefined
  }

  #getSelectedChunks(): readonly MeshChunk[] {
    this.#selected ??= [
      ...new Set(this.#drawState.selection.objects.values().map((id) => this.#chunks.getChunk(id))),
    ].filter((chunk) => chunk !== undefined)
    return this.#selected
  }

  #getBatch(chunk: MeshChunk): Batch {
    return this.#chunks.getBatch(chunk, this.#doc, this.#style, this.#drawState)
  }

  #getRestingChunks(view: View, part: BatchPart, pixelRatio: number | undefined): readonly MeshChunk[] {
    const key = `${part} ${pixelRatio}`
    if (this.#resting.get(view)?.key !== key)
      this.#resting.set(view, { key, chunks: this.#findChunks(view, part, pixelRatio) })
    return this.#resting.get(view)!.chunks
  }

  #findChunks(view: View, part: BatchPart, pixelRatio: number | undefined): MeshChunk[] {
    const planes = getFrustumPlanes(view)
    const inView = (part === 'selected' ? this.#getSelectedChunks() : this.#chunks.listChunks()).filter(
      (chunk) =>
        doBoundsIntersectPlanes(planes, chunk.bounds, 0) &&
        this.#hasVisibleObject(chunk) &&
        (part !== 'resting' || this.#getBatch(chunk).hasUnselected()),
    )
    if (!pixelRatio || inView.length === 0) return inView
    const modelsInView = inView
      .flatMap(({ batch }) => batch?.instances.members ?? [])
      .filter(({ bounds }) => doBoundsIntersectPlanes(planes, bounds, 0))
    const models = modelsInView.length < MIN_OCCLUSION_TESTED_MODELS ? [] : modelsInView
    const visible = cullOccluded<MeshChunk | ModelInstance>([...inView, ...models], view, pixelRatio, (item) =>
      'key' in item ? this.#getBatch(item).getOccluders(part) : [],
    )
    this.#occludedModels.set(view, new Set(models).difference(new Set(visible)))
    return visible.filter((item) => 'key' in item)
  }

  #hasVisibleObject({ ids }: MeshChunk): boolean {
    const { hidden } = this.#drawState
    return hidden.size === 0 || ids.some((id) => !hidden.has(id))
  }

  #getPreviewBatch(): Batch | undefined {
    const preview = this.#preview
    if (preview && !preview.batch) {
      const { doc, changed, selection } = preview.result
      preview.batch = new Batch(meshObjects(doc, changed, this.#style))
      preview.batch.applyDrawState({ ...this.#drawState, selection, replaced: NO_IDS })
    }
    return preview?.batch
  }

  #disposeOutlines(): void {
    this.#outlines?.geometry.dispose()
    this.#outlines = undefined
  }
}

function untranslateView(view: View, offset: Vec3): View {
  const { camera } = view
  const moved =
    camera.kind === '3d'
      ? { ...camera, eye: subtract(camera.eye, offset) }
      : { ...camera, centre: subtract(camera.centre, offset) }
  return { ...view, camera: moved }
}
