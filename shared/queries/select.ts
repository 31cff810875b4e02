// These queries find brushes and point entities, one by one: `expandToEntity` widens a brush to its entity. `accepts`
// leaves out what is hidden or locked, and `index` must be that of `doc`.
import { defineTask, type Task } from '../base/task.ts'
import { getBrushIds, isPointEntity, type MapDocument } from '../document/document.ts'
import { getClassname, isSameKey } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import { getAllObjectIds, getSelectedBrushes, selectObjects, type Selection } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import { getBoxPlanes } from '../geometry/plane.ts'
import { areSolidsTouching, containsSolid } from '../geometry/proximity.ts'
import type { Solid } from '../geometry/solid.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { VERTEX_EPSILON } from '../geometry/tolerances.ts'
import { findFacesWithTexture } from './texture-usage.ts'

type IdPredicate = (id: Id) => boolean

const acceptAll: IdPredicate = () => true

/** The other objects that overlap a selected brush or are in contact with it, by their true shapes. */
export const selectTouching = defineNearSelection(areSolidsTouching)

/** The other objects that lie wholly inside one of the selected brushes. */
export const selectInside = defineNearSelection(containsSolid)

export const invertSelection = (doc: MapDocument, { objects }: Selection, accepts = acceptAll): Selection =>
  selectObjects(getAllObjectIds(doc).filter((id) => !objects.has(id) && accepts(id)))

/** The brushes that have the texture on any face, matched without case. */
export const selectByTexture = (doc: MapDocument, texture: string, accepts = acceptAll): Selection =>
  selectObjects(
    findFacesWithTexture(doc, texture)
      .map(({ brush }) => brush)
      .filter(accepts),
  )

/** The point entities of the class, and the brushes of its other entities, matched without case. */
export function selectByClass(doc: MapDocument, className: string, accepts = acceptAll): Selection {
  const entities = doc.entities.values().filter((entity) => isSameKey(getClassname(entity), className))
  const ids = entities.flatMap((entity) => (isPointEntity(doc, entity) ? entity.id : getBrushIds(doc, entity.id)))
  return selectObjects(ids.filter(accepts))
}

function defineNearSelection(relates: (selected: Solid, other: Solid) => boolean) {
  return defineTask(function* (
    doc: MapDocument,
    selection: Selection,
    index: SpatialIndex,
    accepts: IdPredicate = acceptAll,
  ): Task<Selection> {
    const found = new Set<Id>()
    const brushes = getSelectedBrushes(doc, selection)
    for (const [turn, brush] of brushes.entries()) {
      yield turn / brushes.length
      const solid = getBrushSolid(doc, brush)
      const { box } = solid
      for (const id of box ? index.findNear(getBoxPlanes(box, VERTEX_EPSILON)) : []) {
        if (!found.has(id) && !selection.objects.has(id) && accepts(id) && relates(solid, index.getSolid(id)!))
          found.add(id)
      }
    }
    return selectObjects(found)
  })
}
