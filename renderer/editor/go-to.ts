import { getFaces } from '#shared/document/brush.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getSelectedBrushes, selectObjects } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { createEmptyBounds, expandBoundsToPoint, getBoxCentre, unpackBounds, type Box } from '#shared/geometry/box.ts'
import { add, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { isSelectable } from '#shared/queries/visibility.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { setSelection } from './dispatch.ts'
import { frameBox, frameUnoccluded } from './framing.ts'
import { VIEW_IDS } from './view.ts'
import { moveCamera } from './views.ts'

function frameBoxInViews(session: MapSession, box: Box, ownIds: ReadonlySet<Id>, from?: Vec3): void {
  const { space, visibility } = session.getState()
  const isOccluder = (id: Id): boolean => !ownIds.has(id) && isSelectable(visibility, id)
  const clearance = (direction: Vec3): number =>
    space.index.findFirstHit({ origin: getBoxCentre(box), direction }, isOccluder)?.distance ?? Infinity
  for (const id of VIEW_IDS)
    moveCamera(session, id, (view) => (id === '3d' ? frameUnoccluded(view, box, clearance, from) : frameBox(view, box)))
}

/** For brushes without a volume, whose plane points are all there is to go by. */
function computePlanePointBounds(doc: MapDocument, ids: ReadonlySet<Id>): Box | null {
  const bounds = createEmptyBounds()
  const faces = getSelectedBrushes(doc, selectObjects(ids)).flatMap(getFaces)
  for (const point of faces.flatMap(({ points }) => points)) expandBoundsToPoint(bounds, point)
  return unpackBounds(bounds)
}

/** Turns all views to the objects, the 3D view from where no wall is in the way. */
export function frameObjects(session: MapSession, ids: Iterable<Id>): void {
  const ownIds = new Set(ids)
  const { doc } = session.getState()
  const box = computeBounds(doc, ownIds) ?? computePlanePointBounds(doc, ownIds)
  if (box) frameBoxInViews(session, box, ownIds)
}

export function goToObjects(session: MapSession, ids: readonly Id[]): void {
  setSelection(session, selectObjects(ids))
  frameObjects(session, ids)
}

/** Shows `size` units around the point, if it can be from the side of `from`. */
export function goToPoint(
  session: MapSession,
  point: Vec3,
  { from, size = 64 }: { from?: Vec3; size?: number } = {},
): void {
  const half: Vec3 = [size / 2, size / 2, size / 2]
  frameBoxInViews(session, { min: subtract(point, half), max: add(point, half) }, new Set(), from)
}
