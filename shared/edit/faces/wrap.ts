import { findMaxIndex } from '../../base/find-max-index.ts'
import { defineTask, runToCompletion, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getTexel, type Projection } from '../../document/projection.ts'
import type { FaceRef, Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { findJoints, getOtherFace, groupJointsByFace, type Joint } from '../../queries/joints.ts'
import { getFaceKey, resolveFace, resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { repairEdgeOnProjection } from '../../texturing/store-projection.ts'
import { computeTexelGap } from '../../texturing/texel-gap.ts'
import { transformTexels, type Texel, type TexelTransform } from '../../texturing/texel-transform.ts'
import { createMissingSizeError, type MissingSizeError, type SizeLookup } from '../../texturing/texture-size.ts'
import { createRepeatRounding } from '../../texturing/whole-repeats.ts'
import { wrapProjection } from '../../texturing/wrap.ts'
import { addWarning } from '../face-warnings.ts'
import { commitFaces } from './commit.ts'
import { createWrapChange } from './sample.ts'

/** A projection carried from the first of the faces to the others. */
class TextureUnfolding {
  readonly faces: readonly ResolvedFace[]
  /** By index of face, for those that it has reached. */
  readonly projections = new Map<number, Projection>()

  constructor(faces: readonly ResolvedFace[]) {
    this.faces = faces
    this.projections.set(0, repairEdgeOnProjection(faces[0]!.projection, faces[0]!.plane.normal))
  }

  /** Does nothing, and returns false, if `to` was reached before. */
  fold(from: number, to: number): boolean {
    if (this.projections.has(to)) return false
    this.projections.set(to, wrapProjection(this.projections.get(from)!, this.faces[from]!.plane, this.faces[to]!))
    return true
  }
}

/**
 * Wraps the texture of the chain's first face to the second, from there to the third, and so on. Faces need not touch,
 * and one that comes up again keeps what it has. Given `wholeRepeats`, the lookup for the texture's size, a chain that
 * closes is stretched to the nearest number of whole repeats, first face included, so that its last seam closes too.
 */
export function wrapChain(
  doc: MapDocument,
  selection: Selection,
  chain: readonly FaceRef[],
  wholeRepeats?: SizeLookup,
): EditResult | MissingSizeError {
  if (chain.length === 0) return { error: 'Choose a face to wrap from.' }
  const faces = [...new Map(chain.map((ref) => [getFaceKey(ref), ref])).values()].map((ref) => resolveFace(doc, ref))
  const indices = new Map(faces.map((face, index) => [getFaceKey(face), index]))
  const unfolding = new TextureUnfolding(faces)
  let from = 0
  for (const ref of chain) {
    const to = indices.get(getFaceKey(ref))!
    unfolding.fold(from, to)
    from = to
  }
  return runToCompletion(
    commitUnfolding(doc, selection, unfolding, wholeRepeats ? findJoints(doc, faces) : [], wholeRepeats),
  )
}

/**
 * Wraps the texture of `start` over all the selection's faces, nearest first across shared edges. A part that touches
 * none of the rest begins straight from `start`. `wholeRepeats` is as in `wrapChain`.
 */
export const wrapSelection = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  start: FaceRef,
  wholeRepeats?: SizeLookup,
): Task<EditResult | MissingSizeError> {
  const targets = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.1)
  const others = targets.filter((face) => getFaceKey(face) !== getFaceKey(start))
  const faces = [resolveFace(doc, start), ...others]
  const joints = yield* scaleProgress(findJoints.asTask(doc, faces), 0.1, 0.7)
  const unfolding = new TextureUnfolding(faces)
  const jointsByFace = groupJointsByFace(faces.length, joints)
  for (let first = 0; first < faces.length; first++) {
    if (first > 0 && !unfolding.fold(0, first)) continue
    const queue = [first]
    for (const from of queue) {
      yield 0.7
      for (const joint of jointsByFace[from]!) {
        const other = getOtherFace(joint, from)
        if (unfolding.fold(from, other)) queue.push(other)
      }
    }
  }
  return yield* scaleProgress(commitUnfolding(doc, selection, unfolding, joints, wholeRepeats), 0.7, 1)
})

function* commitUnfolding(
  doc: MapDocument,
  selection: Selection,
  unfolding: TextureUnfolding,
  joints: readonly Joint[],
  wholeRepeats: SizeLookup | undefined,
): Task<EditResult | MissingSizeError> {
  const { faces, projections } = unfolding
  const start = faces[0]!
  const loopOffset = wholeRepeats && computeLoopOffset(unfolding, joints)
  let stretch: TexelTransform | undefined
  if (loopOffset) {
    const size = wholeRepeats(start.texture)
    if (!size) return createMissingSizeError(start.texture)
    const corners = start.polygon.map((vertex) => getTexel(projections.get(0)!, vertex))
    const topLeft = corners[findMaxIndex(corners, ([u, v]) => -u - v)] ?? [0, 0]
    stretch = createRepeatRounding(loopOffset, size, topLeft)
  }
  const changes = Array.from(projections, ([index, projection]) =>
    createWrapChange(faces[index]!, start, stretch ? transformTexels(projection, stretch) : projection),
  )
  const result = yield* commitFaces.asTask(doc, selection, 'Wrap Texture', stretch ? changes : changes.slice(1))
  if (!wholeRepeats || loopOffset) return result
  return addWarning(
    result,
    'The faces do not close into a straight tube, so the scale was not changed to whole repeats.',
  )
}

/** How far the texture has run when it comes round to meet itself. `null` if it never does, or at an angle. */
function computeLoopOffset({ projections }: TextureUnfolding, joints: readonly Joint[]): Texel | null {
  const loopOffsets = joints
    .map(({ from, to, segment }) => computeTexelGap(projections.get(from)!, projections.get(to)!, segment))
    .filter((gap): gap is Texel => gap !== null && Math.hypot(...gap) > 1)
  return loopOffsets[findMaxIndex(loopOffsets, (loopOffset) => Math.hypot(...loopOffset))] ?? null
}
