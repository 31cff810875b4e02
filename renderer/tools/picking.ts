import { isPointEntity } from '#shared/document/document.ts'
import type { Entity } from '#shared/document/entity.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getBoxCentre, getBoxSize } from '#shared/geometry/box.ts'
import type { Plane, Ray } from '#shared/geometry/plane.ts'
import type { Solid } from '#shared/geometry/solid.ts'
import type { RayHit } from '#shared/geometry/spatial-index.ts'
import { addScaled, AXES, cross, dot, length, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { getIconKind, ICON_SIZE } from '#shared/queries/entity-icon.ts'
import { intersectModel, transformModelBox } from '#shared/queries/model-geometry.ts'
import { getPickRay, getRegionPlanes, type Camera2D, type Point, type View } from '../editor/view.ts'
import type { ToolContext } from './tool.ts'

type PickContext = Pick<ToolContext, 'index' | 'view'>
type ObjectPickContext = PickContext & Pick<ToolContext, 'doc' | 'isSelectable' | 'getMesh'>

/** How near, in pixels, a click must be to an edge in a 2D view. */
const EDGE_HIT_PIXELS = 4

export interface SurfaceHit extends RayHit {
  readonly point: Vec3
}

/** The region behind the square that extends `radius` pixels from a point of the view. */
export const getRegionAround = (view: View, { x, y }: Point, radius: number): Plane[] =>
  getRegionPlanes(view, { x: x - radius, y: y - radius }, { x: x + radius, y: y + radius })

/** The first face along the pointer's ray. */
export function pickSurface({ index, view }: PickContext, at: Point, accepts?: (id: Id) => boolean): SurfaceHit | null {
  const ray = getPickRay(view, at)
  const hit = index.findFirstHit(ray, accepts)
  return hit && { ...hit, point: addScaled(ray.origin, ray.direction, hit.distance) }
}

/** The first face along the pointer's ray that something can be put on: a locked one will do. */
export const pickSupportSurface = (
  { visibleIndex, view }: ToolContext,
  at: Point,
  accepts?: (id: Id) => boolean,
): SurfaceHit | null => pickSurface({ index: visibleIndex, view }, at, accepts)

/** The distance along `ray` to an entity's model or icon, which may extend beyond its box. */
function intersectEntity({ doc, getMesh }: ObjectPickContext, entity: Entity, ray: Ray): number {
  const placed = getMesh?.(entity)
  if (placed?.mesh.facing || (!placed && !getIconKind(doc, entity))) return Infinity
  const box = placed ? transformModelBox(placed.mesh.box, placed.placement) : getObjectSolid(doc, entity.id)!.box!
  const toCentre = subtract(getBoxCentre(box), ray.origin)
  const radius = placed ? length(getBoxSize(box)) / 2 : ICON_SIZE * 0.45
  if (length(cross(toCentre, ray.direction)) > radius) return Infinity
  // The view does not draw an entity whose box holds the eye.
  const { min, max } = getObjectSolid(doc, entity.id)!.box!
  if (AXES.every((axis) => ray.origin[axis] >= min[axis] && ray.origin[axis] <= max[axis])) return Infinity
  if (placed) return intersectModel(placed.mesh, placed.placement, ray)
  const distance = dot(toCentre, ray.direction) - radius
  return distance > 0 ? distance : Infinity
}

/** In 3D, the nearest brush, entity box, model or icon. Only the models and icons of `entities` are tested. */
export function pickDrawnObject(
  context: ObjectPickContext,
  at: Point,
  entities: Iterable<Entity> = context.doc.entities.values(),
): Omit<SurfaceHit, 'face'> | null {
  const ray = getPickRay(context.view, at)
  let nearest: Omit<SurfaceHit, 'face'> | null = pickSurface(context, at)
  for (const entity of entities) {
    if (!isPointEntity(context.doc, entity) || !context.isSelectable(entity.id)) continue
    const distance = intersectEntity(context, entity, ray)
    if (distance < (nearest?.distance ?? Infinity)) {
      nearest = { id: entity.id, distance, point: addScaled(ray.origin, ray.direction, distance) }
    }
  }
  return nearest
}

/**
 * The object that a click means. A 2D view sees through everything, so there an edge near the pointer wins, and
 * otherwise the smallest outline around it.
 */
export function pickObject(context: ObjectPickContext, at: Point): Id | null {
  const { index, view } = context
  const { camera } = view
  if (camera.kind === '3d') return pickDrawnObject(context, at)?.id ?? null
  const ray = getPickRay(view, at)

  const candidates = index.findNear(getRegionAround(view, at, EDGE_HIT_PIXELS)).flatMap((id) => {
    const solid = index.getSolid(id)!
    const edge = Math.round(getEdgeDistance(solid, camera, ray.origin) * camera.zoom)
    const depth = solid.intersect(ray)?.distance
    if (edge > EDGE_HIT_PIXELS && depth === undefined) return []
    const size = getBoxSize(solid.box!)
    const area = size[camera.axes[0]] * size[camera.axes[1]]
    return [
      { id, edge: Math.min(edge, EDGE_HIT_PIXELS + 1), outside: Number(depth === undefined), area, depth: depth ?? 0 },
    ]
  })
  // Where neighbours share the edge, the one that the pointer is in wins.
  candidates.sort((a, b) => a.edge - b.edge || a.outside - b.outside || a.area - b.area || a.depth - b.depth)
  return candidates[0]?.id ?? null
}

function getEdgeDistance(solid: Solid, { axes: [right, up] }: Camera2D, point: Vec3): number {
  let nearest = Infinity
  for (const polygon of solid.getPolygons()) {
    polygon.forEach((from, index) => {
      const to = polygon[(index + 1) % polygon.length]!
      const [x, y] = [point[right] - from[right], point[up] - from[up]]
      const [dx, dy] = [to[right] - from[right], to[up] - from[up]]
      const fraction = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy) || 0))
      nearest = Math.min(nearest, Math.hypot(x - dx * fraction, y - dy * fraction))
    })
  }
  return nearest
}
