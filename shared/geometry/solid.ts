import { unpackBounds, type Box } from './box.ts'
import { unpackPlane, type Plane, type Ray } from './plane.ts'
import { DERIVED_EPSILON } from './tolerances.ts'
import { readVec3, type Vec3 } from './vec3.ts'

export const SOLID_VOLUME = 6
export const SOLID_FACES = 7
/** Per face: the plane's four numbers, the index of its first vertex, and its vertex count. */
export const SOLID_FACE_SIZE = 6

/**
 * The convex shape that a brush's planes enclose, packed into a shared array: bounds, volume, faces, vertices.
 * Faces keep the brush's order, and one that does not touch the shape has no vertices. Planes that enclose nothing,
 * or leave a side open, give empty bounds, no volume and no vertices.
 */
export class Solid {
  readonly data: Float64Array
  readonly offset: number
  readonly faceCount: number

  constructor(data: Float64Array, at: number, faceCount: number) {
    this.data = data
    this.offset = at
    this.faceCount = faceCount
  }

  get volume(): number {
    return this.data[this.offset + SOLID_VOLUME]!
  }

  get box(): Box | null {
    return unpackBounds(this.data, this.offset)
  }

  /** The index in `data` of the face's plane. */
  getPlaneOffset(face: number): number {
    return this.offset + SOLID_FACES + face * SOLID_FACE_SIZE
  }

  /** The index in `data` of the face's first vertex. */
  getVertexOffset(face: number): number {
    return this.data[this.getPlaneOffset(face) + 4]! | 0
  }

  getVertexCount(face: number): number {
    return this.data[this.getPlaneOffset(face) + 5]! | 0
  }

  getPlane(face: number): Plane {
    return unpackPlane(this.data, this.getPlaneOffset(face))
  }

  /** The face's vertices, anticlockwise as seen from outside. */
  getPolygon(face: number): Vec3[] {
    const first = this.getVertexOffset(face)
    return Array.from({ length: this.getVertexCount(face) }, (_, vertex) => readVec3(this.data, first + vertex * 3))
  }

  getPolygons(): Vec3[][] {
    return Array.from({ length: this.faceCount }, (_, face) => this.getPolygon(face))
  }

  /** Each vertex once, and for each face the indices of its own. */
  getMesh(): { vertices: Vec3[]; faces: number[][] } {
    const { data } = this
    const vertices: Vec3[] = []
    const faces: number[][] = []
    for (let face = 0; face < this.faceCount; face++) {
      const indices: number[] = []
      for (let at = this.getVertexOffset(face), left = this.getVertexCount(face); left > 0; left--, at += 3) {
        let index = 0
        while (index < vertices.length && !isVertexAt(vertices[index]!, data, at)) index++
        if (index === vertices.length) vertices.push(readVec3(data, at))
        if (!indices.includes(index)) indices.push(index)
      }
      faces.push(indices)
    }
    return { vertices, faces }
  }

  /** The planes of the faces that touch the shape. */
  getPlanes(): Plane[] {
    const planes: Plane[] = []
    for (let face = 0; face < this.faceCount; face++)
      if (this.getVertexCount(face) > 0) planes.push(this.getPlane(face))
    return planes
  }

  /** Where the ray enters the solid. A ray that starts inside sees no face, and misses. */
  intersect({ origin, direction }: Ray): { distance: number; face: number } | null {
    const data = this.data
    let enter = -Infinity
    let leave = Infinity
    let face = -1
    for (let index = 0; index < this.faceCount; index++) {
      if (this.getVertexCount(index) === 0) continue
      const at = this.getPlaneOffset(index)
      const rate = data[at]! * direction[0] + data[at + 1]! * direction[1] + data[at + 2]! * direction[2]
      const depth = data[at + 3]! - data[at]! * origin[0] - data[at + 1]! * origin[1] - data[at + 2]! * origin[2]
      if (rate > 0) leave = Math.min(leave, depth / rate)
      else if (rate === 0) {
        if (depth < 0) return null
      } else if (depth / rate > enter) {
        enter = depth / rate
        face = index
      }
    }
    return enter >= 0 && enter <= leave ? { distance: enter, face } : null
  }
}

const isVertexAt = (vertex: Vec3, data: Float64Array, at: number): boolean =>
  Math.abs(vertex[0] - data[at]!) < DERIVED_EPSILON &&
  Math.abs(vertex[1] - data[at + 1]!) < DERIVED_EPSILON &&
  Math.abs(vertex[2] - data[at + 2]!) < DERIVED_EPSILON
