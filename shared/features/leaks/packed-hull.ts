// What a worker needs to judge a map: no more than the planes that seal, in a form that is handed over without a copy.
import { scaleProgress, type Task } from '../../base/task.ts'
import { countFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { FACE_SIZE } from '../../document/face-slab.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { GameId } from '../../games/game.ts'
import { buildSolid } from '../../geometry/build-solid.ts'
import { collectHull } from './find-leak.ts'
import type { Occupant } from './flood.ts'
import type { IncludedMap } from './included-maps.ts'
import { LazySealingSolid, type SealingSolid } from './sealing-solids.ts'

export interface PackedHull {
  /** Nine numbers for each face. */
  readonly points: Float64Array<ArrayBuffer>
  /** Six for each wall. */
  readonly bounds: Float64Array<ArrayBuffer>
  readonly faceCounts: readonly number[]
  readonly occupants: readonly Occupant[]
  readonly game: GameId
}

export function* packHull(doc: MapDocument, includedMaps: readonly IncludedMap[] = []): Task<PackedHull> {
  const { walls, occupants } = yield* scaleProgress(collectHull.asTask(doc, includedMaps), 0, 0.5)
  const points = new Float64Array(countFaces(walls) * 9)
  const bounds = new Float64Array(walls.length * 6)
  let to = 0
  for (const [index, wall] of walls.entries()) {
    if (index % 256 === 0) yield 0.5 + index / walls.length / 2
    to = copyPoints(wall, points, to)
    const { data, offset } = getBrushSolid(doc, wall)
    for (let number = 0; number < 6; number++) bounds[index * 6 + number] = data[offset + number]!
  }
  return { points, bounds, faceCounts: walls.map(({ faceCount }) => faceCount), occupants, game: doc.game }
}

function copyPoints({ slab, firstFace, faceCount }: Brush, points: Float64Array, start: number): number {
  let to = start
  for (let face = firstFace; face < firstFace + faceCount; face++) {
    for (let number = 0; number < 9; number++) points[to++] = slab.numbers[face * FACE_SIZE + number]!
  }
  return to
}

export function unpackSealingSolids({ points, bounds, faceCounts }: PackedHull): SealingSolid[] {
  let end = 0
  return faceCounts.map((count, index) => {
    const first = (end += count * 9) - count * 9
    return new LazySealingSolid({ data: bounds, offset: index * 6 }, () => buildSolid(points, first, 9, count))
  })
}
