// What goes into a baker and what comes out. All but `BakerInput.doc` can be posted between threads.
import type { MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import type { LightOptions, LightStyle } from '../../games/lighting/light-model.ts'
import type { Plane } from '../../geometry/plane.ts'
import type { Vec3 } from '../../geometry/vec3.ts'

/** Each of `count` bakers gets the same input, and lights its own share of the faces. */
export interface BakerShard {
  readonly index: number
  readonly count: number
  /** Also lights the faces of liquids from inside. Such a face has the index of its front plus the brush's `faceCount`. */
  readonly hasBackFaces?: boolean
  /** For all shards together. The default is `LUXEL_BUDGET`. */
  readonly luxelBudget?: number
}

/** With no camera, all luxels get coarser past the budget, so it is higher than the view's. */
export const OFFLINE_LUXEL_BUDGET = 16_000_000

export interface BakerInput {
  /** Any version of the map, a preview included. The baker compares it with the last one by identity. */
  readonly doc: MapDocument
  readonly options: LightOptions
  /** By `getTextureKey`, from `computeTextureColor`. A missing texture counts as a grey of 128. */
  readonly textureColors: ReadonlyMap<string, Vec3>
  /** Rises with each input, and is the same for all shards. */
  readonly revision: number
}

export interface BakerCamera {
  readonly position: Vec3
  /** The view frustum, with normals that point outwards. */
  readonly planes: readonly Plane[]
  /** The brushes that are drawn. Without it, all in the frustum count as visible. */
  readonly priorityIds?: readonly Id[]
}

/** Which lights the lightmaps show. A change traces no rays. */
export interface LightDisplay {
  /** The styles that are in the opposite of their initial state. */
  readonly toggledStyles: readonly LightStyle[]
  /** The entity whose light is shown alone, without bounce and minimum light. */
  readonly soloId: Id | null
  readonly isStyleZeroOnly: boolean
}

/** The centre of luxel (column, row) is where `point · sAxis + sOffset` = column and `point · tAxis + tOffset` = row. */
export interface LuxelGrid {
  readonly sAxis: Vec3
  readonly sOffset: number
  readonly tAxis: Vec3
  readonly tOffset: number
  /** From 1 to `MAX_GRID_SIDE`. The face lies between the centres of the outermost luxels, so an atlas needs no border. */
  readonly width: number
  readonly height: number
}

export const MAX_GRID_SIDE = 256

/** Per lightmap in `LightmapBatch.records`: brush id, face index, width, height, `sAxis`, `sOffset`, `tAxis`, `tOffset`. */
export const LIGHTMAP_RECORD_SIZE = 12

/** Lightmaps that replace earlier ones of the same faces. A width of 0 means that the face no longer has one. */
export interface LightmapBatch {
  /** That of the input. An edit can move a face to another shard, so a batch may be older than the face's lightmap. */
  readonly revision: number
  readonly records: Float64Array<ArrayBuffer>
  /** The lightmaps one after another, row by row, with red, green and blue for each luxel. */
  readonly bytes: Uint8Array<ArrayBuffer>
}

/** In order: the direct light of the faces that the camera sees, their sky light and occlusion, and all other faces. */
export const BAKE_STAGES = ['visible', 'ambient', 'hidden', 'bounce', 'waiting', 'done'] as const
export type BakeStage = (typeof BAKE_STAGES)[number]

/** One shard's part of the input to the bounces, which all other shards need. */
export interface BounceMessage {
  readonly shardIndex: number
  readonly revision: number
  /** Rises whenever `share` changes. */
  readonly version: number
  readonly share: unknown
}

export interface BakeStep {
  readonly lightmaps: LightmapBatch
  /** The first stage that has work left. `waiting` ends when the other shards' messages have been received. */
  readonly stage: BakeStage
  /** From 0 to 1, over all stages. */
  readonly progress: number
  readonly message: BounceMessage | null
}

export type LightHintKind = 'light-in-solid' | 'light-reaches-nothing' | 'dark-player-start' | 'too-many-light-styles'

export interface LightHint {
  readonly kind: LightHintKind
  /** The entity, or the brush of the face. */
  readonly object: Id
  readonly message: string
}

/** What one shard knows once it is done. `mergeHints` takes those of all shards. */
export interface ShardReport {
  readonly faceCount: number
  readonly luxelCount: number
  /** Of the whole map. */
  readonly emitterCount: number
  /** A shard reports each light that reaches none of its own faces. */
  readonly hints: readonly LightHint[]
}
