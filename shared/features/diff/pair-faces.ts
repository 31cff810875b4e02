import type { Brush } from '../../document/brush.ts'
import { FACE_SIZE } from '../../document/face-slab.ts'
import { COMPILER_DISTANCE_EPSILON } from '../../geometry/tolerances.ts'
import { areCoplanar, areParallel, getNormalDistance, type BrushPlanes } from './planes.ts'

/** Normals that are further apart than this, about 60 degrees, belong to different faces. */
const MAX_NORMAL_DISTANCE = 1

/** For each face of a brush, its index in a later version, whose faces may stand in any order; -1 if it is gone. */
export function pairFaces(before: Brush, a: BrushPlanes, after: Brush, b: BrushPlanes): number[] {
  const pairs: number[] = []
  let inOrder = before.faceCount === after.faceCount
  for (let face = 0; face < before.faceCount; face++) {
    pairs.push(face)
    inOrder &&= areParallel(a, face, b, face)
  }
  if (inOrder) return pairs

  const taken = new Set<number>()
  pairs.fill(-1)
  const pairWhere = (fits: (faceA: number, faceB: number) => boolean): void => {
    for (let faceA = 0; faceA < before.faceCount; faceA++) {
      for (let faceB = 0; faceB < after.faceCount && pairs[faceA]! < 0; faceB++) {
        if (!taken.has(faceB) && fits(faceA, faceB)) taken.add((pairs[faceA] = faceB))
      }
    }
  }
  pairWhere((faceA, faceB) => areCoplanar(a, faceA, b, faceB))
  pairWhere((faceA, faceB) => areParallel(a, faceA, b, faceB))
  // A face that was tilted is the one nearest in direction, on both sides.
  if (!pairs.includes(-1)) return pairs
  const open = pairs.flatMap((pair, face) => (pair < 0 ? [face] : []))
  const options = open.flatMap((faceA) =>
    Array.from({ length: after.faceCount }, (_, faceB) => ({
      faceA,
      faceB,
      apart: getNormalDistance(a, faceA, b, faceB),
    })),
  )
  const nearby = options.filter(({ apart }) => apart < MAX_NORMAL_DISTANCE)
  for (const { faceA, faceB } of nearby.sort((x, y) => x.apart - y.apart)) {
    if (pairs[faceA]! < 0 && !taken.has(faceB)) taken.add((pairs[faceA] = faceB))
  }
  return pairs
}

/** Whether the plane points, in their order, keep their distances. A mirror swaps the outer two of each face. */
export function isRigid(before: Brush, after: Brush): boolean {
  if (before.faceCount !== after.faceCount) return false
  const apart = ({ slab: { numbers }, firstFace }: Brush, face: number, other: number, point: number): number => {
    const from = (firstFace + face) * FACE_SIZE + 3
    const to = (firstFace + other) * FACE_SIZE + point * 3
    return Math.hypot(
      numbers[from]! - numbers[to]!,
      numbers[from + 1]! - numbers[to + 1]!,
      numbers[from + 2]! - numbers[to + 2]!,
    )
  }
  const keeps = (points: readonly number[]): boolean => {
    for (let face = 0; face < before.faceCount; face++) {
      for (let step = 0; step < 4; step++) {
        const other = (face + step) % before.faceCount
        for (let point = 0; point < 3; point++) {
          const change = apart(before, face, other, point) - apart(after, face, other, points[point]!)
          if (Math.abs(change) > COMPILER_DISTANCE_EPSILON) return false
        }
      }
    }
    return true
  }
  return keeps([0, 1, 2]) || keeps([2, 1, 0])
}
