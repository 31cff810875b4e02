import { getBoxCentre } from '#shared/geometry/box.ts'
import { addScaled, dot, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import { getCameraBasis, getPickRay, type Camera, type Point, type View } from '../editor/view.ts'
import { useApp } from '../platform/app-state.ts'
import { pickSurface } from '../tools/picking.ts'
import type { ToolContext } from '../tools/tool.ts'
import { orbitCamera, panCamera, rotateCamera } from './navigation.ts'

export type CameraMove = 'look' | 'orbit' | 'pan'

/** Gives the camera after the pointer has moved a little further. */
export type CameraDrag = (view: View, step: Point) => Camera

const DEFAULT_PIVOT_DISTANCE = 512

/** What is under the pointer, else the selection, else a point in the air. */
function pickOrbitPivot(context: ToolContext, at: Point): Vec3 {
  const box = getSelectionBounds(context)
  const { origin, direction } = getPickRay(context.view, at)
  return (
    pickSurface(context, at)?.point ?? (box ? getBoxCentre(box) : addScaled(origin, direction, DEFAULT_PIVOT_DISTANCE))
  )
}

/** A 2D view can only pan. */
export function startCameraDrag(context: ToolContext, at: Point, wanted: CameraMove): CameraDrag {
  const pivot = pickOrbitPivot(context, at)
  const { origin, forward } = getCameraBasis(context.view.camera)
  const depth = Math.max(16, dot(subtract(pivot, origin), forward))
  const { lookSpeed, invertLook, invertPan } = useApp.getState().settings
  return (view, { x, y }) => {
    if (view.camera.kind === '2d' || wanted === 'pan')
      return panCamera(view, invertPan ? { x: -x, y: -y } : { x, y }, depth)
    const turn = { x: x * lookSpeed, y: (invertLook ? -y : y) * lookSpeed }
    return wanted === 'look' ? rotateCamera(view.camera, turn) : orbitCamera(view.camera, pivot, turn)
  }
}
