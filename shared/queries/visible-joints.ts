import { defineTask, scaleProgress, type Task } from '../base/task.ts'
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import { getBrushSolid } from '../document/solids.ts'
import { isSameTexture } from '../games/texture-names.ts'
import type { Solid } from '../geometry/solid.ts'
import { distance } from '../geometry/vec3.ts'
import { isEdgeOn } from '../texturing/axes.ts'
import type { ResolvedFace } from '../texturing/resolved-face.ts'
import { computeSeamlessGap } from '../texturing/texel-gap.ts'
import type { Texel } from '../texturing/texel-transform.ts'
import type { SizeLookup } from '../texturing/texture-size.ts'
import { findExposedIntervals } from './contact.ts'
import { findJoints, type Joint } from './joints.ts'
import type { VisibleAreaQuery } from './visible-area.ts'

export interface VisibleJoint extends Joint {
  /** The length along which no opaque brush covers either face. */
  readonly visibleLength: number
  /** As `computeSeamlessGap` gives it: `null` for a seam. */
  readonly gap: Texel | null
}

/** The joints between faces of one texture that are not wholly covered. With `onlyFace`, just the joints of that face. */
export const findVisibleJoints = defineTask(function* (
  doc: MapDocument,
  faces: readonly ResolvedFace[],
  visibleArea: VisibleAreaQuery,
  getSize: SizeLookup,
  onlyFace?: ResolvedFace,
): Task<VisibleJoint[]> {
  const canJoin = (a: ResolvedFace, b: ResolvedFace): boolean =>
    (!onlyFace || a === onlyFace || b === onlyFace) && isSameTexture(a.texture, b.texture)
  const joints = yield* scaleProgress(findJoints.asTask(doc, faces, canJoin), 0, 0.5)
  const isSmeared = faces.map(({ projection, plane }) => isEdgeOn(projection, plane.normal))
  const coversByBrush = new Map<Id, Solid[]>()
  function findCovers(id: Id): Solid[] {
    const brush = doc.brushes.get(id)!
    return [...visibleArea.findOccluders(brush), brush].map((cover) => getBrushSolid(doc, cover))
  }
  const visibleJoints: VisibleJoint[] = []
  for (let index = 0; index < joints.length; index++) {
    const { from, to, segment } = joints[index]!
    if (index % 16 === 0) yield 0.5 + (0.5 * index) / joints.length
    const a = faces[from]!
    const b = faces[to]!
    const covers = coversByBrush.getOrInsertComputed(a.brush, findCovers)
    const intervals = findExposedIntervals(segment, covers, a.plane.normal, b.plane.normal)
    if (intervals.length === 0) continue
    const visibleLength = intervals.reduce((sum, [start, end]) => sum + end - start, 0) * distance(...segment)
    const gap =
      isSmeared[from] || isSmeared[to]
        ? null
        : computeSeamlessGap(a.projection, b.projection, segment, getSize(a.texture))
    visibleJoints.push({ from, to, segment, visibleLength, gap })
  }
  return visibleJoints
})
