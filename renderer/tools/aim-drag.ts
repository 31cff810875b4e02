// The handle at the point that a spotlight or the sun shines at.
import { getVector, type Entity } from '#shared/document/entity.ts'
import { aimEntity, getAimOrientation, isUpright, type Aim } from '#shared/edit/entities/aim-entity.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { createPlane, intersectRayPlane, type Ray } from '#shared/geometry/plane.ts'
import { addScaled, mapAxes, withAxis, type Vec3 } from '#shared/geometry/vec3.ts'
import { isBlocking } from '#shared/queries/contents.ts'
import { getLightDirection, getLightKey } from '#shared/queries/lights.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import { getCameraBasis, getPickRay, type Pointer } from '../editor/view.ts'
import { createArrowMarks, createPointMarks } from './marks.ts'
import { createDrag, createEditPreview, getPointerStep, type Drag, type OverlayMark, type ToolContext } from './tool.ts'

/** The distance of the handle of a light that shines at nothing. */
const OPEN_AIR_DISTANCE = 128
/** A light's target must not lie inside a wall. */
const SURFACE_OFFSET = 2

/** The selected entity, if that is one light. */
export function findSelectedLight({ doc, selection }: Pick<ToolContext, 'doc' | 'selection'>): Entity | undefined {
  const entity = selection.objects.size === 1 ? doc.entities.get([...selection.objects][0]!) : undefined
  return entity && getLightKey(doc, entity) ? entity : undefined
}

/** A whole point just in front of the first opaque face along `ray`. `null` if there is none. */
export function findSurfacePoint({ doc, visibleIndex }: ToolContext, ray: Ray): Vec3 | null {
  const hit = visibleIndex.findFirstHit(ray, (id) => {
    const brush = doc.brushes.get(id)
    return brush !== undefined && isBlocking(doc, brush, 'sight')
  })
  if (!hit) return null
  const { normal } = visibleIndex.getSolid(hit.id)!.getPlane(hit.face)
  const point = addScaled(addScaled(ray.origin, ray.direction, hit.distance), normal, SURFACE_OFFSET)
  return mapAxes((axis) => Math.round(point[axis]) + 0)
}

/** The present aim of `light`, drawn from `from`. `null` if it shines in all directions. */
export function findCurrentAim(context: ToolContext, light: Entity, from = getVector(light, 'origin')): Aim | null {
  const direction = getLightDirection(context.doc, light)
  if (!direction) return null
  const to = findSurfacePoint(context, { origin: from, direction }) ?? addScaled(from, direction, OPEN_AIR_DISTANCE)
  return { from, to }
}

export const getAimMarks = ({ view }: ToolContext, { from, to }: Aim): OverlayMark[] => [
  ...createArrowMarks(view, [from, to], 'handle'),
  ...createPointMarks(view, [to], 'dot', 'handle'),
]

/** In 3D the surface under the pointer. Elsewhere, the point at the depth of `oldPoint`. */
export function pickAimPoint(context: ToolContext, pointer: Pointer, oldPoint: Vec3): Vec3 {
  const { camera } = context.view
  const ray = getPickRay(context.view, pointer)
  if (camera.kind === '2d') {
    const depthAxis = camera.axes[2]
    return withAxis(snapPoint(ray.origin, getPointerStep(context, pointer)), depthAxis, oldPoint[depthAxis])
  }
  const viewPlane = createPlane(oldPoint, getCameraBasis(camera).forward)
  return findSurfacePoint(context, ray) ?? snapPoint(intersectRayPlane(ray, viewPlane) ?? oldPoint, 1)
}

export function createAimPreview({ doc, selection }: ToolContext, entity: Entity, aim: Aim): ToolPreview {
  const preview = createEditPreview(aimEntity(doc, selection, entity, aim))
  const { yaw, pitch } = getAimOrientation(aim)
  return preview.isError
    ? preview
    : { ...preview, readout: `Yaw ${yaw}°${isUpright(doc, entity) ? '' : `, pitch ${pitch}°`}` }
}

export function startAimDrag(start: ToolContext, light: Entity, { from, to: oldPoint }: Aim): Drag {
  const readPoint = (context: ToolContext, pointer: Pointer): Vec3 => pickAimPoint(context, pointer, oldPoint)
  return createDrag(oldPoint, readPoint, (to) => ({
    preview: {
      ...createAimPreview(start, light, { from, to }),
      marksFor: { draft: { kind: 'aim', entityId: light.id, from, to } },
    },
    finish: () => (to === oldPoint ? null : { edit: aimEntity(start.doc, start.selection, light, { from, to }) }),
  }))
}
