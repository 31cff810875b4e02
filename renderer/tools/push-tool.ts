import { getSelectedBrushes, selectObjects, type FaceRef, type Selection } from '#shared/document/selection.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { extrudeFaces, moveFaces, splitFaces } from '#shared/edit/brushes/push-faces.ts'
import { snapToGrid } from '#shared/geometry/grid.ts'
import { getSignedDistance, type Plane } from '#shared/geometry/plane.ts'
import { PARALLEL_EPSILON, roundFloatError } from '#shared/geometry/tolerances.ts'
import { addScaled, dot, getDominantAxis, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { getEdges } from '#shared/texturing/resolved-face.ts'
import { getCameraBasis, type Point, type Pointer } from '../editor/view.ts'
import { formatShort } from '../ui/format.ts'
import { clickObject } from './click-object.ts'
import { createLineMeasure } from './drag-constraint.ts'
import { createOutlineMarks, createSegmentProjector, measureToSegment } from './marks.ts'
import { getRegionAround, pickSurface } from './picking.ts'
import {
  createDrag,
  createEditPreview,
  getPointerStep,
  type Drag,
  type OverlayMark,
  type Tool,
  type ToolContext,
} from './tool.ts'

const HIT_RADIUS_PIXELS = 24

/** A face to push, and the point at which it is held. */
interface PushTarget extends FaceRef {
  readonly plane: Plane
  readonly point: Vec3
}

/** The face beside the pointer that cannot be pointed at: one seen edge-on in 2D, or from behind in 3D. */
function pickSilhouetteFace(context: ToolContext, at: Point): PushTarget | null {
  const { doc, selection, index, view } = context
  const { origin, forward } = getCameraBasis(view.camera)
  const project = createSegmentProjector(view)
  const region = getRegionAround(view, at, HIT_RADIUS_PIXELS)
  let best: PushTarget | null = null
  let minCost = HIT_RADIUS_PIXELS
  for (const brush of index.findNear(region)) {
    if (!doc.brushes.get(brush) || (selection.objects.size ? !selection.objects.has(brush) : view.camera.kind === '3d'))
      continue
    const solid = index.getSolid(brush)!
    for (let face = 0; face < solid.faceCount; face++) {
      const plane = solid.getPlane(face)
      if (view.camera.kind === '2d' ? Math.abs(dot(plane.normal, forward)) > 0.9 : getSignedDistance(plane, origin) > 0)
        continue
      for (const edge of getEdges(solid.getPolygon(face))) {
        const ends = project(edge)
        if (!ends) continue
        const { distance, fraction } = measureToSegment(ends, at)
        // Of faces on one line, one that is square to the view comes first.
        const cost =
          distance +
          (view.camera.kind === '2d' ? Math.abs(dot(plane.normal, forward)) : 0) +
          (fraction % 1 === 0 ? 0.5 : 0)
        if (cost >= minCost) continue
        minCost = cost
        best = { brush, face, plane, point: addScaled(edge[0], subtract(edge[1], edge[0]), fraction) }
      }
    }
  }
  return best
}

/** A face of a selected brush or, with nothing selected, of any brush. */
export function pickPushTarget(context: ToolContext, at: Point): PushTarget | null {
  const { doc, selection, index, view } = context
  const accepts = (id: number): boolean =>
    doc.brushes.get(id) !== undefined && (!selection.objects.size || selection.objects.has(id))
  const hit = view.camera.kind === '3d' ? pickSurface(context, at, accepts) : null
  return hit
    ? { brush: hit.id, face: hit.face, point: hit.point, plane: index.getSolid(hit.id)!.getPlane(hit.face) }
    : pickSilhouetteFace(context, at)
}

/** The target and the faces of the other selected brushes that lie in its plane. */
function getPushedFaces(
  { doc, selection }: ToolContext,
  { brush, plane, point }: PushTarget,
): { refs: FaceRef[]; selection: Selection } {
  const effective = selection.objects.size ? selection : selectObjects([brush])
  const refs = getSelectedBrushes(doc, effective).flatMap((other) => {
    const solid = getBrushSolid(doc, other)
    for (let face = 0; face < solid.faceCount; face++) {
      const own = solid.getPlane(face)
      const isFlush =
        dot(own.normal, plane.normal) > 1 - PARALLEL_EPSILON && Math.abs(getSignedDistance(own, point)) < 0.01
      if (isFlush && solid.getVertexCount(face)) return [{ brush: other.id, face }]
    }
    return []
  })
  return { refs, selection: effective }
}

export function getPushMarks(context: ToolContext, at: Point): OverlayMark[] {
  const target = pickPushTarget(context, at)
  const refs = !target ? [] : context.selection.objects.size > 500 ? [target] : getPushedFaces(context, target).refs
  const polygons = refs.map(({ brush, face }) => context.index.getSolid(brush)!.getPolygon(face))
  return createOutlineMarks(context.view, polygons, 'handle')
}

/** A face along the axes lands on the grid. A slanted one moves by whole steps along its nearest axis. */
function snapPush({ normal, distance }: Plane, pull: number, step: number): number {
  const cosine = Math.abs(normal[getDominantAxis(...normal)])
  if (Math.abs(pull) < (step * cosine) / 4) return 0
  return cosine === 1
    ? roundFloatError(snapToGrid(distance + pull, step) - distance)
    : Math.round(pull / (step * cosine)) * step * cosine
}

/** With `splits`, pulling makes new brushes and pushing cuts slabs off. */
export function startPush(start: ToolContext, pressed: Pointer, target: PushTarget, splits: boolean): Drag {
  const { doc, stretchLock } = start
  const { refs, selection } = getPushedFaces(start, target)
  const readPull = createLineMeasure(start, pressed, target.point, target.plane.normal)
  const readDistance = (context: ToolContext, pointer: Pointer): number =>
    snapPush(
      target.plane,
      readPull(context, pointer),
      getPointerStep(context, { ...pointer, alt: pointer.alt && !pressed.alt }),
    )
  const createEdit = (distance: number): EditResult => {
    if (!splits) return moveFaces(doc, selection, refs, distance, stretchLock)
    return distance > 0 ? extrudeFaces(doc, selection, refs, distance) : splitFaces(doc, selection, refs, -distance)
  }
  return createDrag(0, readDistance, (distance) => {
    const edit = distance === 0 ? undefined : createEdit(distance)
    const readout = `${!splits ? 'Move face' : distance < 0 ? 'Split' : 'Extrude'} ${formatShort(distance)}`
    return { preview: { readout, ...createEditPreview(edit, true) }, finish: () => ({ edit }) }
  })
}

export const PUSH_TOOL: Tool = {
  hint: () => 'Drag a face along its normal. With Ctrl, pulling extrudes a new brush and pushing splits one off.',
  cursor: (context, pointer) => (pickPushTarget(context, pointer) ? 'grab' : 'default'),
  hoverMarks: getPushMarks,
  click: clickObject,
  startDrag(context, pointer) {
    const target = pickPushTarget(context, pointer)
    return target && startPush(context, pointer, target, pointer.ctrl !== context.pushSplits)
  },
}
