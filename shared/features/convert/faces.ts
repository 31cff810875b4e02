import { getFaces, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import { getTexelCoordinate, type Projection } from '../../document/projection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { getDefaultExtras } from '../../edit/create.ts'
import type { MapFormat } from '../../formats/map/map-format.ts'
import { hasMaterials } from '../../games/dialects.ts'
import { chooseMaterial } from '../../games/materials.ts'
import { getToolKind } from '../../games/tool-textures.ts'
import { PERPENDICULAR_EPSILON } from '../../geometry/tolerances.ts'
import { length, type Vec3 } from '../../geometry/vec3.ts'
import { getExplicitAttributes } from '../../queries/explicit-attributes.ts'
import { CONTENTS } from '../../queries/quake2-flags.ts'
import { SURFACE_FLAGS } from '../../queries/surface-flags.ts'
import { arePerpendicular, roundAxis } from '../../texturing/axes.ts'
import { storeProjection, withDefaultAxes } from '../../texturing/store-projection.ts'
import { getSurface } from '../../texturing/surface.ts'
import type { LossCounter } from './losses.ts'
import type { TextureRenaming } from './texture-names.ts'

/** A texel that moves by less than this has stayed in place. */
export const TEXEL_TOLERANCE = 0.001

export interface FaceConversion {
  readonly from: MapFormat
  readonly to: MapFormat
  readonly renaming: TextureRenaming
  readonly losses: LossCounter
}

/** The furthest that a texel moves at any of the points. */
export function computeTexelDrift(before: Projection, after: Projection, points: readonly Vec3[]): number {
  const computeDrift = (point: Vec3, axis: 's' | 't'): number =>
    Math.abs(getTexelCoordinate(before[axis], point) - getTexelCoordinate(after[axis], point))
  return points.reduce((maximum, point) => Math.max(maximum, computeDrift(point, 's'), computeDrift(point, 't')), 0)
}

const isUnit = (axis: Vec3): boolean => Math.abs(length(axis) - 1) < PERPENDICULAR_EPSILON

function convertProjection(
  doc: MapDocument,
  brush: Brush,
  index: number,
  old: Projection,
  conversion: FaceConversion,
): Projection {
  const { from, to, losses } = conversion
  const { s, t } = old
  const { needsPerpendicularAxes } = to.dialect
  // Numbers that the target holds as they are keep their digits.
  const isHeld = needsPerpendicularAxes
    ? arePerpendicular(s.axis, t.axis) && (from.dialect.needsPerpendicularAxes || (isUnit(s.axis) && isUnit(t.axis)))
    : to.dialect.storesAxes || !from.dialect.storesAxes
  if (isHeld) {
    const rotation = needsPerpendicularAxes ? 0 : old.rotation
    return from.dialect === to.dialect ? { s, t, rotation } : { s: roundAxis(s), t: roundAxis(t), rotation }
  }
  const surface = getSurface(doc, brush, index)
  if (length(surface.plane.normal) === 0) return withDefaultAxes(old, surface.plane.normal)
  // Where axes are stored the rotation means nothing, and must not steer the choice of Quake's.
  const { projection, exact } = storeProjection(to.dialect, { s, t, rotation: 0 }, surface)
  if (!exact && !(computeTexelDrift(old, projection, getBrushSolid(doc, brush).getPolygon(index)) < TEXEL_TOLERANCE)) {
    losses.add(needsPerpendicularAxes ? 'resetAxes' : 'inexact')
  }
  return projection
}

function recordLostExtras(face: Face, { from, losses }: FaceConversion): void {
  if (!face.extras || from.dialect.extras === 'none') return
  if (!hasMaterials(from.dialect)) {
    const [contents, flags, value] = face.extras
    // Solid is the least of Quake 2's contents, and detail is carried over.
    if (contents & ~(CONTENTS.detail | CONTENTS.solid) || flags || value) losses.add('flags')
    return
  }
  const { material, flags, lightmap } = getExplicitAttributes(face)
  if (material) losses.add('materials', face.material)
  if (flags) losses.add('flags')
  if (lightmap) losses.add('lightmaps')
}

/** The plane points stay as they are. Within a dialect, so does the text of whatever does not change. */
export function convertFaces(doc: MapDocument, brush: Brush, conversion: FaceConversion): Face[] {
  const { from, to, renaming } = conversion
  const textures = renaming.getFaceNames(brush)
  const defaults = getDefaultExtras(to.dialect)
  return getFaces(brush).map((face, index) => {
    const texture = textures[index]!
    const projection = convertProjection(doc, brush, index, face.projection, conversion)
    const source = from.dialect === to.dialect ? face.source : null
    const hasIdleExtras = from.dialect.extras === 'none' && face.extras !== null
    if (from.dialect.extras === to.dialect.extras && !hasIdleExtras) return { ...face, texture, projection, source }
    recordLostExtras(face, conversion)
    const material = defaults.material && chooseMaterial(texture, defaults.material)
    // The faces of a liquid all need a liquid's texture, so a flag hides those that a tool texture hid.
    const isHidden = getToolKind(from, face.texture) === 'nodraw' && !getToolKind(to, texture)
    const extras =
      defaults.extras && isHidden
        ? ([SURFACE_FLAGS.noDraw, defaults.extras[1], defaults.extras[2]] as const)
        : defaults.extras
    return { points: face.points, texture, projection, extras, material, source }
  })
}
