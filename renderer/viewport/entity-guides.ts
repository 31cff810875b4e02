import { getBrushIds, type MapDocument } from '#shared/document/document.ts'
import { getVector, type Entity } from '#shared/document/entity.ts'
import { computeBounds, getObjectSolid } from '#shared/document/solids.ts'
import { transformPoint } from '#shared/geometry/affine.ts'
import { getBoxCentre, getBoxSize } from '#shared/geometry/box.ts'
import { addScaled, length, type Vec3 } from '#shared/geometry/vec3.ts'
import { getArrowDirection, getInGameTransform } from '#shared/queries/entity-appearance.ts'
import { isPathCorner } from '#shared/queries/references.ts'
import { findTrainsByCorner, getTrainPlacement } from '#shared/queries/trains.ts'
import { getLightColour } from '#shared/queries/lights.ts'
import { getEdges, type Segment } from '#shared/texturing/resolved-face.ts'
import { getEntityObjectIds, getSelectedEntities } from '../editor/selection-queries.ts'
import { createProjector } from '../editor/view.ts'
import { createArrowMarks, createSegmentProjector } from '../tools/marks.ts'
import type { ToolContext } from '../tools/tool.ts'
import { getThemeColour } from '../ui/theme.ts'
import { drawMarks } from './draw-marks.ts'
import { getLightReachSegments } from './light-guides.ts'
import type { NearbyEntity } from './nearby-entities.ts'

/** The guides of a larger selection, or of one that holds walls too, would hide the map. */
const MAX_GUIDED_ENTITIES = 16
const MAX_GHOST_BRUSHES = 100

const toCssColour = (rgb: Vec3): string => `rgb(${rgb.join(' ')})`

/** A brush entity where the game puts it or, for a path corner, its train as it stands there. */
function getGhostEdges(doc: MapDocument, entity: Entity): Segment[] {
  const train = isPathCorner(entity) ? findTrainsByCorner(doc).get(entity.id)?.[0] : undefined
  const ghost = train ? getTrainPlacement(doc, train, entity) : getInGameTransform(doc, entity)
  if (!ghost) return []
  return getBrushIds(doc, (train ?? entity).id)
    .slice(0, MAX_GHOST_BRUSHES)
    .flatMap((id) => getObjectSolid(doc, id)?.getPolygons() ?? [])
    .flatMap((polygon) => getEdges(polygon.map((point) => transformPoint(ghost, point))))
}

function getArrowSegment(doc: MapDocument, entity: Entity): Segment | null {
  const direction = getArrowDirection(doc, entity)
  const box = direction && computeBounds(doc, getEntityObjectIds(doc, entity.id))
  if (!box) return null
  const size = getBoxSize(box)
  const inside = length([size[0] * direction[0], size[1] * direction[1], size[2] * direction[2]]) / 2
  return [getBoxCentre(box), addScaled(getBoxCentre(box), direction, inside + 24)]
}

/** Strokes the path with an edge, so that a colour shows on a background like it. */
function strokeWithEdge(context: CanvasRenderingContext2D, colour: string, edgeColour: string): void {
  Object.assign(context, { strokeStyle: edgeColour, lineWidth: 2.5 }).stroke()
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.25 }).stroke()
}

export function getGuidedEntities(state: ToolContext): readonly Entity[] {
  const entities = getSelectedEntities(state)
  if (entities.length > MAX_GUIDED_ENTITIES) return []
  const objectCount = entities.reduce((count, { id }) => count + getEntityObjectIds(state.doc, id).length, 0)
  return state.selection.objects.size > objectCount ? [] : entities
}

/** The reach of each selected light, and the ghost of each selected brush entity, as they are in `doc`. */
export function drawSelectionGuides(context: CanvasRenderingContext2D, state: ToolContext, doc: MapDocument): void {
  const projectSegment = createSegmentProjector(state.view)
  context.save()
  for (const entity of getGuidedEntities(state).flatMap(({ id }) => doc.entities.get(id) ?? [])) {
    const colour = getLightColour(doc, entity)
    context.beginPath()
    for (const segment of colour ? getLightReachSegments(doc, entity) : getGhostEdges(doc, entity)) {
      const ends = projectSegment(segment)
      if (!ends) continue
      context.moveTo(ends[0].x, ends[0].y)
      context.lineTo(ends[1].x, ends[1].y)
    }
    if (colour) strokeWithEdge(context, toCssColour(colour), '#0008')
    else strokeWithEdge(context, getThemeColour('outline-entity'), getThemeColour('view-label'))
  }
  context.restore()
}

/** Facing arrows and lights' colours, for all that is near or selected. */
export function drawEntityGuides(
  context: CanvasRenderingContext2D,
  state: ToolContext,
  near: readonly NearbyEntity[],
): void {
  const { doc, view } = state
  const selected = getGuidedEntities(state)
  const project = createProjector(view)
  context.save()
  for (const entity of new Set([...near.map((nearby) => nearby.entity), ...selected])) {
    const arrow = state.showArrows && getArrowSegment(doc, entity)
    if (arrow) drawMarks(context, createArrowMarks(view, arrow, selected.includes(entity) ? 'selection' : 'view-text'))
    const colour = getLightColour(doc, entity)
    // In 3D, the light's icon has its colour.
    const position = colour && view.camera.kind === '2d' && project(getVector(entity, 'origin'))
    if (!position) continue
    context.beginPath()
    context.arc(position.x, position.y, 3.5, 0, Math.PI * 2)
    strokeWithEdge(context, toCssColour(colour), '#000a')
    Object.assign(context, { fillStyle: toCssColour(colour) }).fill()
  }
  context.restore()
}
