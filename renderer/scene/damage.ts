import { isPointEntity } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import { transformPoint } from '#shared/geometry/affine.ts'
import {
  createEmptyBounds,
  expandBounds,
  getBoxCentre,
  getBoxCorners,
  unpackBounds,
  type Box,
} from '#shared/geometry/box.ts'
import { getSignedDistance } from '#shared/geometry/plane.ts'
import { doBoundsIntersectPlanes } from '#shared/geometry/spatial-index.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { ICON_SIZE } from '#shared/queries/entity-icon.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { getPlacedMesh } from '../assets/entity-meshes.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import { createProjector, getCameraBasis, getFrustumPlanes, type Point, type View } from '../editor/view.ts'
import type { ModelInstance } from './model-instances.ts'

/** Beyond this, a preview is likely to fill the views anyway. */
const MAX_OBJECTS = 512
const MARGIN_PIXELS = 3

/**
 * Points around all that a preview draws differently; `null` if that may be anywhere. It may be for an entity, whose
 * model and links reach beyond its box.
 */
export function getDamagePoints(feedback: ToolPreview | null, state: MapState, showsLinks: boolean): Vec3[] | null {
  const { doc, selection, space } = state
  const { result, transform, projections } = feedback ?? {}
  const areBrushes = (ids: readonly Id[]): boolean =>
    ids.every((id) => !doc.entities.get(id) && !result?.doc.entities.get(id))
  if (result) {
    if (result.changed.length > MAX_OBJECTS || !areBrushes(result.changed)) return null
    const bounds = createEmptyBounds()
    for (const solid of result.changed.flatMap((id) => [space.index.getSolid(id), getObjectSolid(result.doc, id)])) {
      if (solid) expandBounds(bounds, solid.data, solid.offset)
    }
    const box = unpackBounds(bounds)
    return box && getBoxCorners(box)
  }
  const box = getSelectionBounds(state)
  if (!box || projections) return box && getBoxCorners(box)
  if (!transform || showsLinks || selection.objects.size > MAX_OBJECTS || !areBrushes([...selection.objects]))
    return null
  return getBoxCorners(box).map((corner) => transformPoint(transform, corner))
}

function getIconBounds(box: Box): Float64Array {
  const centre = getBoxCentre(box)
  return Float64Array.from([-ICON_SIZE, ICON_SIZE].flatMap((offset) => centre.map((value) => value + offset)))
}

/** Points around all that an edit draws differently, links and the depth cue aside; `null` if that may be anywhere. */
export function getEditDamagePoints(session: MapSession, state: MapState, previous: MapState): Vec3[] | null {
  const { doc, selection, visibility, changed } = state
  const hasSameDrawState = selection === previous.selection && visibility === previous.visibility
  const hasSameRules = (['game', 'dialect', 'definitions'] as const).every((name) => doc[name] === previous.doc[name])
  if (!hasSameDrawState || !hasSameRules || changed.length > MAX_OBJECTS) return null
  const bounds = createEmptyBounds()
  for (const version of [previous.doc, doc]) {
    for (const id of changed) {
      // An entity's keys style its brushes, and its model reaches beyond its box.
      const entity = version.entities.get(id)
      if (entity && (!isPointEntity(version, entity) || getPlacedMesh(session, version, entity))) return null
      const solid = getObjectSolid(version, id)
      if (!solid) continue
      expandBounds(bounds, solid.data, solid.offset)
      if (entity && solid.box) expandBounds(bounds, getIconBounds(solid.box), 0)
    }
  }
  const box = unpackBounds(bounds)
  return box && getBoxCorners(box)
}

/** The vertices of those `faces` that are in `view` and face its camera; `null` for more than `MAX_OBJECTS` faces. */
export function getFaceDamagePoints({ doc }: MapState, view: View, faces: readonly FaceRef[]): Vec3[] | null {
  const [planes, eye] = [getFrustumPlanes(view), getCameraBasis(view.camera).origin]
  const polygons: Vec3[][] = []
  for (const { brush, face } of faces) {
    const solid = getObjectSolid(doc, brush)
    if (!solid || face >= solid.faceCount || getSignedDistance(solid.getPlane(face), eye) <= 0) continue
    if (!doBoundsIntersectPlanes(planes, solid.data, solid.offset)) continue
    if (polygons.push(solid.getPolygon(face)) > MAX_OBJECTS) return null
  }
  return polygons.flat()
}

/** The box corners of those `models` that stand above the brush of one of `faces`, and so may take its light. */
export function getModelDamagePoints(
  { doc }: MapState,
  models: readonly ModelInstance[],
  faces: readonly FaceRef[],
): Vec3[] {
  if (models.length === 0) return []
  const boxes = Array.from(new Set(faces.map(({ brush }) => brush)), (id) => getObjectSolid(doc, id)?.box)
  const isAbove = ([x, y, z]: Vec3, { min, max }: Box): boolean =>
    x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && z >= min[2]
  return models
    .filter(({ origin }) => boxes.some((box) => box && isAbove(origin, box)))
    .flatMap(({ bounds }) => getBoxCorners(unpackBounds(bounds)!))
}

/** The rectangle around the points in the view, by two corners; `null` if some are behind the camera. */
export function getScreenBounds(view: View, points: readonly Vec3[]): readonly [Point, Point] | null {
  const places = points.map(createProjector(view))
  if (!places.every((place) => place !== null)) return null
  const side = (name: keyof Point, sign: number, limit: number): number => {
    const furthest = sign * Math.max(...places.map((place) => sign * place[name]))
    return Math.min(limit, Math.max(0, furthest + sign * MARGIN_PIXELS))
  }
  return [
    { x: side('x', -1, view.width), y: side('y', -1, view.height) },
    { x: side('x', 1, view.width), y: side('y', 1, view.height) },
  ]
}
