import type { MapDocument } from '#shared/document/document.ts'
import { defineDocumentCache } from '#shared/document/caches.ts'
import type { Entity } from '#shared/document/entity.ts'
import { IdTable } from '#shared/document/id-table.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import { getBoxCentre, type Box } from '#shared/geometry/box.ts'
import { createPlane, type Plane } from '#shared/geometry/plane.ts'
import { SpatialIndex } from '#shared/geometry/spatial-index.ts'
import { addScaled, AXES, distance, normalize, subtract } from '#shared/geometry/vec3.ts'
import { getCameraBasis, getFrustumPlanes, type View } from '../editor/view.ts'
import type { ToolContext } from '../tools/tool.ts'

const MAX_DISTANCE_3D = 640
const MIN_ZOOM = 0.4
const MAX_ENTITIES = 60

export interface NearbyEntity {
  readonly entity: Entity
  readonly box: Box
}

const getIndexCache = defineDocumentCache((): { index: SpatialIndex; doc?: MapDocument } => ({
  index: new SpatialIndex(),
}))

/** The point entities alone, so that a frame pays only for those in view. */
function getPointEntityIndex(doc: MapDocument): SpatialIndex {
  const cache = getIndexCache(doc)
  if (cache.doc === doc) return cache.index
  const previous = cache.doc?.definitions === doc.definitions ? cache.doc : undefined
  if (!previous) cache.index = new SpatialIndex()
  for (const id of doc.entities.diffIds(previous?.entities ?? new IdTable()))
    cache.index.set(id, getObjectSolid(doc, id))
  cache.doc = doc
  return cache.index
}

function getQueryRegion(view: View): Plane[] | null {
  if (view.camera.kind === '2d') return view.camera.zoom < MIN_ZOOM ? null : getFrustumPlanes(view)
  const { origin, forward } = getCameraBasis(view.camera)
  return [...getFrustumPlanes(view), createPlane(addScaled(origin, forward, MAX_DISTANCE_3D), forward)]
}

/** The point entities that are near enough to be told apart, and in 3D in sight. The nearest comes first. */
export function findNearbyEntities({ doc, visibleIndex, isSelectable, view }: ToolContext): NearbyEntity[] {
  const region = getQueryRegion(view)
  if (!region) return []
  const { camera } = view
  const from = camera.kind === '3d' ? camera.eye : camera.centre
  const points = getPointEntityIndex(doc)
  const near = points
    .findNear(region)
    .filter(isSelectable)
    .map((id) => {
      const box = points.getSolid(id)!.box!
      return { entity: doc.entities.get(id)!, box, entityDistance: distance(getBoxCentre(box), from) }
    })
  return near
    .sort((a, b) => a.entityDistance - b.entityDistance)
    .slice(0, MAX_ENTITIES)
    .filter(({ entity, box, entityDistance }) => {
      if (camera.kind === '2d') return true
      if (AXES.every((axis) => from[axis] >= box.min[axis] && from[axis] <= box.max[axis])) return false
      const hit = visibleIndex.findFirstHit({ origin: from, direction: normalize(subtract(getBoxCentre(box), from)) })
      return hit && (hit.id === entity.id || hit.distance >= entityDistance)
    })
}
