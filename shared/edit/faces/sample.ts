import type { MapDocument } from '../../document/document.ts'
import type { Projection, TextureAxis } from '../../document/projection.ts'
import { getTargetFaces, type FaceRef, type Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import type { Dialect } from '../../games/dialects.ts'
import { chooseMaterial } from '../../games/materials.ts'
import { isSameTexture } from '../../games/texture-names.ts'
import { PARALLEL_EPSILON } from '../../geometry/tolerances.ts'
import { dot, normalize } from '../../geometry/vec3.ts'
import { getProjectionDirection, isEdgeOn } from '../../texturing/axes.ts'
import { getUnitScale } from '../../texturing/create-projection.ts'
import { resolveFace, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { getTextureRotation, withRotation } from '../../texturing/rotation.ts'
import { repairEdgeOnProjection, storeKeepingAxes, type Surface } from '../../texturing/store-projection.ts'
import { wrapProjection } from '../../texturing/wrap.ts'
import { commitFaces, type FaceChange } from './commit.ts'

/** What was sampled from a face. It holds no ids, so it outlives the face and its map. */
export interface FaceSample {
  readonly texture: string
  readonly material: string
  readonly projection: Projection
  /** As the rotation field shows it. */
  readonly rotation: number
  readonly surface: Surface
}

/**
 * - `texture`: the texture alone.
 * - `values`: as in Hammer, also the scales, shifts, rotation and material. The target keeps its direction of projection.
 * - `project`: texture, material and the very projection. A target that this would smear into stripes is wrapped.
 * - `wrap`: texture, material and the projection folded about the line where the two planes meet.
 */
export type ApplyMode = 'texture' | 'values' | 'project' | 'wrap'

const LABELS: Record<ApplyMode, string> = {
  texture: 'Apply Texture',
  values: 'Apply Texture and Values',
  project: 'Project Texture',
  wrap: 'Wrap Texture',
}

export function sampleFace(doc: MapDocument, ref: FaceRef): FaceSample {
  const { texture, material, projection, plane, centre } = resolveFace(doc, ref)
  const rotation = getTextureRotation(doc.dialect, projection, plane)
  return { texture, material, projection, rotation, surface: { plane, centre } }
}

/** `sample` with another texture, and without a mask that only its own texture needed. */
export const withSampleTexture = (sample: FaceSample, texture: string): FaceSample => ({
  ...sample,
  texture,
  material: chooseMaterial(texture, sample.material, sample.texture),
})

/** Applies to `targets`, by default the selection's faces. No mode copies flags or lightmap values. */
export function applyFaceSample(
  doc: MapDocument,
  selection: Selection,
  sample: FaceSample,
  mode: ApplyMode,
  targets: readonly FaceRef[] = getTargetFaces(doc, selection),
): EditResult {
  const { texture, material, projection, surface } = sample
  const changes = targets.map(({ brush, face }): FaceChange => {
    if (mode === 'texture') return { brush, face, texture }
    const target = resolveFace(doc, { brush, face })
    const wrapped = (): Projection => wrapProjection(projection, surface.plane, target)
    if (mode === 'wrap') return createWrapChange(target, sample, wrapped())
    const attributes = { brush, face, texture, material }
    if (mode === 'values') return { ...attributes, projection: applySampleValues(doc.dialect, target, sample) }
    return { ...attributes, projection: isEdgeOn(projection, target.plane.normal) ? wrapped() : projection }
  })
  return commitFaces(doc, selection, LABELS[mode], changes)
}

/** A face that has the texture already is only aligned, and so keeps all its flags. */
export function createWrapChange(
  target: ResolvedFace,
  { texture, material }: Pick<FaceSample, 'texture' | 'material'>,
  projection: Projection,
): FaceChange {
  const { brush, face } = target
  return isSameTexture(target.texture, texture)
    ? { brush, face, projection }
    : { brush, face, projection, texture, material }
}

function applySampleValues(dialect: Dialect, target: ResolvedFace, { projection, rotation }: FaceSample): Projection {
  const repaired = repairEdgeOnProjection(target.projection, target.plane.normal)
  const own = storeKeepingAxes(dialect, repaired, target).projection
  // Two faces that are projected the same way must end up matched, even if one's axes were mirrored.
  if (Math.abs(dot(getProjectionDirection(own), getProjectionDirection(projection))) > 1 - PARALLEL_EPSILON)
    return projection
  const turned = withRotation(dialect, own, target, rotation)
  const valued = ({ axis }: TextureAxis, from: TextureAxis): TextureAxis => ({
    axis: normalize(axis),
    shift: from.shift,
    scale: getUnitScale(from),
  })
  return { s: valued(turned.s, projection.s), t: valued(turned.t, projection.t), rotation: turned.rotation }
}
