import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { Projection } from '#shared/document/projection.ts'
import type { FaceRef, Selection } from '#shared/document/selection.ts'
import { getDepthState, type DepthCue } from './depth-cue.ts'
import { EntityIcons } from './entity-icons.ts'
import { GpuMesh } from './gpu-mesh.ts'
import { computeLightCoordinates } from './light-coordinates.ts'
import type { LightmapAtlas } from './lightmap-atlas.ts'
import { writeTexels, type MeshData } from './mesher.ts'
import { ModelInstances } from './model-instances.ts'
import { toOccluders, type Occluder } from './occlusion.ts'

/** A vertex's state. The shaders use the same numbers. */
export const SELECTED_OBJECT = 1
const SELECTED_FACE = 2
export const HIDDEN = 3

/** What is drawn differently, without a new mesh. */
export interface DrawState {
  readonly selection: Selection
  /** By the mapper, and for as long as a preview stands in for them. */
  readonly hidden: ReadonlySet<Id>
  readonly replaced: ReadonlySet<Id>
}

/** During a drag, the selected objects are in one place and the rest in another. */
export type BatchPart = 'all' | 'selected' | 'resting'

/** At once, where the collector would let a whole map's worth pile up. */
function freeBuffers(...arrays: ArrayBufferView[]): void {
  for (const { buffer } of arrays) (buffer as ArrayBuffer).transfer(0)
}

/** A mesh on the GPU. */
export class Batch {
  readonly instances: ModelInstances
  readonly icons: EntityIcons | undefined
  /** Whether the light coordinates match the atlas. */
  hasLightCoordinates = false
  #selectedCount = 0
  readonly #data: MeshData
  readonly #states: Uint8Array
  /** What has changed since it was sent to the GPU. */
  readonly #unsent = new Set<Float32Array | Uint8Array>()
  readonly #covers = new Map<BatchPart, Occluder[]>()
  #unsentLightCoordinates: Float32Array | undefined
  #gpu: GpuMesh | undefined
  #keepsVertices = false
  /** What the states of the unselected objects were computed from. */
  #depthCue: DepthCue | null = null
  #selectedFaces: Selection['faces'] | undefined
  #indexById: Map<Id, number> | undefined

  constructor(data: MeshData) {
    this.#data = data
    this.instances = new ModelInstances(data.instances, data.dependencies)
    this.icons = data.icons.length ? new EntityIcons(data.icons) : undefined
    this.#states = new Uint8Array(data.styles.length)
  }

  hasList(list: number): boolean {
    return this.#data.listSizes[list]! > 0
  }

  /** Draws one of the mesh's index lists, with the material that is set up. */
  draw(context: WebGL2RenderingContext, list: number): void {
    if (this.#unsent.size) {
      for (const numbers of this.#unsent) this.#gpu?.update(numbers)
      this.#unsent.clear()
    }
    if (!this.#gpu) {
      const { vertices, styles, indices } = this.#data
      this.#gpu = new GpuMesh(context, this.#data, this.#states)
      freeBuffers(styles, indices)
      if (!this.#keepsVertices) freeBuffers(vertices)
    }
    if (this.#unsentLightCoordinates) {
      this.#gpu.setLightCoordinates(this.#unsentLightCoordinates)
      freeBuffers(this.#unsentLightCoordinates)
      this.#unsentLightCoordinates = undefined
    }
    this.#gpu.draw(list)
  }

  /** `doc` is the version of the map that the mesh was made from. */
  updateLightCoordinates(doc: MapDocument, atlas: LightmapAtlas): void {
    if (!this.hasLightCoordinates) this.#unsentLightCoordinates = computeLightCoordinates(doc, this.#data, atlas)
    this.hasLightCoordinates = true
  }

  releaseLightCoordinates(): void {
    this.hasLightCoordinates = false
    this.#unsentLightCoordinates = undefined
    this.#gpu?.releaseLightCoordinates()
  }

  /** Makes `setProjection` possible. Returns false if it is too late for that, since the mesh has been drawn. */
  retainVertices(): boolean {
    return (this.#keepsVertices ||= !this.#gpu)
  }

  applyDrawState({ selection, hidden, replaced }: DrawState): void {
    const { ids, firstVertices, solids } = this.#data
    const states = this.#states.fill(0)
    this.#selectedCount = 0
    this.#depthCue = null
    this.#selectedFaces = selection.faces
    const stateOf = (id: Id): number =>
      hidden.has(id) || replaced.has(id) ? HIDDEN : selection.objects.has(id) ? SELECTED_OBJECT : 0
    this.instances.applyDrawState(stateOf)
    this.icons?.applyDrawState(stateOf)
    ids.forEach((id, index) => {
      const whole = stateOf(id)
      if (whole) states.fill(whole, firstVertices[index], firstVertices[index + 1])
      if (whole === SELECTED_OBJECT) this.#selectedCount++
      for (const face of (whole ? undefined : selection.faces.get(id)) ?? []) {
        const first = this.#firstVertex(index, face)
        states.fill(SELECTED_FACE, first, first + solids[index]!.getVertexCount(face))
      }
    })
    this.#unsent.add(states)
    this.#covers.clear()
  }

  /** Sets the states of the unselected objects, which only the 2D views tell apart. Compares `cue` by identity. */
  applyDepthCue(cue: DepthCue | null): void {
    if (cue === this.#depthCue) return
    this.#depthCue = cue
    const { ids, firstVertices, solids } = this.#data
    for (let index = 0; index < ids.length; index++) {
      const previous = this.#states[firstVertices[index]!]
      const state = cue ? getDepthState(solids[index]!, cue) : 0
      if (state === previous || previous === SELECTED_OBJECT || previous === HIDDEN) continue
      if (this.#selectedFaces?.has(ids[index]!)) continue
      this.#states.fill(state, firstVertices[index], firstVertices[index + 1])
      this.#unsent.add(this.#states)
    }
  }

  hasUnselected(): boolean {
    return this.#selectedCount < this.#data.ids.length
  }

  /** The solids that hide what is behind them, largest first. */
  getOccluders(part: BatchPart): readonly Occluder[] {
    if (!this.#covers.has(part)) {
      const { solids, opaque, firstVertices } = this.#data
      const covering = solids.filter((_, index) => {
        const state = this.#states[firstVertices[index]!]
        return (
          opaque[index] && state !== HIDDEN && (part === 'all' || (part === 'selected') === (state === SELECTED_OBJECT))
        )
      })
      this.#covers.set(part, toOccluders(covering))
    }
    return this.#covers.get(part)!
  }

  /** Draws a face with another projection, until the mesh is made again. */
  setProjection({ brush, face }: FaceRef, projection: Projection): void {
    const { ids, solids, vertices } = this.#data
    this.#indexById ??= new Map(ids.map((id, index) => [id, index]))
    const index = this.#indexById.get(brush)!
    writeTexels(vertices, this.#firstVertex(index, face), solids[index]!, face, projection)
    this.#unsent.add(vertices)
  }

  dispose(): void {
    this.icons?.dispose()
    this.#gpu?.dispose()
  }

  #firstVertex(index: number, face: number): number {
    let first = this.#data.firstVertices[index]!
    for (let before = 0; before < face; before++) first += this.#data.solids[index]!.getVertexCount(before)
    return first
  }
}
