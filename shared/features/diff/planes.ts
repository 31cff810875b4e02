import type { Brush } from '../../document/brush.ts'
import { FACE_SIZE } from '../../document/face-slab.ts'
import { writePlane } from '../../geometry/plane.ts'
import { COMPILER_DISTANCE_EPSILON, COMPILER_NORMAL_EPSILON } from '../../geometry/tolerances.ts'
import { cross, dot, type Vec3 } from '../../geometry/vec3.ts'

/** A brush as its planes alone, whichever points its file gives them by. */
export interface BrushPlanes {
  /** Per face: the normal and the distance. */
  readonly planes: readonly number[]
  /** The point nearest to all planes. It moves and turns with the brush, and takes no vertices to find. */
  readonly centre: Vec3
  /** How far the farthest plane is from the centre. */
  readonly radius: number
}

const plane = new Float64Array(4)
/** Gives a brush with an open side a centre too. */
const REGULARIZATION = 1e-10

export function computeBrushPlanes({ slab, firstFace, faceCount }: Brush): BrushPlanes {
  const planes: number[] = []
  let [xx, yy, zz, xy, xz, yz, dx, dy, dz] = [REGULARIZATION, REGULARIZATION, REGULARIZATION, 0, 0, 0, 0, 0, 0]
  for (let face = 0; face < faceCount; face++) {
    writePlane(slab.numbers, (firstFace + face) * FACE_SIZE, plane, 0)
    const x = plane[0]!
    const y = plane[1]!
    const z = plane[2]!
    const distance = plane[3]!
    planes.push(x, y, z, distance)
    xx += x * x
    yy += y * y
    zz += z * z
    xy += x * y
    xz += x * z
    yz += y * z
    dx += distance * x
    dy += distance * y
    dz += distance * z
  }
  const centre = solveLinearSystem([xx, xy, xz], [xy, yy, yz], [xz, yz, zz], [dx, dy, dz])
  let reach = 0
  for (let face = 0; face < faceCount; face++)
    reach = Math.max(reach, Math.abs(getDepthBehindFace(planes, face, centre)))
  return { planes, centre, radius: reach }
}

function solveLinearSystem(a: Vec3, b: Vec3, c: Vec3, requested: Vec3): Vec3 {
  const across = cross(b, c)
  const size = dot(a, across) || 1
  return [dot(requested, across) / size, dot(requested, cross(c, a)) / size, dot(requested, cross(a, b)) / size]
}

/** How far the point lies behind a face. */
export const getDepthBehindFace = (planes: readonly number[], face: number, point: Vec3): number =>
  planes[face * 4 + 3]! -
  planes[face * 4]! * point[0] -
  planes[face * 4 + 1]! * point[1] -
  planes[face * 4 + 2]! * point[2]

/** How far apart two faces' normals are. */
export function getNormalDistance(a: BrushPlanes, faceA: number, b: BrushPlanes, faceB: number): number {
  const x = a.planes[faceA * 4]! - b.planes[faceB * 4]!
  const y = a.planes[faceA * 4 + 1]! - b.planes[faceB * 4 + 1]!
  const z = a.planes[faceA * 4 + 2]! - b.planes[faceB * 4 + 2]!
  return Math.sqrt(x * x + y * y + z * z)
}

/** Editors round their plane points, which tilts a face by less than a compiler can tell. */
export const areParallel = (a: BrushPlanes, faceA: number, b: BrushPlanes, faceB: number): boolean =>
  getNormalDistance(a, faceA, b, faceB) <=
  Math.max(COMPILER_NORMAL_EPSILON, COMPILER_DISTANCE_EPSILON / Math.max(a.radius, 8))

/** Whether two faces lie on one plane. With `b.centre` as `from`: whether they would if the brushes stood together. */
export const areCoplanar = (a: BrushPlanes, faceA: number, b: BrushPlanes, faceB: number, from = a.centre): boolean =>
  areParallel(a, faceA, b, faceB) &&
  Math.abs(getDepthBehindFace(a.planes, faceA, a.centre) - getDepthBehindFace(b.planes, faceB, from)) <=
    COMPILER_DISTANCE_EPSILON
