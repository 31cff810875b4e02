import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Projection } from '../../document/projection.ts'
import type { FaceRef, Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { findIslands, getIslandLeader, getUnfoldedTexels, type Island, type IslandFace } from '../../queries/islands.ts'
import { getFaceKey, resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { wrapDegrees } from '../../texturing/rotation.ts'
import { computeSeamlessGap } from '../../texturing/texel-gap.ts'
import {
  computeTexelBounds,
  computeTexelTransform,
  createTexelShift,
  hasRotation,
  transformTexel,
  transformTexels,
  transformOffsetTexels,
  type TexelTransform,
} from '../../texturing/texel-transform.ts'
import type { SizeLookup } from '../../texturing/texture-size.ts'
import { createLoopCorrection, keepsLoopsClosed } from '../../texturing/whole-repeats.ts'
import { addWarning } from '../face-warnings.ts'
import { commitFaces, createProjectionChange, type ProjectionChange } from './commit.ts'

/** What an operation needs to keep joints. One that takes `null` for it treats each face by itself. */
export interface JointOptions {
  readonly getSize: SizeLookup
  /** The face that the others of its island follow. */
  readonly primaryFace?: FaceRef | null
}

export interface JoinedChanges {
  readonly changes: readonly ProjectionChange[]
  /** Whether a closed loop made the result differ from the request. */
  readonly isRounded: boolean
}

/** In texels. Far below a visible step, so that repeated edits cannot add up to one. */
const MAX_NEW_GAP = 1e-3

const ROUNDING_WARNING =
  'The texture closes into a loop here, so it was rounded to whole repeats. Turn off Treat as One for the exact value.'

/** The transform to apply after `transform` so that the island's loops stay closed; `null` if they do already. */
function computeLoopCorrection(island: Island, leader: IslandFace, transform: TexelTransform): TexelTransform | null {
  const { faces, loops, size } = island
  if (!size || keepsLoopsClosed(transform, loops, size)) return null
  const texels = hasRotation(transform)
    ? getUnfoldedTexels(leader, [leader.centre])
    : faces.flatMap((face) => getUnfoldedTexels(face))
  const pivot = computeTexelBounds(texels.map((texel) => transformTexel(transform, texel))).min
  return createLoopCorrection(transform, loops, size, pivot)
}

/** Gives `leader` the projection `requested`, and transforms the island's other texels as that transforms the leader's. */
export function followLeader(island: Island, leader: IslandFace, requested: Projection): JoinedChanges {
  const unfold = (projection: Projection): Projection => transformTexels(projection, createTexelShift(leader.offset))
  const transform = computeTexelTransform(unfold(leader.projection), unfold(requested), leader)
  const correction = computeLoopCorrection(island, leader, transform)
  const degrees = requested.rotation - leader.projection.rotation
  const changes = island.faces.map((face) => {
    const rotation = degrees ? wrapDegrees(face.projection.rotation + degrees) : face.projection.rotation
    const projection =
      face === leader ? requested : { ...transformOffsetTexels(face.projection, face.offset, transform), rotation }
    return createProjectionChange(
      face,
      correction ? transformOffsetTexels(projection, face.offset, correction) : projection,
    )
  })
  return { changes, isRounded: correction !== null }
}

/** Replaces the changes of each island in which `requested` would open a seam: that island follows its leader. */
export const keepJoints = defineTask(function* (
  islands: readonly Island[],
  requested: readonly ProjectionChange[],
  primaryFace?: FaceRef | null,
): Task<JoinedChanges> {
  const changesByKey = new Map(requested.map((change) => [getFaceKey(change), change]))
  const getProjection = (face: ResolvedFace): Projection => (changesByKey.get(getFaceKey(face)) ?? face).projection
  let isRounded = false
  for (const [index, island] of islands.entries()) {
    yield index / islands.length
    const isSeamless = island.joints.every(({ faces: [a, b], segment }) =>
      computeSeamlessGap(getProjection(a), getProjection(b), segment, island.size, MAX_NEW_GAP),
    )
    if (isSeamless) continue
    const leader = getIslandLeader(island, primaryFace)
    const followed = followLeader(island, leader, getProjection(leader))
    isRounded ||= followed.isRounded
    for (const change of followed.changes) changesByKey.set(getFaceKey(change), change)
  }
  return { changes: [...changesByKey.values()], isRounded }
})

export const commitJoinedChanges = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  label: string,
  { changes, isRounded }: JoinedChanges,
): Task<EditResult> {
  const result = yield* commitFaces.asTask(doc, selection, label, changes)
  return isRounded ? addWarning(result, ROUNDING_WARNING) : result
})

/** `commitFaces` for projections. With `asOne`, every seamless joint between the selection's faces stays seamless. */
export function* commitProjections(
  doc: MapDocument,
  selection: Selection,
  label: string,
  changes: readonly ProjectionChange[],
  asOne: JointOptions | null,
  knownIslands?: readonly Island[],
): Task<EditResult> {
  if (!asOne) return yield* commitFaces.asTask(doc, selection, label, changes)
  const faces = knownIslands ? [] : yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.1)
  const islands = knownIslands ?? (yield* scaleProgress(findIslands.asTask(doc, faces, asOne.getSize), 0.1, 0.6))
  const joined = yield* scaleProgress(keepJoints.asTask(islands, changes, asOne.primaryFace), 0.6, 0.7)
  return yield* scaleProgress(commitJoinedChanges.asTask(doc, selection, label, joined), 0.7, 1)
}
