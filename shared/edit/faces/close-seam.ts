import { defineTask, type Task } from '../../base/task.ts'
import { formatCount } from '../../base/text-format.ts'
import { getTextureName } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { getFaceRefs, type FaceRef, type Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { isSameTexture } from '../../games/texture-names.ts'
import type { SpatialIndex } from '../../geometry/spatial-index.ts'
import { CONTACT_TOLERANCE, findBrushesNear } from '../../queries/contact.ts'
import { findIslands, getIslandLeader, getUnfoldedTexels, type Island } from '../../queries/islands.ts'
import { getOtherFace } from '../../queries/joints.ts'
import { isTexturedFace, type Seam } from '../../queries/seams.ts'
import type { VisibleAreaQuery } from '../../queries/visible-area.ts'
import { findVisibleJoints } from '../../queries/visible-joints.ts'
import { getFaceKey, isSameFace, resolveFace, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { computeTexelGap } from '../../texturing/texel-gap.ts'
import { transformOffsetTexels, type Texel } from '../../texturing/texel-transform.ts'
import { createMissingSizeError, type MissingSizeError, type SizeLookup } from '../../texturing/texture-size.ts'
import { createRepeatRounding } from '../../texturing/whole-repeats.ts'
import { wrapProjection } from '../../texturing/wrap.ts'
import { addWarning } from '../face-warnings.ts'
import { commitFaces, createProjectionChange } from './commit.ts'
import { commitJoinedChanges, followLeader } from './keep-joints.ts'

const LABEL = 'Fix Seam'

export interface SeamContext {
  /** The brushes that may change. */
  readonly index: SpatialIndex
  readonly visibleArea: VisibleAreaQuery
  readonly getSize: SizeLookup
  /** If this is one of the seam's two faces, it keeps its projection. */
  readonly fixedFace?: FaceRef | null
}

/** Yields `start`, and then each face of `index` that visible, seamless joints connect to it. */
function* iterateIslandFaces(
  doc: MapDocument,
  { index, visibleArea, getSize }: SeamContext,
  start: ResolvedFace,
): Generator<ResolvedFace> {
  const members = new Map([[getFaceKey(start), start]])
  for (const member of members.values()) {
    yield member
    const candidates = findBrushesNear(doc, index, member.polygon, CONTACT_TOLERANCE).flatMap((brush) =>
      getFaceRefs(brush).filter(
        (ref) =>
          isSameTexture(getTextureName(brush, ref.face), start.texture) &&
          !members.has(getFaceKey(ref)) &&
          isTexturedFace(doc, brush, ref.face),
      ),
    )
    const faces = [member, ...candidates.map((ref) => resolveFace(doc, ref))]
    for (const joint of findVisibleJoints(doc, faces, visibleArea, getSize, member)) {
      const neighbour = faces[getOtherFace(joint, 0)]!
      if (joint.gap) members.set(getFaceKey(neighbour), neighbour)
    }
  }
}

/** The faces of the smallest of the islands of `starts`, its start first. The cost does not depend on the larger ones. */
function* findSmallestIsland(
  doc: MapDocument,
  context: SeamContext,
  starts: readonly ResolvedFace[],
): Task<ResolvedFace[]> {
  const searches = starts.map((start) => ({
    iterator: iterateIslandFaces(doc, context, start),
    faces: [] as ResolvedFace[],
  }))
  for (;;) {
    yield 0
    for (const { iterator, faces } of searches) {
      const step = iterator.next()
      if (step.done) return faces
      faces.push(step.value)
    }
  }
}

/** The texels by which the island's texture advances around the loop that `seam` closes; `null` if it also turns. */
function computeSeamLoop(island: Island, { faces, segment }: Seam): Texel | null {
  const [a, b] = [getIslandLeader(island, faces[0]), getIslandLeader(island, faces[1])]
  const gap = computeTexelGap(a.projection, b.projection, segment)
  return gap && [gap[0] + a.offset[0] - b.offset[0], gap[1] + a.offset[1] - b.offset[1]]
}

/**
 * Closes one seam by aligning the island on one side to the other: the smaller island, or among equals that of the
 * seam's first face. If both sides are one island, it is stretched to whole repeats, or else the seam moves on.
 */
export const closeSeam = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  seam: Seam,
  context: SeamContext,
): Task<EditResult | MissingSizeError> {
  const { index, getSize, fixedFace } = context
  const sides = seam.faces.map((ref) => resolveFace(doc, ref))
  const editable = sides.filter(({ brush, polygon }) =>
    findBrushesNear(doc, index, polygon, 1).some(({ id }) => id === brush),
  )
  if (editable.length === 0) return { error: 'Both faces at this seam are locked. Unlock one of them.' }
  const movable = editable.filter((face) => editable.length === 1 || !fixedFace || !isSameFace(face, fixedFace))
  const faces = yield* findSmallestIsland(doc, context, movable)
  const island = findIslands(doc, faces, getSize)[0]!
  const leader = island.faces[0]!
  const source = sides.find((face) => !isSameFace(face, leader))!
  const wrapped = wrapProjection(source.projection, source.plane, leader)
  const commitLeaderOnly = (): EditResult =>
    commitFaces(doc, selection, LABEL, [createProjectionChange(leader, wrapped)])
  if (faces.length === 1) return commitLeaderOnly()
  if (!faces.some((face) => isSameFace(face, source)))
    return yield* commitJoinedChanges.asTask(doc, selection, LABEL, followLeader(island, leader, wrapped))

  const { size } = island
  const loop = computeSeamLoop(island, seam)
  if (loop && !size) return createMissingSizeError(leader.texture)
  const isStretchable = loop && size && Math.max(Math.abs(loop[0] / size.width), Math.abs(loop[1] / size.height)) >= 0.5
  if (!isStretchable) {
    const warning = 'The texture cannot close around these faces, so the seam has moved to another edge.'
    return addWarning(commitLeaderOnly(), warning)
  }
  const rounding = createRepeatRounding(loop, size, getUnfoldedTexels(leader, seam.segment)[0]!)
  const stretched = transformOffsetTexels(leader.projection, leader.offset, rounding)
  const result = yield* commitJoinedChanges.asTask(doc, selection, LABEL, followLeader(island, leader, stretched))
  return addWarning(result, `The texture on ${formatCount(faces.length, 'face')} was stretched to whole repeats.`)
})
