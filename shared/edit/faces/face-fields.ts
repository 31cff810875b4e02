import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import { getFace, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import { getEffectiveScale, type Projection } from '../../document/projection.ts'
import { getSelectedBrushes, getTargetFaces, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { EditError, EditResult } from '../../document/transaction.ts'
import { validateStorableText } from '../../formats/map/storable.ts'
import { hasMaterials, type Dialect } from '../../games/dialects.ts'
import { DEFAULT_EXTRAS, UNSET_LIGHTMAP } from '../../games/materials.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import { SURFACE_FLAGS, type SurfaceFlag } from '../../queries/surface-flags.ts'
import { getTextureRotation, withRotation } from '../../texturing/rotation.ts'
import { storeKeepingAxes, type Surface } from '../../texturing/store-projection.ts'
import { getSurface } from '../../texturing/surface.ts'
import { commitFaces, validateTextureName, type FaceChange, type ProjectionChange } from './commit.ts'
import { validateNightfireDialect } from './flags.ts'
import { commitProjections, type JointOptions } from './keep-joints.ts'

export type FaceField = 'shiftS' | 'shiftT' | 'scaleS' | 'scaleT' | 'rotation'

/** Nightfire only. Either may be `UNSET_LIGHTMAP`. */
export type LightmapField = 'lightmapScale' | 'lightmapRotation'

/**
 * What the target faces have in common; `null` where they differ. Outside Nightfire, the material, the lightmap fields
 * and the flags are always `null`.
 */
export type FaceValues = Readonly<
  Record<'texture' | 'material', string | null> &
    Record<FaceField | LightmapField, number | null> &
    Record<SurfaceFlag, boolean | null>
>

const LABELS: Record<FaceField | LightmapField, string> = {
  shiftS: 'Shift Texture',
  shiftT: 'Shift Texture',
  scaleS: 'Scale Texture',
  scaleT: 'Scale Texture',
  rotation: 'Rotate Texture',
  lightmapScale: 'Scale Lightmap',
  lightmapRotation: 'Rotate Lightmap',
}

function readFaceValues(doc: MapDocument, brush: Brush, index: number): FaceValues {
  const { dialect } = doc
  const face = getFace(brush, index)
  const { s, t } = face.projection
  const extras = hasMaterials(dialect) ? face.extras : null
  const has = (flag: SurfaceFlag): boolean | null => extras && (extras[0] & SURFACE_FLAGS[flag]) !== 0
  return {
    texture: face.texture,
    shiftS: s.shift,
    shiftT: t.shift,
    scaleS: getEffectiveScale(s.scale),
    scaleT: getEffectiveScale(t.scale),
    rotation: getTextureRotation(dialect, face.projection, getBrushSolid(doc, brush).getPlane(index)),
    material: extras && face.material,
    lightmapScale: extras && extras[1],
    lightmapRotation: extras && extras[2],
    keep: has('keep'),
    noDraw: has('noDraw'),
    noImpacts: has('noImpacts'),
    noDecals: has('noDecals'),
  }
}

/** `null` if the selection has no faces. */
export function getCommonFaceValues(doc: MapDocument, selection: Selection): FaceValues | null {
  const { faces } = selection
  const brushes = faces.size
    ? Array.from(faces.keys(), (id) => doc.brushes.get(id)!)
    : getSelectedBrushes(doc, selection)
  let common: { -readonly [Name in keyof FaceValues]: FaceValues[Name] } | null = null
  let shared: (keyof FaceValues)[] = []
  for (const brush of brushes) {
    const indices = faces.get(brush.id)
    for (let position = 0; position < (indices?.length ?? brush.faceCount); position++) {
      const values = readFaceValues(doc, brush, indices?.[position] ?? position)
      if (!common) shared = (Object.keys(values) as typeof shared).filter((name) => values[name] !== null)
      common ??= values
      for (const name of shared) {
        if (common[name] === values[name]) continue
        common[name] = null
        shared = shared.filter((other) => other !== name)
      }
      if (shared.length === 0) return common
    }
  }
  return common
}

export const setTexture = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  texture: string,
): Task<EditResult> {
  const changes = getTargetFaces(doc, selection).map((ref) => ({ ...ref, texture }))
  return validateTextureName(doc, texture) ?? (yield* commitFaces.asTask(doc, selection, 'Apply Texture', changes))
})

/** Nightfire only. Takes names that are not in `MATERIALS` too. */
export const setMaterial = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  material: string,
): Task<EditResult> {
  if (!/^\S+$/.test(material)) return { error: 'A material is one word, such as wld_lightmap.' }
  const changes = getTargetFaces(doc, selection).map((ref) => ({ ...ref, material }))
  return (
    validateNightfireDialect(doc, 'materials') ??
    validateStorableText(doc, material) ??
    (yield* commitFaces.asTask(doc, selection, 'Set Material', changes))
  )
})

/** Gives each target face the value that `change` makes of its own. An unset lightmap value counts as the default. */
export const changeFaceField = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  field: FaceField | LightmapField,
  change: (value: number) => number,
  asOne: JointOptions | null = null,
): Task<EditResult> {
  const { dialect } = doc
  const isLightmap = field === 'lightmapScale' || field === 'lightmapRotation'
  const wrongDialect = isLightmap && validateNightfireDialect(doc, 'lightmap values')
  if (wrongDialect) return wrongDialect
  const changes: ProjectionChange[] = []
  const lightmapChanges: FaceChange[] = []
  const targets = getTargetFaces(doc, selection)
  for (const [index, ref] of targets.entries()) {
    yield (0.5 * index) / targets.length
    const brush = doc.brushes.get(ref.brush)!
    const before = readFaceValues(doc, brush, ref.face)[field]!
    const isUnset = isLightmap && before === UNSET_LIGHTMAP
    const value = change(isUnset ? DEFAULT_EXTRAS[field === 'lightmapScale' ? 1 : 2] : before)
    const validationError = validateFieldValue(field, value)
    if (validationError) return validationError
    if (value === before) continue
    const face = getFace(brush, ref.face)
    if (isLightmap) lightmapChanges.push({ ...ref, extras: withLightmap(face, field, roundFloatError(value)) })
    else changes.push({ ...ref, projection: withField(dialect, face, getSurface(doc, brush, ref.face), field, value) })
  }
  const commit = isLightmap
    ? commitFaces.asTask(doc, selection, LABELS[field], lightmapChanges)
    : commitProjections(doc, selection, LABELS[field], changes, asOne)
  return yield* scaleProgress(commit, 0.5, 1)
})

export const MIN_TEXTURE_SCALE = 0.0001

function validateFieldValue(field: FaceField | LightmapField, value: number): EditError | null {
  if (Number.isNaN(value)) return { error: 'That is not a number. Type one, such as 0.5.' }
  if (Math.abs(value) >= 1e9) return { error: 'That number is too large for a map. Keep it below a billion.' }
  if (field.startsWith('scale') && Math.abs(value) < MIN_TEXTURE_SCALE)
    return { error: `A texture scale cannot be 0, or nearer to it than ${MIN_TEXTURE_SCALE}.` }
  if (field === 'lightmapScale' && value < 1) return { error: 'A lightmap scale must be at least 1. The usual is 16.' }
  return null
}

function withLightmap({ extras }: Face, field: LightmapField, value: number): Face['extras'] {
  const [flags, scale, rotation] = extras ?? DEFAULT_EXTRAS
  return field === 'lightmapScale' ? [flags, value, rotation] : [flags, scale, value]
}

function withField(dialect: Dialect, face: Face, surface: Surface, field: FaceField, value: number): Projection {
  if (field === 'rotation') return withRotation(dialect, face.projection, surface, value)
  const name = field.endsWith('S') ? 's' : 't'
  const old = face.projection[name]
  // Another editor's skewed axes are about to be squared, which changes the shifts and scales that show the same
  // texels. The field changes by as much as it was meant to.
  const { projection } = storeKeepingAxes(dialect, face.projection, surface)
  const { axis, shift, scale } = projection[name]
  const changed = field.startsWith('shift')
    ? { axis, shift: value + (shift - old.shift), scale }
    : { axis, shift, scale: value * (getEffectiveScale(scale) / getEffectiveScale(old.scale)) }
  return { ...projection, [name]: changed }
}
