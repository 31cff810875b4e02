import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type RawShaderMaterial,
} from 'three'
import { getBoxSize } from '#shared/geometry/box.ts'
import { doBoundsIntersectPlanes } from '#shared/geometry/spatial-index.ts'
import { AXES, type Vec3 } from '#shared/geometry/vec3.ts'
import { simplifyModel } from '#shared/queries/model-geometry.ts'
import type { EntityMesh } from '../assets/entity-meshes.ts'
import { getCameraBasis, getFocalLength, getFrustumPlanes, type View } from '../editor/view.ts'
import { HIDDEN, SELECTED_OBJECT } from './batch.ts'
import { getDistanceToBounds } from './chunks.ts'
import { disableCulling } from './disable-culling.ts'
import { setUniforms, type MODEL_MATERIALS } from './materials.ts'
import { INSTANCE_LAYOUT, type ModelInstance } from './model-instances.ts'

/** For each level of detail, the number of cells along the model's longest side that `simplifyModel` keeps. */
const DETAIL_CELL_COUNTS = [Infinity, 20, 10, 6, 4, 3]
/** A level is used while one of its cells appears no larger than this, in device pixels. */
const MAX_CELL_PIXELS = { gpu: 1.5, software: 4 }
/** A simpler model gains nothing from further levels. */
const MIN_SIMPLIFIED_VERTICES = 100
const FACING_CODES = { fixed: 0, view: 1, upright: 2 }

/** The objects to draw with each of `MODEL_MATERIALS`. */
export type ModelDrawList = Record<keyof typeof MODEL_MATERIALS, Mesh[]>

/** One level of detail of one mesh on the GPU, with room for `capacity` instances. */
class InstancedModel {
  readonly capacity: number
  readonly #buffer: InstancedInterleavedBuffer
  readonly #parts: readonly { readonly pass: keyof ModelDrawList; readonly object: Mesh<InstancedBufferGeometry> }[]

  constructor({ positions, normals, uvs, meshes, facing, isClockwise }: EntityMesh, capacity: number) {
    this.capacity = capacity
    const { stride } = INSTANCE_LAYOUT
    this.#buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride)
    this.#buffer.setUsage(DynamicDrawUsage)
    const instanceAttributes = Object.entries({ row0: 4, row1: 4, row2: 4, state: 1, light: 3 }).map(
      ([name, size]) =>
        [
          name,
          new InterleavedBufferAttribute(this.#buffer, size, INSTANCE_LAYOUT[name as keyof typeof INSTANCE_LAYOUT]),
        ] as const,
    )
    const attributes = {
      position: new BufferAttribute(positions, 3),
      normal: new BufferAttribute(normals, 3),
      uv: new BufferAttribute(uvs, 2),
      ...Object.fromEntries(instanceAttributes),
    }
    this.#parts = meshes.map(({ indices, skin, blend }) => {
      const geometry = Object.assign(new InstancedBufferGeometry(), { attributes })
      const object = new Mesh(geometry.setIndex(new BufferAttribute(indices, 1)))
      const skinUse = [Number(skin !== null), Number(blend === 'masked'), FACING_CODES[facing ?? 'fixed']]
      disableCulling(object).onBeforeRender = (_, { overrideMaterial }) => {
        setUniforms({ skin, skinUse })
        ;(overrideMaterial as RawShaderMaterial).uniformsNeedUpdate = true
      }
      if (facing || blend === 'additive') return { pass: 'sprite', object }
      return { pass: isClockwise && blend === 'opaque' ? 'solid' : 'model', object }
    })
  }

  addToList(list: ModelDrawList, instances: readonly ModelInstance[]): void {
    instances.forEach(({ attributes }, index) => this.#buffer.set(attributes, index * INSTANCE_LAYOUT.stride))
    this.#buffer.needsUpdate = true
    for (const { pass, object } of this.#parts) {
      object.geometry.instanceCount = instances.length
      list[pass].push(object)
    }
  }

  dispose(): void {
    for (const { object } of this.#parts) object.geometry.dispose()
  }
}

const getLongestSide = ({ box }: EntityMesh): number => Math.max(...getBoxSize(box))

const isEyeInside = ({ box }: ModelInstance, eye: Vec3): boolean =>
  AXES.every((axis) => eye[axis] >= box.min[axis] && eye[axis] <= box.max[axis])

/** Draws all entities that share a mesh and a level of detail in one call, whatever their chunks. */
export class ModelRenderer {
  readonly #simplifiedMeshes = new WeakMap<EntityMesh, EntityMesh[]>()
  readonly #models = new Map<EntityMesh, InstancedModel>()

  /** Valid until the next call. A selected instance may be dragged, and so is never culled. */
  createDrawList(
    instances: readonly ModelInstance[],
    view: View,
    hasGpu: boolean,
    occluded?: ReadonlySet<ModelInstance>,
  ): ModelDrawList {
    const planes = getFrustumPlanes(view)
    const eye = getCameraBasis(view.camera).origin
    const focalLengthInCells = (getFocalLength(view) * devicePixelRatio) / MAX_CELL_PIXELS[hasGpu ? 'gpu' : 'software']
    const visible = instances.filter((instance) => {
      const state = instance.attributes[INSTANCE_LAYOUT.state]
      if (state === HIDDEN || isEyeInside(instance, eye)) return false
      return (
        state === SELECTED_OBJECT || (!occluded?.has(instance) && doBoundsIntersectPlanes(planes, instance.bounds, 0))
      )
    })
    const byMesh = Map.groupBy(visible, ({ mesh, bounds, attributes }) =>
      attributes[INSTANCE_LAYOUT.state] === SELECTED_OBJECT
        ? mesh
        : this.#selectDetail(mesh, focalLengthInCells / getDistanceToBounds(bounds, eye)),
    )
    const list: ModelDrawList = { solid: [], model: [], sprite: [] }
    for (const [mesh, members] of byMesh) {
      let model = this.#models.get(mesh)
      if (!model || model.capacity < members.length) {
        model?.dispose()
        this.#models.set(mesh, (model = new InstancedModel(mesh, members.length * 2)))
      }
      model.addToList(list, members)
    }
    return list
  }

  /** Frees the GPU's buffers. Drawing creates them again. */
  dispose(): void {
    for (const model of this.#models.values()) model.dispose()
    this.#models.clear()
  }

  #selectDetail(mesh: EntityMesh, cellsPerUnit: number): EntityMesh {
    if (mesh.positions.length < MIN_SIMPLIFIED_VERTICES * 3) return mesh
    const side = getLongestSide(mesh)
    const level = DETAIL_CELL_COUNTS.findLastIndex((count) => count >= side * cellsPerUnit)
    if (level <= 0) return mesh
    const levels = this.#simplifiedMeshes.getOrInsertComputed(mesh, () => [])
    return (levels[level] ??= simplifyModel(mesh, side / DETAIL_CELL_COUNTS[level]!))
  }
}
