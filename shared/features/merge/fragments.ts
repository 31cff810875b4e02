import type { Brush } from '../../document/brush.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { hashPlane } from '../diff/fingerprints.ts'
import { computeBrushPlanes, getDepthBehindFace } from '../diff/planes.ts'
import type { MapAlignment, ThreeWayMatch } from './align.ts'
import type { MergeSide } from './markers.ts'
import { getOtherSide, mapSides } from './versions.ts'

interface AddedBrush {
  readonly match: ThreeWayMatch<Brush>
  readonly centre: Vec3
}

/** Gives a function that finds what a side may have cut off an old brush: its new brushes inside it, on a face of it. */
export function createFragmentLookup({
  brushes,
}: MapAlignment): (base: Brush, side: MergeSide) => ThreeWayMatch<Brush>[] {
  const byPlane = mapSides(() => new Map<number, AddedBrush[]>())
  for (const match of brushes.all) {
    const side = match.ours ? 'ours' : 'theirs'
    if (match.base || match[getOtherSide(side)]) continue
    const { planes, centre } = computeBrushPlanes(match[side]!)
    for (let face = 0; face < planes.length / 4; face++) {
      byPlane[side].getOrInsert(hashPlane(planes, face), []).push({ match, centre })
    }
  }
  return (base, side) => {
    if (byPlane[side].size === 0) return []
    const { planes } = computeBrushPlanes(base)
    const faces = Array.from({ length: base.faceCount }, (_, face) => face)
    const inside = faces.flatMap((face) =>
      (byPlane[side].get(hashPlane(planes, face)) ?? []).filter(({ centre }) =>
        faces.every((one) => getDepthBehindFace(planes, one, centre) >= 0),
      ),
    )
    return [...new Set(inside.map(({ match }) => match))]
  }
}
