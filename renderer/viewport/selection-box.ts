import { getBoxCentre, getBoxCorners, getBoxSize, type Box } from '#shared/geometry/box.ts'
import { AXES, withAxis } from '#shared/geometry/vec3.ts'
import { createProjector, type Camera2D, type Point, type View } from '../editor/view.ts'
import { getScreenBox } from '../tools/handles.ts'
import { getLineWidth, toDevicePixels } from '../ui/canvas.ts'
import { formatShort } from '../ui/format.ts'
import { AXIS_TOKENS, getThemeColour } from '../ui/theme.ts'
import type { LabelLayout } from './labels.ts'

const LABEL_GAP = 22

export function strokeRectangle(context: CanvasRenderingContext2D, a: Point, b: Point): void {
  const lineWidth = getLineWidth()
  // In device pixels, with the rounding of `edge.vert`, so that the outline covers the same pixels as a brush's edges.
  const snapPoint = ({ x, y }: Point): Point => ({
    x: Math.floor(x * devicePixelRatio + 0.01) + lineWidth / 2,
    y: Math.ceil(y * devicePixelRatio - 0.01) - lineWidth / 2,
  })
  const [start, end] = [snapPoint(a), snapPoint(b)]
  context.save()
  context.resetTransform()
  context.strokeStyle = getThemeColour('selection')
  context.lineWidth = lineWidth
  context.lineDashOffset = lineWidth / 2
  context.setLineDash([4, 3].map(toDevicePixels))
  context.strokeRect(start.x, start.y, end.x - start.x, end.y - start.y)
  context.restore()
}

export function drawDimensions2D(
  context: CanvasRenderingContext2D,
  labels: LabelLayout,
  view: View,
  { axes }: Camera2D,
  box: Box,
): void {
  const { left, top, right, bottom } = getScreenBox(view, box)
  const size = getBoxSize(box)
  // Dashes are worked out along the whole outline, which far zoomed in is millions of pixels long.
  const near = (x: number, y: number): Point => ({
    x: Math.min(Math.max(x, -2), view.width + 2),
    y: Math.min(Math.max(y, -2), view.height + 2),
  })
  strokeRectangle(context, near(left, top), near(right, bottom))
  labels.write(formatShort(size[axes[0]]), { x: (left + right) / 2, y: top - LABEL_GAP }, AXIS_TOKENS[axes[0]])
  labels.write(formatShort(size[axes[1]]), { x: left - LABEL_GAP + 8, y: (top + bottom) / 2 }, AXIS_TOKENS[axes[1]], -1)
}

/** Writes each side's length on the edge of that direction that is nearest to the camera. */
export function drawDimensions3D(labels: LabelLayout, view: View, box: Box): void {
  if (view.camera.kind !== '3d') return
  const { eye } = view.camera
  const corner =
    getBoxCorners(box)[
      AXES.reduce<number>((sum, axis) => sum + (Number(eye[axis] > getBoxCentre(box)[axis]) << axis), 0)
    ]!
  for (const axis of AXES) {
    const at = createProjector(view)(withAxis(corner, axis, getBoxCentre(box)[axis]))
    if (at) labels.write(formatShort(getBoxSize(box)[axis]), at, AXIS_TOKENS[axis])
  }
}
