import { defineTask, type Task } from '../../base/task.ts'
import { changeFaces } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import type { Projection, TextureAxis } from '../../document/projection.ts'
import type { FaceRef, Selection } from '../../document/selection.ts'
import { createTransaction, type EditError, type EditResult } from '../../document/transaction.ts'
import { validateStorableText, validateUnquotedName } from '../../formats/map/storable.ts'
import { hasMaterials, type Dialect } from '../../games/dialects.ts'
import { chooseMaterial } from '../../games/materials.ts'
import { isSameTexture } from '../../games/texture-names.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import { equal } from '../../geometry/vec3.ts'
import { clearOccludedFlags, getExplicitFlags } from '../../queries/surface-flags.ts'
import { roundAxis } from '../../texturing/axes.ts'
import {
  storeKeepingAxes,
  storeProjection,
  type StoredProjection,
  type Surface,
} from '../../texturing/store-projection.ts'
import { getSurface } from '../../texturing/surface.ts'
import { addInexactWarning } from '../face-warnings.ts'

/** What one face is to be given. Whatever is left out stays. Given `extras` are stored as they are. */
export interface FaceChange extends FaceRef, Partial<Pick<Face, 'texture' | 'material' | 'extras' | 'projection'>> {}

/** The change that gives a face a projection and nothing else. */
export interface ProjectionChange extends FaceRef {
  readonly projection: Projection
}

export const createProjectionChange = ({ brush, face }: FaceRef, projection: Projection): ProjectionChange => ({
  brush,
  face,
  projection,
})

/** Says why the map's compilers could not read `name` as a texture. */
export function validateTextureName(doc: MapDocument, name: string): EditError | null {
  if (!name) return { error: 'A face needs a texture name.' }
  return validateUnquotedName(doc, name) ?? validateStorableText(doc, name)
}

/**
 * Makes the changes in one transaction; every edit of faces ends here. Projections are stored as the dialect can hold
 * them, and the warning counts those that are not exact. A texture brings Nightfire's flags and material into line.
 */
export const commitFaces = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  label: string,
  changes: readonly FaceChange[],
): Task<EditResult> {
  for (const texture of new Set(changes.map((change) => change.texture))) {
    const validationError = texture !== undefined && validateTextureName(doc, texture)
    if (validationError) return validationError
  }
  if (!changes.every(({ projection }) => !projection || (isValidAxis(projection.s) && isValidAxis(projection.t)))) {
    return { error: 'The texture would be too large or too small for a map. Use milder values.' }
  }
  yield 0
  const byBrush = Map.groupBy(changes, (change) => change.brush)
  let inexact = 0
  const brushes = yield* changeFaces.asTask(
    Array.from(byBrush.keys(), (id) => doc.brushes.get(id)!),
    (face, brush, index) => {
      const change = byBrush.get(brush.id)!.findLast((candidate) => candidate.face === index)
      if (!change) return face
      const painted = applyFaceAttributes(doc.dialect, face, change)
      if (!change.projection) return painted
      const surface = getSurface(doc, brush, index)
      const { projection, exact } = storeChangedProjection(doc.dialect, face.projection, change.projection, surface)
      if (!exact) inexact++
      return { ...painted, projection }
    },
  )
  return addInexactWarning(createTransaction(doc, label, { brushes }, selection), inexact)
})

const isValidAxis = ({ axis, shift, scale }: TextureAxis): boolean =>
  axis.every(Number.isFinite) && Math.abs(shift) < 1e15 && Math.abs(scale) < 1e15

/** Numbers that did not change keep their digits, so that a nudge does not rewrite the axes and scales. */
function storeChangedProjection(
  dialect: Dialect,
  old: Projection,
  requested: Projection,
  surface: Surface,
): StoredProjection {
  const { s, t, rotation } = requested
  if (!equal(s.axis, old.s.axis) || !equal(t.axis, old.t.axis)) return storeProjection(dialect, requested, surface)
  const normalized = (from: TextureAxis, to: TextureAxis): TextureAxis => ({
    axis: from.axis,
    shift: to.shift === from.shift ? to.shift : roundFloatError(to.shift),
    scale: to.scale === from.scale ? to.scale : roundAxis(to).scale,
  })
  return storeKeepingAxes(dialect, { s: normalized(old.s, s), t: normalized(old.t, t), rotation }, surface)
}

function applyFaceAttributes(dialect: Dialect, face: Face, change: FaceChange): Face {
  const { texture = face.texture, extras = face.extras } = change
  if (!hasMaterials(dialect) || !extras) return { ...face, texture }
  const material = change.material || face.material
  if (change.texture === undefined) return { ...face, extras, material }
  const [flags, ...lightmap] = extras
  const kept = isSameTexture(texture, face.texture) ? clearOccludedFlags(flags) : getExplicitFlags(flags, face.texture)
  return {
    ...face,
    texture,
    extras: change.extras ?? [kept, ...lightmap],
    material: chooseMaterial(texture, material, change.material ? '' : face.texture),
  }
}
