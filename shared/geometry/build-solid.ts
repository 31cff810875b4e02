import type { Box } from './box.ts'
import { getBoxSides, getSignedDistance, writePlane, type Side } from './plane.ts'
import { Solid, SOLID_FACE_SIZE, SOLID_FACES, SOLID_VOLUME } from './solid.ts'
import {
  DISTANCE_EPSILON,
  INCIDENCE_EPSILON,
  INTEGER_EPSILON,
  MIN_AREA,
  MIN_VOLUME,
  NORMAL_EPSILON,
  ON_PLANE_EPSILON,
  PARALLEL_EPSILON,
  UNBOUNDED_EXTENT,
  VERTEX_SNAP_EPSILON,
} from './tolerances.ts'
import { getDominantAxis, length, mapAxes } from './vec3.ts'

/** More faces than this on one brush are refused, since cutting them takes time with the square of their number. */
export const MAX_FACES = 4096

// Solids are packed into shared blocks: an array for each would cost more than cutting them does. One solid
// keeps its whole block alive, among the many that a drag's previews leave behind, so blocks are small.
const BLOCK_SIZE = 1 << 13
let block = new Float64Array(0)
let blockUsed = 0

// Scratch space. A cut adds at most one vertex to a convex polygon.
const POLYGON_SIZE = MAX_FACES + 8
const polygon = new Float64Array(POLYGON_SIZE * 3)
const cutPolygon = new Float64Array(POLYGON_SIZE * 3)
const heights = new Float64Array(POLYGON_SIZE)
/** The box that the axial planes enclose, and for each of its sides the face that sets it, or -1. */
const limits = new Float64Array(6)
const limitFaces = new Int32Array(6)
/** The faces that are not axial, and repeat no other. */
const slanted = new Int32Array(MAX_FACES)
let slantedCount = 0
const planeDifference = new Float64Array(4)
const sidePoints = new Float64Array(MAX_FACES * 9)

/** Cuts the solid of `faceCount` planes, whose nine point numbers stand `stride` apart from `points[first]` on. */
export function buildSolid(points: Float64Array, first: number, stride: number, faceCount: number): Solid {
  // A convex solid has under six polygon corners per face; the rest is room for rounding slivers and open sides.
  const room = SOLID_FACES + faceCount * (SOLID_FACE_SIZE + 12 * 3)
  if (blockUsed + room > block.length) {
    block = new Float64Array(Math.max(BLOCK_SIZE, room))
    blockUsed = 0
  }
  const solid = new Solid(block, blockUsed, faceCount)
  for (let face = 0; face < faceCount; face++)
    writePlane(points, first + face * stride, block, solid.getPlaneOffset(face))
  const firstVertex = solid.getPlaneOffset(faceCount)
  const end = sortPlanes(solid) ? cutFaces(solid, firstVertex, blockUsed + room) : firstVertex
  if (computeBoundsAndVolume(solid, firstVertex, end)) blockUsed = end
  else {
    markEmpty(solid)
    blockUsed = firstVertex
  }
  return solid
}

/** The solid behind up to `MAX_FACES` sides. */
export function buildSolidFromSides(sides: readonly Side[]): Solid {
  let at = 0
  for (const { points } of sides) {
    for (let point = 0; point < 3; point++)
      for (let axis = 0; axis < 3; axis++) sidePoints[at++] = points[point]![axis]!
  }
  return buildSolid(sidePoints, 0, 9, sides.length)
}

/** For each plane point number of a box, whether it is the maximum. Every point entity is such a box. */
const BOX_PATTERN = getBoxSides({ min: [0, 0, 0], max: [1, 1, 1] }).flat(2)

export function buildBoxSolid({ min, max }: Box): Solid {
  for (let at = 0; at < BOX_PATTERN.length; at++) sidePoints[at] = (BOX_PATTERN[at] ? max : min)[at % 3]!
  return buildSolid(sidePoints, 0, 9, 6)
}

/** Most planes are axial, and their box needs no cutting and is exact. Returns false if that box is empty. */
function sortPlanes(solid: Solid): boolean {
  const data = solid.data
  for (let side = 0; side < 6; side++) {
    limits[side] = side < 3 ? -UNBOUNDED_EXTENT : UNBOUNDED_EXTENT
    limitFaces[side] = -1
  }
  slantedCount = 0
  for (let face = 0; face < solid.faceCount; face++) {
    const at = solid.getPlaneOffset(face)
    data[at + 5] = 0
    const zeros = Number(data[at] === 0) + Number(data[at + 1] === 0) + Number(data[at + 2] === 0)
    if (zeros < 2) slanted[slantedCount++] = face
    if (zeros !== 2) continue
    const axis = data[at] !== 0 ? 0 : data[at + 1] !== 0 ? 1 : 2
    const sign = data[at + axis]!
    const side = sign > 0 ? axis + 3 : axis
    if (data[at + 3]! < limits[side]! * sign) {
      limits[side] = data[at + 3]! * sign
      limitFaces[side] = face
    }
  }
  removeDuplicatePlanes(solid)
  return limits[0]! < limits[3]! && limits[1]! < limits[4]! && limits[2]! < limits[5]!
}

/** Takes out of `slanted` the faces that lie on the plane of an axial face or of an earlier one. */
function removeDuplicatePlanes(solid: Solid): void {
  let kept = 0
  for (let index = 0; index < slantedCount; index++) {
    const at = solid.getPlaneOffset(slanted[index]!)
    let repeats = false
    for (let earlier = -6; earlier < kept && !repeats; earlier++) {
      const other = earlier < 0 ? limitFaces[earlier + 6]! : slanted[earlier]!
      repeats = other >= 0 && isSamePlane(solid.data, at, solid.getPlaneOffset(other))
    }
    if (!repeats) slanted[kept++] = slanted[index]!
  }
  slantedCount = kept
}

/** Without a branch: the engine compiles again at the first turn that it has not seen taken, and repeats are rare. */
const isSamePlane = (data: Float64Array, a: number, b: number): boolean =>
  Math.max(
    Math.abs(data[a]! - data[b]!) / NORMAL_EPSILON,
    Math.abs(data[a + 1]! - data[b + 1]!) / NORMAL_EPSILON,
    Math.abs(data[a + 2]! - data[b + 2]!) / NORMAL_EPSILON,
    Math.abs(data[a + 3]! - data[b + 3]!) / DISTANCE_EPSILON,
  ) < 1

/** Writes each face's polygon from `firstVertex` on, and returns where they end. */
function cutFaces(solid: Solid, firstVertex: number, roomEnd: number): number {
  const data = solid.data
  let end = firstVertex
  let hasDust = false
  for (let index = 0; index < 6 + slantedCount; index++) {
    const face = index < 6 ? limitFaces[index]! : slanted[index - 6]!
    if (face < 0) continue
    const count = cutFace(solid, face, index >= 6)
    if (end + count * 3 > roomEnd) return firstVertex
    const at = solid.getPlaneOffset(face)
    data[at + 4] = end
    data[at + 5] = count
    for (let number = 0; number < count * 3; number++) {
      const value = polygon[number]!
      const whole = Math.floor(value + 0.5)
      const error = Math.abs(value - whole)
      data[end++] = error < INTEGER_EPSILON ? whole : value
      if (error >= INTEGER_EPSILON && error <= VERTEX_SNAP_EPSILON) hasDust = true
    }
  }
  if (hasDust) for (let at = firstVertex; at < end; at += 3) snapVertex(solid, at)
  return end
}

/** Faces that meet at a shallow angle magnify rounding dust. The planes can tell whether the whole point is the true one. */
function snapVertex(solid: Solid, at: number): void {
  const data = solid.data
  const whole = mapAxes((axis) => Math.floor(data[at + axis]! + 0.5))
  if (whole.some((value, axis) => Math.abs(value - data[at + axis]!) > VERTEX_SNAP_EPSILON)) return
  let planes = 0
  for (let face = 0; face < solid.faceCount; face++) {
    const plane = solid.getPlane(face)
    const height = getSignedDistance(plane, whole)
    if (height > INCIDENCE_EPSILON) return
    if (height > -INCIDENCE_EPSILON && length(plane.normal) > 0) planes++
  }
  if (planes >= 3) data.set(whole, at)
}

/** Leaves the face's vertices in `polygon` and returns their count. */
function cutFace(solid: Solid, face: number, isSlanted: boolean): number {
  const data = solid.data
  const at = solid.getPlaneOffset(face)
  const axis = getDominantAxis(data[at]!, data[at + 1]!, data[at + 2]!)
  const facing = data[at + axis]!
  const u = (axis + (facing > 0 ? 1 : 2)) % 3
  const v = 3 - axis - u
  for (let corner = 0; corner < 4; corner++) {
    const pu = limits[corner === 1 || corner === 2 ? u + 3 : u]!
    const pv = limits[corner >= 2 ? v + 3 : v]!
    polygon[corner * 3 + u] = pu
    polygon[corner * 3 + v] = pv
    polygon[corner * 3 + axis] = (data[at + 3]! - data[at + u]! * pu - data[at + v]! * pv) / facing
  }

  let count = 4
  for (let index = isSlanted ? -2 : 0; index < slantedCount && count > 0; index++) {
    const other = index < 0 ? limitFaces[axis + (index + 2) * 3]! : slanted[index]!
    if (other < 0 || other === face) continue
    const cutter = solid.getPlaneOffset(other)
    const cosine = data[at]! * data[cutter]! + data[at + 1]! * data[cutter + 1]! + data[at + 2]! * data[cutter + 2]!
    if (cosine <= 1 - PARALLEL_EPSILON) {
      count = clipPolygon(data, cutter, count, ON_PLANE_EPSILON)
      continue
    }
    // Between planes that are nearly the same, a tolerance spans whole faces, and leaves holes or overlaps. Their
    // difference gives both the same border without one.
    for (let number = 0; number < 4; number++) planeDifference[number] = data[cutter + number]! - data[at + number]!
    count = clipPolygon(planeDifference, 0, count, 0)
  }
  return count
}

/** Keeps the part of `polygon` behind the plane at `data[at]`. Vertices within `tolerance` lie on the plane. */
function clipPolygon(data: Float64Array, at: number, count: number, tolerance: number): number {
  const x = data[at]!
  const y = data[at + 1]!
  const z = data[at + 2]!
  const distance = data[at + 3]!
  let inFront = false
  let behind = false
  for (let vertex = 0; vertex < count; vertex++) {
    const height = x * polygon[vertex * 3]! + y * polygon[vertex * 3 + 1]! + z * polygon[vertex * 3 + 2]! - distance
    heights[vertex] = height > tolerance || height < -tolerance ? height : 0
    inFront ||= height > tolerance
    behind ||= height < -tolerance
  }
  if (!inFront) return count
  if (!behind) return 0

  let size = 0
  for (let vertex = 0; vertex < count; vertex++) {
    const next = vertex + 1 === count ? 0 : vertex + 1
    const height = heights[vertex]!
    if (height <= 0) for (let axis = 0; axis < 3; axis++) cutPolygon[size++] = polygon[vertex * 3 + axis]!
    if (height * heights[next]! >= 0) continue
    const share = height / (height - heights[next]!)
    for (let axis = 0; axis < 3; axis++) {
      const from = polygon[vertex * 3 + axis]!
      cutPolygon[size++] = from + (polygon[next * 3 + axis]! - from) * share
    }
  }
  for (let number = 0; number < size; number++) polygon[number] = cutPolygon[number]!
  return size / 3
}

/** Fills in bounds and volume, and drops faces without area. Returns false if the solid is empty or open. */
function computeBoundsAndVolume(solid: Solid, firstVertex: number, end: number): boolean {
  const { data, offset } = solid
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity
    let max = -Infinity
    for (let index = firstVertex + axis; index < end; index += 3) {
      if (data[index]! < min) min = data[index]!
      if (data[index]! > max) max = data[index]!
    }
    if (!(min > -UNBOUNDED_EXTENT / 2 && max < UNBOUNDED_EXTENT / 2 && min < max)) return false
    data[offset + axis] = min
    data[offset + axis + 3] = max
  }
  let volume = 0
  for (let face = 0; face < solid.faceCount; face++) {
    const plane = solid.getPlaneOffset(face)
    const area = computeFaceArea(data, plane, solid.getVertexOffset(face), solid.getVertexCount(face))
    if (area < MIN_AREA) data[plane + 5] = 0
    const depth =
      data[plane + 3]! -
      data[plane]! * data[firstVertex]! -
      data[plane + 1]! * data[firstVertex + 1]! -
      data[plane + 2]! * data[firstVertex + 2]!
    volume += (area * depth) / 3
  }
  data[offset + SOLID_VOLUME] = volume
  return volume > MIN_VOLUME
}

/** Of the `count` vertices from `data[first]` on, which lie on the plane at `data[plane]`. */
export function computeFaceArea(data: Float64Array, plane: number, first: number, count: number): number {
  let doubled = 0
  for (let at = first + 3; at < first + (count - 1) * 3; at += 3) {
    const ux = data[at]! - data[first]!
    const uy = data[at + 1]! - data[first + 1]!
    const uz = data[at + 2]! - data[first + 2]!
    const vx = data[at + 3]! - data[first]!
    const vy = data[at + 4]! - data[first + 1]!
    const vz = data[at + 5]! - data[first + 2]!
    doubled +=
      data[plane]! * (uy * vz - uz * vy) +
      data[plane + 1]! * (uz * vx - ux * vz) +
      data[plane + 2]! * (ux * vy - uy * vx)
  }
  return doubled / 2
}

function markEmpty(solid: Solid): void {
  const { data, offset } = solid
  data.fill(Infinity, offset, offset + 3).fill(-Infinity, offset + 3, offset + 6)
  data[offset + SOLID_VOLUME] = 0
  for (let face = 0; face < solid.faceCount; face++) data[solid.getPlaneOffset(face) + 5] = 0
}
