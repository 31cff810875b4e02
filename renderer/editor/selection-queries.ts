import memoizeOne from 'memoize-one'
import { defineDocumentCache } from '#shared/document/caches.ts'
import { getBrushIds, type MapDocument } from '#shared/document/document.ts'
import { ownsWorldBrushes, type Entity } from '#shared/document/entity.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { Selection } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { getKeyOwners } from '#shared/edit/entities/keys.ts'
import { computePivotBounds } from '#shared/edit/entity-transform/pivot-bounds.ts'
import { getBoxCentre, type Box } from '#shared/geometry/box.ts'
import { ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import type { MapState } from '#shared/session/map-state.ts'

/** Wraps `query` so that each map caches its result for the last document and selection. */
export function memoizeBySelection<Result>(
  query: (doc: MapDocument, selection: Selection) => Result,
): (state: Pick<MapState, 'doc' | 'selection'>) => Result {
  const getMemoized = defineDocumentCache(() => memoizeOne(query))
  return ({ doc, selection }) => getMemoized(doc)(doc, selection)
}

/** The bounds of the selected objects, or of the brushes of the selected faces. */
export const getSelectionBounds = memoizeBySelection((doc, { objects, faces }): Box | null =>
  computeBounds(doc, faces.size ? faces.keys() : objects),
)

/** The centre about which the selected objects are rotated, mirrored and scaled, unless the mapper sets a pivot. */
export const getSelectionCentre = memoizeBySelection((doc, selection): Vec3 => {
  const box = computePivotBounds(doc, selection)
  return box ? getBoxCentre(box) : ZERO
})

/** The selected entities other than the world and its groups, in the order of selecting. */
export const getSelectedEntities = memoizeBySelection((doc, selection): readonly Entity[] =>
  getKeyOwners(doc, selection).filter((entity) => !ownsWorldBrushes(entity)),
)

/** The ids that represent an entity in a selection: its brushes, or itself if it has none. */
export function getEntityObjectIds(doc: MapDocument, entityId: Id): readonly Id[] {
  const brushIds = getBrushIds(doc, entityId)
  return brushIds.length ? brushIds : [entityId]
}

export function getEntityCentre(doc: MapDocument, entityId: Id): Vec3 | null {
  const box = computeBounds(doc, getEntityObjectIds(doc, entityId))
  return box && getBoxCentre(box)
}
