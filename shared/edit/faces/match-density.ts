import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getEffectiveScale, type TextureAxis } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { getToolKind } from '../../games/tool-textures.ts'
import { cross, length, scale, type Vec3 } from '../../geometry/vec3.ts'
import { findIslands, getUnfoldedTexels, type Island } from '../../queries/islands.ts'
import { projectOntoPlane } from '../../texturing/face-frame.ts'
import { resolveFace, resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { repairEdgeOnProjection } from '../../texturing/store-projection.ts'
import { computeTexelBounds, createTexelScaling, transformOffsetTexels } from '../../texturing/texel-transform.ts'
import { createProjectionChange, type ProjectionChange } from './commit.ts'
import { commitProjections, type JointOptions } from './keep-joints.ts'

/** Texels per unit along u and along v. Their product is the count of texels in a square unit of the face. */
type TexelDensity = readonly [u: number, v: number]

function computeDensity({ projection: { s, t }, plane }: ResolvedFace): TexelDensity {
  const getGradient = (axis: TextureAxis): Vec3 =>
    scale(projectOntoPlane(axis.axis, plane.normal), 1 / getEffectiveScale(axis.scale))
  const [u, v] = [getGradient(s), getGradient(t)]
  const skewFactor = Math.sqrt(length(cross(u, v)) / (length(u) * length(v)))
  return [length(u) * skewFactor, length(v) * skewFactor]
}

const isSameDensity = (a: TexelDensity, b: TexelDensity): boolean =>
  Math.abs(a[0] / b[0] - 1) < 1e-6 && Math.abs(a[1] / b[1] - 1) < 1e-6

/** Scales about one texel, the island's top left, so that joined faces of equal density stay joined. */
function scaleIsland({ faces }: Island, reference: TexelDensity): ProjectionChange[] {
  const density = Math.sqrt(reference[0] * reference[1])
  const pivot = computeTexelBounds(faces.flatMap((face) => getUnfoldedTexels(face))).min
  return faces.map((face) => {
    const current = computeDensity(face)
    if (isSameDensity(current, reference)) return createProjectionChange(face, face.projection)
    const scaling = createTexelScaling(pivot, [density / current[0], density / current[1]])
    return createProjectionChange(face, transformOffsetTexels(face.projection, face.offset, scaling))
  })
}

/**
 * Gives the target faces square texels of the size that `options.primaryFace` has, or without one of `defaultScale`.
 * That face need not be a target. The size is measured on the face, so a slanted projection counts. Rotation and
 * mirroring stay, and tool faces are skipped. With `asOne`, joints take precedence: an island follows its leader.
 */
export const matchTexelDensity = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  defaultScale: number,
  options: JointOptions,
  asOne: boolean = false,
): Task<EditResult> {
  const { primaryFace, getSize } = options
  const prepareFaces = (candidates: readonly ResolvedFace[]): ResolvedFace[] =>
    candidates
      .filter(({ texture, polygon }) => polygon.length > 0 && !getToolKind(doc, texture))
      .map((face) => ({ ...face, projection: repairEdgeOnProjection(face.projection, face.plane.normal) }))
  const faces = prepareFaces(yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.1))
  if (faces.length === 0) return { error: 'The selection has only tool textures, which have no texel density.' }
  const referenceFace = primaryFace && (prepareFaces([resolveFace(doc, primaryFace)])[0] ?? faces[0])
  const reference: TexelDensity = referenceFace ? computeDensity(referenceFace) : [1 / defaultScale, 1 / defaultScale]
  const islands = yield* scaleProgress(findIslands.asTask(doc, faces, getSize), 0.1, 0.6)
  const changes = yield* mapTask(islands, (island) => scaleIsland(island, reference), 0.6, 0.7)
  const commit = commitProjections(
    doc,
    selection,
    'Match Texel Density',
    changes.flat(),
    asOne ? options : null,
    islands,
  )
  return yield* scaleProgress(commit, 0.7, 1)
})
