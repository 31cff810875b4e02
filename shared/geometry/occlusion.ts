import { growBox, type Box } from './box.ts'
import { BEHIND, classifyPoints, IN_FRONT, splitClassifiedPolygon, type PackedPoints } from './convex-cell.ts'
import type { Solid } from './solid.ts'
import type { SpatialIndex } from './spatial-index.ts'
import { SEAL_EPSILON } from './tolerances.ts'

/** Two opposite faces at most this far apart touch. */
const MAX_GAP = SEAL_EPSILON * 3
/** The minimum cosine between the normals of two faces that can lie on one plane. */
const PARALLEL_COSINE = 0.99
/** An occluder that would raise a face's fragment count above this is ignored, which bounds the cost of a face. */
const MAX_FRAGMENTS = 64

const findLargestFirst = (index: SpatialIndex, box: Box): number[] =>
  index.findInBox(box).sort((a, b) => index.getSolid(b)!.volume - index.getSolid(a)!.volume || a - b)

/** The ids of the solids in `index` that may touch `solid`, largest first. */
export const findNeighbours = (index: SpatialIndex, solid: Solid): number[] =>
  findLargestFirst(index, growBox(solid.box!, MAX_GAP))

/** The ids of the solids in `index` that may cover a part of the face, largest first. The face must have an area. */
export function findFaceNeighbours(index: SpatialIndex, solid: Solid, face: number): number[] {
  const { data } = solid
  const [planeOffset, start] = [solid.getPlaneOffset(face), solid.getVertexOffset(face)]
  const min: [number, number, number] = [Infinity, Infinity, Infinity]
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity]
  for (let offset = 0; offset < solid.getVertexCount(face) * 3; offset++) {
    const axis = offset % 3
    // Moved in front of the face, the box excludes most solids that are flush with it.
    const coordinate = data[start + offset]! + data[planeOffset + axis]! * (MAX_GAP - SEAL_EPSILON)
    min[axis] = Math.min(min[axis]!, coordinate - SEAL_EPSILON)
    max[axis] = Math.max(max[axis]!, coordinate + SEAL_EPSILON)
  }
  return findLargestFirst(index, { min, max })
}

/** As `classifyPoints`, for a plane of `occluder`. A polygon on the plane is `IN_FRONT` if `normal` points the same way. */
function classifyFragment(fragment: PackedPoints, normal: PackedPoints, occluder: Solid, face: number): number {
  const { data } = occluder
  const offset = occluder.getPlaneOffset(face)
  const cosine = data[offset]! * normal[0]! + data[offset + 1]! * normal[1]! + data[offset + 2]! * normal[2]!
  const sides = classifyPoints(fragment, { data, offset }, cosine < -PARALLEL_COSINE ? MAX_GAP : SEAL_EPSILON)
  return sides || (cosine > PARALLEL_COSINE ? IN_FRONT : BEHIND)
}

function isOutsideOccluder(fragment: PackedPoints, normal: PackedPoints, occluder: Solid): boolean {
  for (let face = 0; face < occluder.faceCount; face++)
    if (occluder.getVertexCount(face) > 0 && classifyFragment(fragment, normal, occluder, face) === IN_FRONT)
      return true
  return false
}

/** The convex parts of `fragment` that lie outside `occluder`; `fragment` itself if all of it does. */
export function subtractOccluder(fragment: PackedPoints, normal: PackedPoints, occluder: Solid): PackedPoints[] {
  const parts: PackedPoints[] = []
  let rest = fragment
  for (let face = 0; face < occluder.faceCount; face++) {
    if (occluder.getVertexCount(face) === 0) continue
    const sides = classifyFragment(rest, normal, occluder, face)
    if (sides === IN_FRONT) return [fragment]
    if (sides === BEHIND) continue
    const [back, front] = splitClassifiedPolygon(rest)
    parts.push(front)
    rest = back
  }
  return parts
}

/**
 * The convex parts of a face that none of `occluders` covers. One that is flush with the face covers nothing.
 * `isOccluder` takes an index into `occluders`, and is called only for those that reach the face.
 */
export function findUnoccludedFragments(
  solid: Solid,
  face: number,
  occluders: readonly Solid[],
  isOccluder?: (index: number) => boolean,
): PackedPoints[] {
  const { data } = solid
  const planeOffset = solid.getPlaneOffset(face)
  const normal = [data[planeOffset]!, data[planeOffset + 1]!, data[planeOffset + 2]!]
  const polygon: number[] = []
  for (let index = 0; index < solid.getVertexCount(face) * 3; index++)
    polygon.push(data[solid.getVertexOffset(face) + index]!)
  let fragments: PackedPoints[] = polygon.length > 0 ? [polygon] : []
  for (let index = 0; index < occluders.length && fragments.length > 0; index++) {
    const occluder = occluders[index]!
    if (isOutsideOccluder(polygon, normal, occluder) || isOccluder?.(index) === false) continue
    const remaining: PackedPoints[] = []
    for (const fragment of fragments) remaining.push(...subtractOccluder(fragment, normal, occluder))
    if (remaining.length <= MAX_FRAGMENTS) fragments = remaining
  }
  return fragments
}

/** Whether `occluders` together cover all of the face. */
export const isFaceOccluded = (solid: Solid, face: number, occluders: readonly Solid[]): boolean =>
  findUnoccludedFragments(solid, face, occluders).length === 0
