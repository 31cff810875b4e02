import { getClassname, getProperty } from '#shared/document/entity.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { getBoxCentre, getDistanceToBox } from '#shared/geometry/box.ts'
import { withAxis } from '#shared/geometry/vec3.ts'
import { getEntityObjectIds } from '../editor/selection-queries.ts'
import { createProjector } from '../editor/view.ts'
import type { ToolContext } from '../tools/tool.ts'
import { drawEntityGuides, getGuidedEntities } from './entity-guides.ts'
import { getReservedRectangles, type LabelLayout } from './labels.ts'
import { findNearbyEntities, type NearbyEntity } from './nearby-entities.ts'

/** In pixels above the entity. The first free position is used; 42 is above the label of the selection's width. */
const LABEL_OFFSETS = [12]
const SELECTED_LABEL_OFFSETS = [12, 42]
const MAX_LABEL_DISTANCE_3D = 320
const MIN_LABEL_ZOOM = 0.75
const MAX_NEARBY_LABELS = 12

/** The selected entities come first, so that their labels win where two would overlap. */
function listLabelledEntities(state: ToolContext, near: readonly NearbyEntity[]): NearbyEntity[] {
  const {
    doc,
    selection,
    view: { camera },
  } = state
  const selected = getGuidedEntities(state).flatMap((entity) => {
    const box = computeBounds(doc, getEntityObjectIds(doc, entity.id))
    return box ? [{ entity, box }] : []
  })
  const others = near.filter(({ entity, box }) => {
    // A large selection has no guided entities, so its members are labelled from `near`.
    if (selection.objects.has(entity.id)) return selected.length === 0
    return camera.kind === '2d'
      ? camera.zoom >= MIN_LABEL_ZOOM
      : getDistanceToBox(box, camera.eye) <= MAX_LABEL_DISTANCE_3D
  })
  return [...selected, ...others.slice(0, MAX_NEARBY_LABELS)]
}

/** Labels the selected entities and the point entities nearby, over their arrows and lights. */
export function labelEntities(context: CanvasRenderingContext2D, labels: LabelLayout, state: ToolContext): void {
  const { selection, view } = state
  const near = findNearbyEntities(state)
  drawEntityGuides(context, state, near)
  if (!state.showLabels) return
  const project = createProjector(view)
  const reserved = getReservedRectangles(view)
  const up = view.camera.kind === '3d' ? 2 : view.camera.axes[1]
  for (const { entity, box } of listLabelledEntities(state, near)) {
    const top = project(withAxis(getBoxCentre(box), up, box.max[up]))
    const text = [state.getUnloadedModelName?.(entity) ?? getClassname(entity), getProperty(entity, 'targetname')]
      .filter(Boolean)
      .join(' · ')
      .slice(0, 60)
    const isSelected = selection.objects.has(getEntityObjectIds(state.doc, entity.id)[0]!)
    if (!top || !text) continue
    for (const offset of isSelected ? SELECTED_LABEL_OFFSETS : LABEL_OFFSETS) {
      if (labels.write(text, { x: top.x, y: top.y - offset }, isSelected ? 'selection' : 'view-text', 0, reserved))
        break
    }
  }
}
