import type { Id } from '../../document/id-table.ts'
import { dot, mapAxes, readVec3, type Vec3 } from '../../geometry/vec3.ts'
import { LIGHTMAP_RECORD_SIZE, type LightmapBatch, type LuxelGrid } from './baker-types.ts'
import { getSceneFaceKey } from './scene-types.ts'

export interface Lightmap {
  readonly grid: LuxelGrid
  /** Red, green and blue for each luxel, row by row. */
  readonly bytes: Uint8Array
}

/** A grid without luxels means that the face has no lightmap. */
export interface FaceLightmap extends Lightmap {
  readonly brushId: Id
  readonly faceIndex: number
}

export function packLightmaps(lightmaps: readonly FaceLightmap[], revision: number): LightmapBatch {
  const records = new Float64Array(lightmaps.length * LIGHTMAP_RECORD_SIZE)
  const allBytes = new Uint8Array(lightmaps.reduce((count, { bytes }) => count + bytes.length, 0))
  let byteOffset = 0
  lightmaps.forEach(({ brushId, faceIndex, grid, bytes }, index) => {
    const { width, height, sAxis, sOffset, tAxis, tOffset } = grid
    records.set([brushId, faceIndex, width, height, ...sAxis, sOffset, ...tAxis, tOffset], index * LIGHTMAP_RECORD_SIZE)
    allBytes.set(bytes, byteOffset)
    byteOffset += bytes.length
  })
  return { revision, records, bytes: allBytes }
}

/** The `bytes` of each are a view of the batch's. */
function* readLightmaps({ records, bytes }: LightmapBatch): Generator<FaceLightmap> {
  for (let offset = 0, byteOffset = 0; offset < records.length; offset += LIGHTMAP_RECORD_SIZE) {
    const grid: LuxelGrid = {
      sAxis: readVec3(records, offset + 4),
      sOffset: records[offset + 7]!,
      tAxis: readVec3(records, offset + 8),
      tOffset: records[offset + 11]!,
      width: records[offset + 2]! | 0,
      height: records[offset + 3]! | 0,
    }
    const faceBytes = bytes.subarray(byteOffset, (byteOffset += grid.width * grid.height * 3))
    yield { brushId: records[offset]! | 0, faceIndex: records[offset + 1]! | 0, grid, bytes: faceBytes }
  }
}

/** The bytes at `point`, filtered bilinearly and rounded. The last two parameters are for a lightmap in an atlas. */
export function sampleLightmap({ grid, bytes }: Lightmap, point: Vec3, rowLength = grid.width, luxelSize = 3): Vec3 {
  const { width, height } = grid
  const s = Math.max(0, Math.min(width - 1, dot(point, grid.sAxis) + grid.sOffset))
  const t = Math.max(0, Math.min(height - 1, dot(point, grid.tAxis) + grid.tOffset))
  return mapAxes((channel) => {
    const sampleRow = (row: number): number =>
      bytes[(row * rowLength + Math.floor(s)) * luxelSize + channel]! * (1 - (s % 1)) +
      bytes[(row * rowLength + Math.ceil(s)) * luxelSize + channel]! * (s % 1)
    return Math.round(sampleRow(Math.floor(t)) * (1 - (t % 1)) + sampleRow(Math.ceil(t)) * (t % 1))
  })
}

/** The latest lightmap of each face. */
export class LightmapStore {
  readonly #lightmaps = new Map<number, FaceLightmap>()
  readonly #revisions = new Map<number, number>()

  /** Returns the lightmaps of `batch`, without those of faces that have a newer one. */
  apply(batch: LightmapBatch): FaceLightmap[] {
    const accepted: FaceLightmap[] = []
    for (const lightmap of readLightmaps(batch)) {
      const key = getSceneFaceKey(lightmap.brushId, lightmap.faceIndex)
      if (batch.revision < (this.#revisions.get(key) ?? -Infinity)) continue
      this.#revisions.set(key, batch.revision)
      accepted.push(lightmap)
      if (lightmap.grid.width === 0) this.#lightmaps.delete(key)
      // A view would keep the whole batch in memory.
      else this.#lightmaps.set(key, { ...lightmap, bytes: lightmap.bytes.slice() })
    }
    return accepted
  }

  get(brushId: Id, faceIndex: number): FaceLightmap | undefined {
    return this.#lightmaps.get(getSceneFaceKey(brushId, faceIndex))
  }

  /** Whether the baker has reported the face, with a lightmap or without. */
  hasResult(brushId: Id, faceIndex: number): boolean {
    return this.#revisions.has(getSceneFaceKey(brushId, faceIndex))
  }

  values(): MapIterator<FaceLightmap> {
    return this.#lightmaps.values()
  }

  /** `null` if the face has no lightmap. */
  sample(brushId: Id, faceIndex: number, point: Vec3): Vec3 | null {
    const lightmap = this.get(brushId, faceIndex)
    return lightmap ? sampleLightmap(lightmap, point) : null
  }
}
