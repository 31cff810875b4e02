import { cross, normalize, readVec3, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { requireCount, type Model, type ModelMesh, type VariantOptions } from './model.ts'

export type ModelMaterial = Omit<ModelMesh, 'indices'>

/** Collects triangles into one mesh for each material, and derives the vertex normals. */
export class ModelBuilder {
  readonly #positions: number[] = []
  readonly #uvs: number[] = []
  readonly #indicesByMaterial = new Map<ModelMaterial, number[]>()
  #triangleCount = 0

  /** Returns the vertex's index. */
  addVertex(position: Vec3, u: number, v: number): number {
    this.#positions.push(...position)
    return requireCount(this.#uvs.push(u, v) / 2, 'vertices') - 1
  }

  /** The corners are clockwise from outside. */
  addTriangle(material: ModelMaterial, a: number, b: number, c: number): void {
    requireCount(++this.#triangleCount, 'triangles')
    this.#indicesByMaterial.getOrInsertComputed(material, () => []).push(a, b, c)
  }

  /** Adds a convex polygon as a fan. */
  addPolygon(material: ModelMaterial, corners: readonly number[]): void {
    for (let corner = 2; corner < corners.length; corner++) {
      this.addTriangle(material, corners[0]!, corners[corner - 1]!, corners[corner]!)
    }
  }

  build(options: VariantOptions): Model {
    if (this.#triangleCount === 0) throw new Error('it has no triangles')
    const meshes = Array.from(this.#indicesByMaterial, ([material, indices]) => ({
      ...material,
      indices: Uint16Array.from(indices),
    }))
    const positions = Float32Array.from(this.#positions)
    return {
      ...options,
      positions,
      normals: this.#computeNormals(),
      uvs: Float32Array.from(this.#uvs),
      meshes,
      isClockwise: true,
    }
  }

  /** The area-weighted mean of the normals of each vertex's triangles. */
  #computeNormals(): Float32Array {
    const sums = new Float64Array(this.#positions.length)
    for (const indices of this.#indicesByMaterial.values()) {
      for (let first = 0; first < indices.length; first += 3) {
        const corners = indices.slice(first, first + 3)
        const [a, b, c] = corners.map((index) => readVec3(this.#positions, index * 3))
        const normal = cross(subtract(c!, a!), subtract(b!, a!))
        for (const index of corners) for (let axis = 0; axis < 3; axis++) sums[index * 3 + axis]! += normal[axis]!
      }
    }
    const normals = new Float32Array(sums.length)
    for (let offset = 0; offset < sums.length; offset += 3) normals.set(normalize(readVec3(sums, offset)), offset)
    return normals
  }
}
