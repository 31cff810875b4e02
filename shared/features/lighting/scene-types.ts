// What the passes for smoothing, occlusion and bounces get from the baker.
import type { Id } from '../../document/id-table.ts'
import type { SurfaceRules } from '../../games/lighting/light-model.ts'
import type { Box } from '../../geometry/box.ts'
import { MAX_FACES } from '../../geometry/build-solid.ts'
import type { Solid } from '../../geometry/solid.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import type { LuxelGrid } from './baker-types.ts'

/** A face that can have a lightmap. An edit of its brush replaces the object. */
export interface SceneFace {
  /** The same in all shards: see `getSceneFaceKey`. */
  readonly key: number
  readonly brushId: Id
  readonly faceIndex: number
  readonly ownerId: Id
  readonly texture: string
  readonly surface: SurfaceRules
  readonly isTwoSided: boolean
  readonly normal: Vec3
  readonly distance: number
  /** Anticlockwise as seen from the front. */
  readonly polygon: readonly Vec3[]
  readonly box: Box
}

export const getSceneFaceKey = (brushId: Id, faceIndex: number): number => brushId * MAX_FACES * 2 + faceIndex

/** A face with its luxels, which run row by row. An edit of a brush that touches it replaces the object. */
export interface SampledFace {
  readonly face: SceneFace
  readonly grid: LuxelGrid
  /** Three numbers for each luxel: where it is sampled, in front of the polygon and outside the shadow casters. */
  readonly positions: Float32Array
  /** 0 for a luxel without such a position. The baker fills it from its neighbours. */
  readonly validity: Uint8Array
  /** For each luxel, the index of the nearest one that has such a position. */
  readonly nearestValid: Uint16Array
  /** Three numbers for each luxel; `null` if all equal the face's normal. */
  readonly normals: Float32Array | null
}

/** Traces rays against the brushes that cast shadows. Directions are unit vectors. */
export interface RayTracer {
  /** The distance to the first brush, or `maxDistance` if there is none before it. */
  traceNearest(x: number, y: number, z: number, dx: number, dy: number, dz: number, maxDistance: number): number
  /** The `getSceneFaceKey` of the face that the last `traceNearest` hit; -1 for none, or if the ray began in a brush. */
  readonly hitKey: number
  /** Whether that face is sky. */
  readonly hitsSky: boolean
  /** Whether a brush lies on the segment between two points. It is quicker than `traceNearest`. */
  isBlocked(x: number, y: number, z: number, endX: number, endY: number, endZ: number): boolean
  /** As `isBlocked`, and also true if the segment meets an opaque liquid without having both ends in one. */
  isSeparated(x: number, y: number, z: number, endX: number, endY: number, endZ: number): boolean
  isSolid(x: number, y: number, z: number): boolean
  /** Whether opaque liquids block rays. */
  includesLiquids: boolean
  /** Whether a point that is not solid is in an opaque liquid. It clears `includesLiquids`. */
  isSubmerged(x: number, y: number, z: number): boolean
}

export interface PassScene {
  readonly tracer: RayTracer
  /** Rises whenever a shadow caster changes. */
  readonly geometryRevision: number
  /** The old and new boxes of the casters that have changed since `geometryRevision`; `null` if they are not known. */
  getChangedBoxes(geometryRevision: number): readonly Box[] | null
  /** The faces of all shards whose brushes touch `box`, in order of `key`. Buried faces are among them. */
  findFaces(box: Box): SceneFace[]
  /** The brushes that touch `box` and cast shadows on all faces, in order of id. */
  findCasters(box: Box): Solid[]
  getFace(key: number): SceneFace | undefined
  getTextureColor(texture: string): Vec3
}

/** A face of this shard, with all of its direct light. */
export interface BounceFace {
  readonly samples: SampledFace
  /** Rises whenever the result of `computeDirectLight` may have changed. */
  readonly revision: number
  /** Three numbers for each luxel: the light that bounces, before `directScale`. The array is reused by the next call on any face. */
  computeDirectLight(): Float32Array
  /** From 0 to 1 for each luxel; `null` if the face has none. */
  getOcclusion(): Float32Array | null
  /** Takes three numbers for each luxel, or `null` for no light. */
  setBounce(light: Float32Array | null): void
}
