import type { Solid } from '#shared/geometry/solid.ts'

/** A mesh's index lists: triangles for the three passes, all edges, then the edges to see along each axis. */
export const EDGES = 3
export const EDGES_ALONG = [4, 5, 6] as const
const LIST_COUNT = 7

/** Scratch space, since the lists' lengths are known only afterwards. */
let lists: Uint32Array[] = []

/** Collects the index lists of one mesh at a time. */
export class IndexLists {
  readonly #sizes = new Int32Array(LIST_COUNT)
  readonly #vertexCount: number

  constructor(vertexCount: number) {
    this.#vertexCount = vertexCount
    if (!(lists[0] && lists[0].length >= vertexCount * 3)) {
      lists = Array.from({ length: LIST_COUNT }, () => new Uint32Array(vertexCount * 4))
    }
  }

  addTriangles(pass: number, first: number, count: number): void {
    const list = lists[pass]!
    let at = this.#sizes[pass]!
    for (let corner = 2; corner < count; corner++) {
      list[at++] = first
      list[at++] = first + corner - 1
      list[at++] = first + corner
    }
    this.#sizes[pass] = at
  }

  /** The solid's vertices stand face by face from `first` on. */
  addEdges(solid: Solid, first: number): void {
    const { data } = solid
    const [capX, capY, capZ] = [findCapFace(solid, 0), findCapFace(solid, 1), findCapFace(solid, 2)]
    for (let face = 0, base = first; face < solid.faceCount; base += solid.getVertexCount(face++)) {
      const count = solid.getVertexCount(face)
      const start = solid.getVertexOffset(face)
      for (let corner = 0; corner < count; corner++) {
        const next = corner + 1 === count ? 0 : corner + 1
        const x = data[start + next * 3]! - data[start + corner * 3]!
        const y = data[start + next * 3 + 1]! - data[start + corner * 3 + 1]!
        const z = data[start + next * 3 + 2]! - data[start + corner * 3 + 2]!
        // Two faces run along each edge in opposite directions, and only one of them lists it.
        const isListed = x + y * 0.7549 + z * 0.5698 > -1e-6
        if (isListed) this.#addLine(EDGES, base + corner, base + next)
        // An edge that runs along the axis is a dot.
        if (capX < 0 ? isListed && (y !== 0 || z !== 0) : face === capX) this.#addLine(4, base + corner, base + next)
        if (capY < 0 ? isListed && (x !== 0 || z !== 0) : face === capY) this.#addLine(5, base + corner, base + next)
        if (capZ < 0 ? isListed && (x !== 0 || y !== 0) : face === capZ) this.#addLine(6, base + corner, base + next)
      }
    }
  }

  /** All lists, one after the other. */
  finish(): { indices: Uint16Array | Uint32Array; listSizes: Int32Array } {
    const listSizes = this.#sizes
    const indices = new (this.#vertexCount < 0xffff ? Uint16Array : Uint32Array)(
      listSizes.reduce((sum, size) => sum + size),
    )
    let at = 0
    lists.forEach((list, which) => {
      indices.set(list.subarray(0, listSizes[which]), at)
      at += listSizes[which]!
    })
    return { indices, listSizes }
  }

  #addLine(list: number, from: number, to: number): void {
    const at = this.#sizes[list]!
    lists[list]![at] = from
    lists[list]![at + 1] = to
    this.#sizes[list] = at + 2
  }
}

/** If all but two faces are edge-on along the axis, one of those two is all that there is to see. Else -1. */
function findCapFace(solid: Solid, axis: number): number {
  let cap = -1
  let count = 0
  for (let face = 0; face < solid.faceCount; face++) {
    if (Math.abs(solid.data[solid.getPlaneOffset(face) + axis]!) < 1e-9 || solid.getVertexCount(face) === 0) continue
    cap = face
    count++
  }
  return count === 2 ? cap : -1
}
