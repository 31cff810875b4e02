import type { Id } from '#shared/document/id-table.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import { LIGHTMAP_RECORD_SIZE, type LightmapBatch } from '#shared/features/lighting/baker-types.ts'
import { sampleLightmap } from '#shared/features/lighting/lightmap-store.ts'
import { readVec3, type Vec3 } from '#shared/geometry/vec3.ts'
import { ATLAS_WIDTH, AtlasAllocator } from './atlas-allocator.ts'
import { AtlasTexture } from './atlas-texture.ts'

/**
 * The fields of a face's tile. They follow a `LightmapBatch` record, with the position in the atlas in place of the
 * brush and the face. Each axis has its offset after it. A face without a lightmap has a width of 0.
 */
export const TILE_POSITION = 0
export const TILE_WIDTH = 1
export const TILE_HEIGHT = 2
export const TILE_S_AXIS = 3
export const TILE_T_AXIS = 7
const TILE_REVISION = 11
export const TILE_SIZE = 12

const NO_TILES = new Float32Array()

/** The lightmaps of one map, packed into one texture. */
export class LightmapAtlas {
  readonly texture = new AtlasTexture()
  /** The brushes with a tile that has moved or has another grid. Whoever draws the atlas empties it. */
  readonly remappedIds = new Set<Id>()
  /** Rises with every change of a luxel. */
  revision = 0
  readonly #allocator = new AtlasAllocator()
  readonly #tilesById: (Float32Array | undefined)[] = []

  /** `TILE_SIZE` numbers for each face. The array may end before the brush's last face. */
  getTiles(brushId: Id): Float32Array {
    return this.#tilesById[brushId] ?? NO_TILES
  }

  /** Replaces the lightmaps of the batch's faces, and appends those faces to `changedFaces`. */
  apply({ revision, records, bytes }: LightmapBatch, changedFaces: FaceRef[]): void {
    for (let record = 0, byteOffset = 0; record < records.length; record += LIGHTMAP_RECORD_SIZE) {
      const brushId = records[record]!
      const width = records[record + 2]!
      const height = records[record + 3]!
      const position = this.#updateTile(brushId, records, record, revision)
      if (position !== null) this.texture.write(position, width, height, bytes, byteOffset)
      byteOffset += width * height * 3
      changedFaces.push({ brush: brushId, face: records[record + 1]! })
      this.revision++
    }
  }

  /** The bilinearly filtered bytes at a point of a face; `null` if the face has no lightmap. */
  sample(brushId: Id, face: number, point: Vec3): Vec3 | null {
    const tile = this.getTiles(brushId).subarray(face * TILE_SIZE)
    if (!tile[TILE_WIDTH]) return null
    const grid = {
      sAxis: readVec3(tile, TILE_S_AXIS),
      sOffset: tile[TILE_S_AXIS + 3]!,
      tAxis: readVec3(tile, TILE_T_AXIS),
      tOffset: tile[TILE_T_AXIS + 3]!,
      width: tile[TILE_WIDTH],
      height: tile[TILE_HEIGHT]!,
    }
    return sampleLightmap({ grid, bytes: this.texture.bytes.subarray(tile[TILE_POSITION]! * 4) }, point, ATLAS_WIDTH, 4)
  }

  /** Returns the tile's position; `null` if the record removes it or is outdated, or the atlas is full. */
  #updateTile(brushId: Id, records: Float64Array, record: number, revision: number): number | null {
    const offset = records[record + 1]! * TILE_SIZE
    const width = records[record + 2]!
    const height = records[record + 3]!
    let tiles = this.getTiles(brushId)
    if (tiles.length <= offset) {
      if (width === 0) return null
      const grown = new Float32Array(Math.max(offset + TILE_SIZE, 6 * TILE_SIZE))
      grown.set(tiles)
      while (this.#tilesById.length < brushId) this.#tilesById.push(undefined)
      this.#tilesById[brushId] = tiles = grown
    }
    // An edit may have moved the face to a shard that is further ahead.
    if (revision < tiles[offset + TILE_REVISION]!) return null
    tiles[offset + TILE_REVISION] = revision
    let isSameGrid = true
    for (let field = TILE_WIDTH; field < TILE_REVISION; field++) {
      isSameGrid &&= tiles[offset + field] === Math.fround(records[record + field + 1]!)
    }
    if (isSameGrid && width > 0) return tiles[offset + TILE_POSITION]!
    this.remappedIds.add(brushId)
    if (tiles[offset + TILE_WIDTH]) {
      this.#allocator.release(tiles[offset + TILE_POSITION]!, tiles[offset + TILE_WIDTH]!, tiles[offset + TILE_HEIGHT]!)
    }
    const position = width > 0 ? this.#allocator.allocate(width, height) : null
    tiles.set(records.subarray(record + 1, record + LIGHTMAP_RECORD_SIZE), offset)
    if (position === null) tiles[offset + TILE_WIDTH] = 0
    else tiles[offset + TILE_POSITION] = position
    return position
  }
}
