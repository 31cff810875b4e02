import type { Id } from '#shared/document/id-table.ts'
import { expandBounds, type Box } from '#shared/geometry/box.ts'
import { AXES, length, mapAxes, type Vec3 } from '#shared/geometry/vec3.ts'
import { transformModelBox } from '#shared/queries/model-geometry.ts'
import type { ModelReference } from '#shared/queries/model-reference.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getEntityMesh, type EntityMesh, type PlacedMesh } from '../assets/entity-meshes.ts'
import type { LightEnvironment, SceneLighting } from './scene-lighting.ts'

/** The offsets of an instance's attributes, in floats. `model.vert` describes them. */
export const INSTANCE_LAYOUT = { row0: 0, row1: 4, row2: 8, state: 12, light: 13, stride: 16 }

/** One entity's model, sprite or figure. */
export interface ModelInstance {
  readonly id: Id
  readonly mesh: EntityMesh
  readonly origin: Vec3
  /** The entity's own box. */
  readonly box: Box
  /** Of the mesh, in the world. */
  readonly bounds: Float64Array
  readonly attributes: Float32Array
}

/** A model that an entity names, with the mesh that was loaded when its chunk was meshed. */
export interface ModelDependency {
  readonly reference: ModelReference
  readonly mesh: EntityMesh | null
}

/** A sprite rotates with the view, so its bounds hold it in every orientation. */
function getRotationBox({ min, max }: Box): Box {
  const radius = length(mapAxes((axis) => Math.max(-min[axis], max[axis])))
  return { min: [-radius, -radius, -radius], max: [radius, radius, radius] }
}

export function createModelInstance(id: Id, box: Box, { mesh, placement }: PlacedMesh): ModelInstance {
  const { min, max } = transformModelBox(mesh.facing ? getRotationBox(mesh.box) : mesh.box, placement)
  const attributes = new Float32Array(INSTANCE_LAYOUT.stride)
  attributes.set(AXES.flatMap((axis) => [...placement.rows[axis], placement.offset[axis]]))
  return { id, mesh, origin: placement.offset, box, bounds: Float64Array.of(...min, ...max), attributes }
}

/** The models and sprites of one chunk. `ModelRenderer` draws them. */
export class ModelInstances {
  readonly members: readonly ModelInstance[]
  readonly #dependencies: readonly ModelDependency[]
  #lightRevision = -1
  #environment: LightEnvironment | undefined

  constructor(members: readonly ModelInstance[], dependencies: readonly ModelDependency[]) {
    this.members = members
    this.#dependencies = dependencies
  }

  /** Whether a model's mesh has been loaded or removed since these were built. */
  isOutdated(session: MapSession): boolean {
    return this.#dependencies.some(({ reference, mesh }) => getEntityMesh(session, reference) !== mesh)
  }

  /** A model may extend beyond its entity's box. */
  expandBounds(bounds: Float64Array): void {
    for (const member of this.members) expandBounds(bounds, member.bounds, 0)
  }

  applyDrawState(getState: (id: Id) => number): void {
    for (const { id, attributes } of this.members) attributes[INSTANCE_LAYOUT.state] = getState(id)
  }

  /** Samples each model's light again, unless the lightmaps and the environment are those of the last call. */
  updateLights({ atlas, environment }: SceneLighting, sampleLight: (instance: ModelInstance) => Vec3): void {
    if (atlas.revision === this.#lightRevision && environment === this.#environment) return
    this.#lightRevision = atlas.revision
    this.#environment = environment
    for (const member of this.members) {
      if (!member.mesh.facing) member.attributes.set(sampleLight(member), INSTANCE_LAYOUT.light)
    }
  }
}
