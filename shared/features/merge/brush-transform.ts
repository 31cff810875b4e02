// Recovers the transform that a side applied to a brush, so that the merge can apply it to the other side's objects.
import { getFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { FACE_SIZE } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { selectObjects } from '../../document/selection.ts'
import { transformObjects } from '../../edit/transform.ts'
import { createTranslation, transformPoint, type Affine } from '../../geometry/affine.ts'
import { MIN_CUT_THICKNESS, MIN_VOLUME, roundFloatError } from '../../geometry/tolerances.ts'
import { addScaled, cross, distance, dot, mapAxes, scale, subtract, type Axis, type Vec3 } from '../../geometry/vec3.ts'
import { formatObjectWarning } from '../../queries/object-warnings.ts'
import { diffFaces, isReshaped } from '../diff/compare-brushes.ts'
import { type Fingerprint, computeFingerprints } from '../diff/fingerprints.ts'
import { isRigid } from '../diff/pair-faces.ts'

const PLANE_POINT_NUMBER_COUNT = 9
const TEXTURE_LOCK_SAMPLE_SIZE = 32

function hasSamePoints(a: Brush, b: Brush): boolean {
  if (a.faceCount !== b.faceCount) return false
  for (let face = 0; face < a.faceCount; face++) {
    const [startA, startB] = [(a.firstFace + face) * FACE_SIZE, (b.firstFace + face) * FACE_SIZE]
    for (let index = 0; index < PLANE_POINT_NUMBER_COUNT; index++) {
      if (a.slab.numbers[startA + index] !== b.slab.numbers[startB + index]) return false
    }
  }
  return true
}

export const hasSamePlanes = (a: Brush, b: Brush): boolean => hasSamePoints(a, b) || !isReshaped(diffFaces(a, b, true))

export const mapsPointTo = (transform: Affine, source: Vec3, target: Vec3): boolean =>
  distance(transformPoint(transform, source), target) < MIN_CUT_THICKNESS

/** The transform that maps each of `sources` to the target with its index. The first three are not collinear. */
function fitPoints(sources: readonly Vec3[], targets: readonly Vec3[]): Affine | null {
  const getEdge = (points: readonly Vec3[], index: number): Vec3 => subtract(points[index]!, points[0]!)
  const [a, b] = [getEdge(sources, 1), getEdge(sources, 2)]
  const volumes = sources.map((_, index) => Math.abs(dot(cross(a, b), getEdge(sources, index))))
  const apex = volumes.indexOf(Math.max(...volumes))
  if (!(volumes[apex]! > MIN_VOLUME)) return null
  const c = getEdge(sources, apex)
  const solveRow = (axis: Axis): Vec3 => {
    const partial = addScaled(scale(cross(b, c), getEdge(targets, 1)[axis]), cross(c, a), getEdge(targets, 2)[axis])
    const sum = addScaled(partial, cross(a, b), getEdge(targets, apex)[axis])
    return mapAxes((column) => roundFloatError(sum[column] / dot(cross(a, b), c)))
  }
  const rows = [solveRow(0), solveRow(1), solveRow(2)] as const
  const transform = {
    rows,
    offset: mapAxes((axis) => roundFloatError(targets[0]![axis] - dot(rows[axis], sources[0]!))),
  }
  return sources.every((point, index) => mapsPointTo(transform, point, targets[index]!)) ? transform : null
}

/** The transform of the plane points, if the editor kept them. A mirror reverses the points of each face. */
export function fitTransform(before: Brush, after: Brush): Affine | null {
  if (before.faceCount !== after.faceCount || before.faceCount === 0) return null
  const sources = getFaces(before).flatMap(({ points }) => points)
  const targets = getFaces(after).map(({ points }) => points)
  const mirroredTargets = targets.flatMap((points) => points.toReversed())
  return fitPoints(sources, targets.flat()) ?? fitPoints(sources, mirroredTargets)
}

/** `null` unless the brush was moved, rotated or mirrored, and kept its shape. */
export function findRigidTransform(before: Brush, after: Brush): Affine | null {
  if (hasSamePlanes(before, after)) return null
  const { offset, isRotated } = diffFaces(before, after, true)
  if (offset && !isRotated) return createTranslation(offset)
  return isRigid(before, after) ? fitTransform(before, after) : null
}

/** Returns `doc` itself if the transform is refused. Appends to `warnings` for each object whose keys cannot follow. */
export function applyTransform(
  doc: MapDocument,
  ids: Iterable<Id>,
  transform: Affine,
  textureLock: boolean,
  warnings?: string[],
): MapDocument {
  const result = transformObjects(doc, selectObjects(ids), transform, textureLock, 'Merge')
  if ('error' in result) return doc
  for (const warning of result.objectWarnings ?? []) warnings?.push(formatObjectWarning(result.doc, warning))
  return result.doc
}

/** Whether `targets` resulted from transforming the brushes `ids` of `base` with texture lock. True if it is unclear. */
export function detectTextureLock(
  base: MapDocument,
  ids: readonly Id[],
  transform: Affine,
  targets: readonly Fingerprint[],
): boolean {
  const sample = new Set(ids.slice(0, TEXTURE_LOCK_SAMPLE_SIZE))
  const contents = new Set(targets.map(({ contentHash }) => contentHash))
  const countMatches = (textureLock: boolean): number =>
    computeFingerprints(applyTransform(base, sample, transform, textureLock), sample).brushes.filter(
      ({ contentHash }) => contents.has(contentHash),
    ).length
  return countMatches(true) >= countMatches(false)
}
