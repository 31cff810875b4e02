import type { MapSession } from '#shared/session/map-session.ts'
import { watchStores } from '#shared/base/store.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import type { MapState } from '#shared/session/map-state.ts'
import type { Mesh, WebGLRenderer } from 'three'
import memoizeOne from 'memoize-one'
import type { Box } from '#shared/geometry/box.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { isGameView } from '#shared/queries/visibility.ts'
import { subscribeToEntityMeshes } from '../assets/entity-meshes.ts'
import { subscribeToTextures } from '../assets/texture-versions.ts'
import { getGuideStore } from '../editor/guides.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import { hasMap, isActive } from '../editor/sessions.ts'
import { getPreviewStore, type ToolPreview } from '../editor/tool-preview.ts'
import { getToolStore } from '../editor/tool-state.ts'
import { VIEW_IDS, type ViewId } from '../editor/view.ts'
import { getView, getViewStore, paneElements } from '../editor/views.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import { getFaceDefaults } from '../tools/tool-context.ts'
import { toDevicePixels } from '../ui/canvas.ts'
import {
  getDamagePoints,
  getEditDamagePoints,
  getFaceDamagePoints,
  getModelDamagePoints,
  getScreenBounds,
} from './damage.ts'
import type { DepthCue } from './depth-cue.ts'
import { drawView, MAX_OUTLINED, type RenderInput } from './draw-view.ts'
import { GuideMeshes } from './guide-meshes.ts'
import { LinkArrows } from './link-arrows.ts'
import { MapScene } from './map-scene.ts'
import { precompilePasses, precompileShaders } from './precompile-shaders.ts'
import { getSceneLightingStore, getSceneLink, type SceneLighting } from './scene-lighting.ts'
import { SeamLines } from './seam-lines.ts'

/** The workspace options that affect rendering, besides those of the 3D view's shading. */
const RENDER_OPTIONS = [
  'grid',
  'showGrid',
  'maximisedView',
  'showTint',
  'showSeams',
  'linkMode',
  'showArrows',
  'fadeWithDepth',
] as const

/** Bounds the list that grows while no frame is drawn. Beyond it, the whole view is redrawn. */
const MAX_DAMAGE_POINTS = 4096

/** Owns the meshes and textures of one session, and redraws only the views that a change affects. */
export class ViewportRenderer implements Disposable {
  readonly #session: MapSession
  readonly #gl: WebGLRenderer
  readonly #requestFrame: () => void
  readonly #anisotropy: number
  readonly #disposables = new DisposableStack()
  /** For each view to redraw, points that enclose the damage; `null` for the whole view. */
  readonly #damage = new Map<ViewId, readonly Vec3[] | null>()
  /** Points that enclose the current preview. */
  #previewPoints: readonly Vec3[] | null = null
  readonly #scene: MapScene
  readonly #seams = new SeamLines()
  readonly #links = new LinkArrows()
  readonly #guides = new GuideMeshes()
  /** Cached, because measuring in every frame would force a layout. */
  readonly #areas = new Map<ViewId, RenderInput['area']>()
  readonly #createDepthCue = memoizeOne(
    (selectionBox: Box | null, focusBox: Box | null) => (selectionBox ?? focusBox) && { selectionBox, focusBox },
  )
  #drawn: { readonly links: Mesh | null; readonly selectionBox?: Box | null } = { links: null }
  #idleCallbackId = 0
  #isFramePostponed = false

  constructor(session: MapSession, gl: WebGLRenderer, requestFrame: () => void, anisotropy: number) {
    this.#session = session
    this.#gl = gl
    this.#requestFrame = requestFrame
    this.#anisotropy = anisotropy
    const { doc, selection, visibility } = session.getState()
    this.#scene = new MapScene(session, doc, () => this.invalidate(['3d']))
    this.#scene.select(selection)
    this.#scene.hide(visibility)
    getSceneLink(session).listVisibleIds = (view) => this.#scene.listVisibleIds(view, devicePixelRatio)
    getSceneLink(session).precompileShaders = (lighting) => precompilePasses(gl, () => this.#getLitInput(lighting))
    // Without a GPU, a frame with the old light would delay the one with the new light by more than this wait.
    getSceneLink(session).shouldPostponeFrame = () =>
      anisotropy === 1 && this.#getLighting() !== null && getSceneLink(session).isRelighting
    const previewStore = getPreviewStore(session)
    this.#applyPreview(previewStore.getState().preview, null)
    // These changes are incremental, so an inactive session must record them too.
    const stack = this.#disposables
    stack.use(session.subscribe((state, previous) => this.#applyState(state, previous)))
    stack.defer(previewStore.subscribe(({ preview }, previous) => this.#applyPreview(preview, previous.preview)))
    stack.defer(
      getSceneLightingStore(session).subscribe(({ lighting, changedFaces }) => {
        if (!lighting) this.#scene.releaseLighting()
        if (this.#getLighting()) this.#applyLightmaps(changedFaces)
      }),
    )
    stack.use(
      subscribeToTextures(session, () => {
        this.#seams.clear()
        if (useWorkspace.getState().showSeams) this.invalidate(['3d'])
      }),
    )
  }

  /** Takes over the canvas until the result is disposed. The meshes and textures outlive that. */
  activate(): Disposable {
    const session = this.#session
    const stack = new DisposableStack()
    stack.defer(
      getViewStore(session).subscribe((views, previous) => {
        const changed = VIEW_IDS.filter((id) => views[id] !== previous[id])
        const isResized = changed.some((id) => views[id].camera === previous[id].camera)
        if (isResized) this.resize()
        else this.invalidate(changed)
      }),
    )
    const readOptions = (): unknown[] => RENDER_OPTIONS.map((name) => useWorkspace.getState()[name])
    const readInputs = (): unknown[] => [
      ...readOptions(),
      useApp.getState().settings,
      getGuideStore(session).getState(),
      getToolStore(session).getState().focusBox,
    ]
    stack.use(watchStores(readInputs, () => this.resize()))
    const readShading = (): unknown[] => {
      const { renderMode, lightOnly, showFog } = useWorkspace.getState()
      const lighting = this.#getLighting()
      return lighting ? [lighting, lightOnly, showFog] : [renderMode === 'lit' ? 'textured' : renderMode]
    }
    stack.use(watchStores(readShading, () => this.invalidate(['3d'])))
    this.#scene.refreshEntityMeshes()
    stack.use(subscribeToEntityMeshes(session, () => this.#scene.refreshEntityMeshes() && this.invalidate(['3d'])))
    if (!hasMap(session)) {
      this.#idleCallbackId = requestIdleCallback(() =>
        precompileShaders(session, this.#gl, this.#getRenderInput('3d', [0, 0, 0, 0])),
      )
    }
    stack.defer(() => {
      cancelIdleCallback(this.#idleCallbackId)
      this.#scene.table.suspend()
    })
    return stack
  }

  /** The next `render` creates them again. */
  releaseGpuResources(): void {
    this.#scene.dispose()
    this.#seams.clear()
    this.#links.dispose()
    this.#guides.dispose()
    getSceneLightingStore(this.#session).getState().lighting?.atlas.texture.dispose()
  }

  [Symbol.dispose](): void {
    this.#disposables.dispose()
    this.releaseGpuResources()
  }

  /** For when the views may have moved on the canvas. */
  resize(): void {
    this.#areas.clear()
    this.invalidate()
  }

  invalidate(views: readonly ViewId[] = VIEW_IDS, points: readonly Vec3[] | null = null): void {
    if (!isActive(this.#session)) return
    for (const id of views) {
      const previous = this.#damage.get(id)
      const union = points && previous !== null ? [...(previous ?? []), ...points] : null
      this.#damage.set(id, union && union.length <= MAX_DAMAGE_POINTS ? union : null)
    }
    this.#requestFrame()
  }

  render(): void {
    const session = this.#session
    if (!hasMap(session) || this.#gl.getContext().isContextLost()) return
    const mayPostpone = !this.#isFramePostponed && this.#damage.has('3d')
    this.#isFramePostponed = mayPostpone && getSceneLink(session).shouldPostponeFrame()
    if (this.#isFramePostponed) return this.#requestFrame()
    this.#extendDamage()
    const needsSeams = useWorkspace.getState().showSeams && this.#damage.has('3d')
    const seams = needsSeams ? this.#seams.getVisibleLines(session, getView(session, '3d')) : null
    this.#scene.setMeshStyle(
      useWorkspace.getState().renderMode === 'lightmap',
      isGameView(session.getState().visibility),
    )
    for (const [id, points] of this.#damage) {
      const area = this.#areas.get(id) ?? this.#measureArea(id)
      if (!area) continue
      this.#areas.set(id, area)
      const damageRectangle = points && getScreenBounds(getView(session, id), points)
      drawView(this.#gl, { ...this.#getRenderInput(id, area), damageRectangle, seams: seams?.lines })
    }
    this.#damage.clear()
    if (seams && !seams.isComplete) this.invalidate(['3d'])
    this.#meshWhenIdle()
  }

  #applyState(state: MapState, previous: MapState): void {
    const hasVisibilityChanged = state.visibility !== previous.visibility
    if (state.doc === previous.doc && state.selection === previous.selection && !hasVisibilityChanged) return
    if (state.doc !== previous.doc) {
      this.#scene.edit(state.doc, state.changed)
      this.#seams.edit(previous.doc, state.doc, state.space.index, state.changed)
    }
    if (hasVisibilityChanged) {
      this.#scene.hide(state.visibility)
      this.#seams.clear()
    }
    this.#scene.select(state.selection)
    const hasPreview = getPreviewStore(this.#session).getState().preview !== null
    this.invalidate(VIEW_IDS, hasPreview ? null : getEditDamagePoints(this.#session, state, previous))
    if (useWorkspace.getState().showSeams) this.invalidate(['3d'])
  }

  /** New links, and a new depth to fade from, change a view beyond the bounds of an edit. */
  #extendDamage(): void {
    const previous = this.#drawn
    const { links, selectionBox } = (this.#drawn = {
      links: this.#getLinkMesh(),
      selectionBox: this.#getDepthCue()?.selectionBox,
    })
    for (const id of this.#damage.keys()) {
      const { camera } = getView(this.#session, id)
      const hasNewDepth =
        camera.kind === '2d' &&
        (['min', 'max'] as const).some(
          (side) => selectionBox?.[side][camera.axes[2]] !== previous.selectionBox?.[side][camera.axes[2]],
        )
      if (hasNewDepth || links !== previous.links) this.#damage.set(id, null)
    }
  }

  #applyLightmaps(changedFaces: readonly FaceRef[]): void {
    const session = this.#session
    const faces = changedFaces.filter(({ brush }) => this.#scene.isDrawn(brush))
    const state = session.getState()
    // A preview shows faces elsewhere than the document has them.
    const isUnbounded = faces.length > 0 && getPreviewStore(session).getState().preview !== null
    const facePoints = isUnbounded ? null : getFaceDamagePoints(state, getView(session, '3d'), faces)
    const points = facePoints && [
      ...facePoints,
      ...getModelDamagePoints(state, this.#scene.listDrawnModels(), changedFaces),
    ]
    if (points?.length !== 0) this.invalidate(['3d'], points)
    // The renderer then works while the page waits for its next animation frame.
    if (this.#isFramePostponed)
      void scheduler.postTask(() => this.#renderPostponedFrame(), { priority: 'user-blocking' })
  }

  #renderPostponedFrame(): void {
    if (this.#isFramePostponed && isActive(this.#session) && !getSceneLink(this.#session).isRelighting) this.render()
  }

  #getRenderInput(id: ViewId, area: RenderInput['area']): RenderInput {
    const session = this.#session
    const { preview } = getPreviewStore(session).getState()
    return {
      scene: this.#scene,
      view: getView(session, id),
      workspace: useWorkspace.getState(),
      selectedCount: session.getState().selection.objects.size,
      depthCue: id === '3d' ? null : this.#getDepthCue(),
      isGameView: isGameView(session.getState().visibility),
      transform: preview?.transform,
      clones: preview?.clones ?? false,
      area,
      damageRectangle: null,
      seams: null,
      links: this.#getLinkMesh(),
      guides: this.#guides.getMeshes(session),
      lighting: this.#getLighting(),
      anisotropy: this.#anisotropy,
      defaultScale: getFaceDefaults(session).scale,
      settings: useApp.getState().settings,
    }
  }

  /** For one pixel. `null` unless the 3D view is to be lit. */
  #getLitInput(lighting: SceneLighting): RenderInput | null {
    const isLit = isActive(this.#session) && useWorkspace.getState().renderMode === 'lit'
    return isLit ? { ...this.#getRenderInput('3d', [0, 0, 1, 1]), lighting } : null
  }

  #getLighting(): SceneLighting | null {
    return useWorkspace.getState().renderMode === 'lit'
      ? getSceneLightingStore(this.#session).getState().lighting
      : null
  }

  #getDepthCue(): DepthCue | null {
    const selectionBox = useWorkspace.getState().fadeWithDepth ? getSelectionBounds(this.#session.getState()) : null
    return this.#createDepthCue(selectionBox, getToolStore(this.#session).getState().focusBox)
  }

  #getLinkMesh(): Mesh | null {
    const state = this.#session.getState()
    const { linkMode, showArrows } = useWorkspace.getState()
    if (!showArrows || isGameView(state.visibility)) return null
    return this.#links.getMesh(
      state,
      state.selection.objects.size > MAX_OUTLINED && linkMode !== 'all' ? 'none' : linkMode,
    )
  }

  /** Between two steps of a drag, only the damaged rectangle of each view is redrawn. */
  #applyPreview(preview: ToolPreview | null, previous: ToolPreview | null): void {
    const state = this.#session.getState()
    const hasChanged = (name: keyof ToolPreview): boolean => preview?.[name] !== previous?.[name]
    if (hasChanged('selection')) {
      this.#scene.select(preview?.selection ?? state.selection)
      this.invalidate()
    }
    if (hasChanged('projections')) this.#scene.previewProjections(preview?.projections)
    if (hasChanged('result')) this.#scene.preview(preview?.result)
    const isReshaped = hasChanged('result') || hasChanged('transform')
    if (!isReshaped && !hasChanged('projections')) return
    const before = hasChanged('clones') ? null : this.#previewPoints
    const showsLinks = this.#getLinkMesh() !== null
    this.#previewPoints = preview && getDamagePoints(preview, state, showsLinks)
    this.invalidate(
      isReshaped ? VIEW_IDS : ['3d'],
      before && this.#previewPoints && [...before, ...this.#previewPoints],
    )
  }

  #measureArea(id: ViewId): RenderInput['area'] | null {
    const pane = paneElements.get(id)?.getBoundingClientRect()
    if (!pane?.width || !pane.height) return null
    const canvas = this.#gl.domElement.getBoundingClientRect()
    const { width, height } = getView(this.#session, id)
    // Each edge is snapped in page coordinates, as the pane's own canvases are.
    return [
      toDevicePixels(pane.left) - toDevicePixels(canvas.left),
      toDevicePixels(canvas.bottom) - toDevicePixels(pane.bottom),
      toDevicePixels(width),
      toDevicePixels(height),
    ]
  }

  #meshWhenIdle(): void {
    cancelIdleCallback(this.#idleCallbackId)
    this.#idleCallbackId = requestIdleCallback(
      (deadline) => this.#scene.prebuildMeshes(deadline) || this.#meshWhenIdle(),
    )
  }
}
