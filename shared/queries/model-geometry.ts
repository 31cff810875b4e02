import type { Model } from '../formats/models/model.ts'
import { transformPoint, type Affine } from '../geometry/affine.ts'
import { getBoxCorners, type Box } from '../geometry/box.ts'
import type { Ray } from '../geometry/plane.ts'
import { cross, dot, mapAxes, readVec3, subtract, type Vec3 } from '../geometry/vec3.ts'

/** The geometry of a `Model`. */
type Triangles = Pick<Model, 'positions'> & { readonly meshes: readonly { readonly indices: Uint16Array }[] }

/** The bounds of `positions`, which has three numbers for each vertex. */
export function computeModelBox(positions: ArrayLike<number>): Box {
  const [min, max] = [Array<number>(3).fill(Infinity), Array<number>(3).fill(-Infinity)]
  for (let index = 0; index < positions.length; index++) {
    min[index % 3] = Math.min(min[index % 3]!, positions[index]!)
    max[index % 3] = Math.max(max[index % 3]!, positions[index]!)
  }
  return { min: readVec3(min, 0), max: readVec3(max, 0) }
}

export const transformModelBox = (box: Box, placement: Affine): Box =>
  computeModelBox(getBoxCorners(box).flatMap((corner) => transformPoint(placement, corner)))

/** The distance along `ray` to the nearest triangle, from either side. `Infinity` if it hits none. */
export function intersectModel({ positions, meshes }: Triangles, placement: Affine, ray: Ray): number {
  const getCorner = (index: number): Vec3 => transformPoint(placement, readVec3(positions, index * 3))
  let nearest = Infinity
  for (const { indices } of meshes) {
    for (let first = 0; first < indices.length; first += 3) {
      const corner = getCorner(indices[first]!)
      const [edge1, edge2] = [1, 2].map((step) => subtract(getCorner(indices[first + step]!), corner))
      const toOrigin = subtract(ray.origin, corner)
      const [p, q] = [cross(ray.direction, edge2!), cross(toOrigin, edge1!)]
      const products: Vec3 = [dot(toOrigin, p), dot(ray.direction, q), dot(edge2!, q)]
      const [u, v, distance] = mapAxes((axis) => products[axis] / dot(edge1!, p))
      if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0) nearest = Math.min(nearest, distance)
    }
  }
  return nearest
}

/**
 * Moves the vertices in each cube of `cellSize` to their mean, and drops the triangles that collapse. Vertices keep
 * their indices, and so their normals and texture coordinates.
 */
export function simplifyModel<Source extends Triangles>(model: Source, cellSize: number): Source {
  const clusters = new Map<string, { sum: number[]; count: number }>()
  const clusterByVertex = Array.from({ length: model.positions.length / 3 }, (_, index) => {
    const position = readVec3(model.positions, index * 3)
    const key = position.map((value) => Math.floor(value / cellSize)).join()
    const cluster = clusters.getOrInsertComputed(key, () => ({ sum: [0, 0, 0], count: 0 }))
    cluster.sum = position.map((value, axis) => value + cluster.sum[axis]!)
    cluster.count++
    return cluster
  })
  const positions = Float32Array.from(clusterByVertex.flatMap(({ sum, count }) => sum.map((value) => value / count)))
  const meshes = model.meshes.map((mesh) => ({
    ...mesh,
    indices: mesh.indices.filter((_, index, indices) => {
      const first = index - (index % 3)
      const [a, b, c] = [0, 1, 2].map((corner) => clusterByVertex[indices[first + corner]!])
      return a !== b && b !== c && c !== a
    }),
  }))
  return { ...model, positions, meshes }
}
