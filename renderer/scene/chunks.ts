import type { MapSession } from '#shared/session/map-session.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import { createEmptyBounds, expandBounds } from '#shared/geometry/box.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { Batch, type DrawState } from './batch.ts'
import { meshObjects, type MeshStyle } from './mesher.ts'

const CHUNK_SIZE = 1024

/** The objects whose centres lie in one cube of space. */
export interface MeshChunk {
  readonly key: number
  /** May still list objects that have left, and list some twice. */
  ids: Id[]
  /** Covers its objects whole. */
  bounds: Float64Array
  /** `null` until it is first in view, and again after its objects changed. */
  batch: Batch | null
  hasDrawState: boolean
}

/** The map's meshes. An edit drops those of the chunks that it touches, and drawing makes the ones that it needs. */
export class ChunkGrid {
  readonly #byKey = new Map<number, MeshChunk>()
  readonly #byId: (MeshChunk | undefined)[] = []

  getChunk(id: Id): MeshChunk | undefined {
    return this.#byId[id]
  }

  listChunks(): MeshChunk[] {
    return [...this.#byKey.values()]
  }

  /** Moves the object to the chunk where it now belongs, if any. */
  updateObject(doc: MapDocument, id: Id): void {
    while (this.#byId.length <= id) this.#byId.push(undefined)
    const old = this.#byId[id]
    if (old) disposeChunkMesh(old)
    const solid = getObjectSolid(doc, id)
    if (!solid?.volume) {
      this.#byId[id] = undefined
      return
    }
    const { data, offset } = solid
    let key = 0
    for (let axis = offset; axis < offset + 3; axis++) {
      key = key * 1024 + (Math.floor((data[axis]! + data[axis + 3]!) / 2 / CHUNK_SIZE) & 1023)
    }
    let chunk = this.#byKey.get(key)
    if (!chunk)
      this.#byKey.set(key, (chunk = { key, ids: [], bounds: createEmptyBounds(), batch: null, hasDrawState: false }))
    if (chunk !== old) chunk.ids.push(id)
    expandBounds(chunk.bounds, data, offset)
    disposeChunkMesh(chunk)
    this.#byId[id] = chunk
  }

  /** For objects whose selection or visibility has changed. */
  invalidateDrawState(ids: Iterable<Id>): void {
    for (const id of ids) {
      const chunk = this.#byId[id]
      if (chunk) chunk.hasDrawState = false
    }
  }

  getBatch(chunk: MeshChunk, doc: MapDocument, style: MeshStyle, drawState: DrawState): Batch {
    if (!chunk.batch) {
      chunk.ids = [...new Set(chunk.ids.filter((id) => this.#byId[id] === chunk))]
      const data = meshObjects(doc, chunk.ids, style)
      chunk.bounds = createEmptyBounds()
      for (const solid of data.solids) expandBounds(chunk.bounds, solid.data, solid.offset)
      chunk.batch = new Batch(data)
      chunk.batch.instances.expandBounds(chunk.bounds)
      chunk.hasDrawState = false
      if (chunk.ids.length === 0) this.#byKey.delete(chunk.key)
    }
    if (!chunk.hasDrawState) chunk.batch.applyDrawState(drawState)
    chunk.hasDrawState = true
    return chunk.batch
  }

  /** Drops the meshes whose models or sprites have arrived or gone. Returns whether there were any. */
  disposeStaleMeshes(session: MapSession): boolean {
    const outdated = this.listChunks().filter(({ batch }) => batch?.instances.isOutdated(session))
    outdated.forEach(disposeChunkMesh)
    return outdated.length > 0
  }

  disposeMeshes(): void {
    this.#byKey.forEach(disposeChunkMesh)
  }
}

export function getDistanceToBounds(bounds: Float64Array, point: Vec3): number {
  const gap = (axis: 0 | 1 | 2): number => Math.max(bounds[axis]! - point[axis], point[axis] - bounds[axis + 3]!, 0)
  return Math.sqrt(gap(0) ** 2 + gap(1) ** 2 + gap(2) ** 2)
}

function disposeChunkMesh(chunk: MeshChunk): void {
  chunk.batch?.dispose()
  chunk.batch = null
}
