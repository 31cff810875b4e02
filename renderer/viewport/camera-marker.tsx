import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { dot } from '#shared/geometry/vec3.ts'
import { createProjector, getCameraBasis, type Point, type View, type ViewId } from '../editor/view.ts'
import { useSessionStore } from '../editor/sessions.ts'
import { getViewStore } from '../editor/views.ts'
import { useApp } from '../platform/app-state.ts'

interface MarkerPose extends Point {
  /** Of the line of sight, in degrees. */
  readonly angle: number
  /** How far the marker's wedge reaches, in pixels. It is shorter as the camera looks into the screen. */
  readonly length: number
}

/** `null` if the 3D camera stands outside the 2D view. */
function getMarkerPose(view: View, { camera }: View): MarkerPose | null {
  const { origin, forward } = getCameraBasis(camera)
  const point = createProjector(view)(origin)
  if (!point || point.x < 0 || point.y < 0 || point.x > view.width || point.y > view.height) return null
  const { right, up } = getCameraBasis(view.camera)
  const [across, down] = [dot(forward, right), -dot(forward, up)]
  return { ...point, angle: (Math.atan2(down, across) * 180) / Math.PI, length: Math.hypot(across, down) * 20 }
}

/** An element of its own, so that flying draws neither the 2D views nor their overlays again. */
export function CameraMarker({ id }: { id: ViewId }): ReactNode {
  const isShown = useApp(({ settings }) => settings.showCamera)
  const pose = useSessionStore(
    getViewStore,
    useShallow((views) => (isShown ? getMarkerPose(views[id], views['3d']) : null)),
  )
  if (!pose) return null
  const { x, y, angle, length } = pose
  return (
    <svg className="camera-marker" style={{ translate: `${x}px ${y}px` }} viewBox="-24 -24 48 48" aria-hidden>
      <path d={`M${length} ${-length * 0.7} 0 0 ${length} ${length * 0.7}`} transform={`rotate(${angle})`} />
      <circle r="3.5" />
    </svg>
  )
}
