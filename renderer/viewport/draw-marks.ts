import type { Point } from '../editor/view.ts'
import { HANDLE_SIZE } from '../tools/handles.ts'
import type { OverlayMark } from '../tools/tool.ts'
import { snapToDevicePixels } from '../ui/canvas.ts'
import { getThemeColour } from '../ui/theme.ts'
import { LabelLayout } from './labels.ts'

function drawSquare(context: CanvasRenderingContext2D, { x, y }: Point, colour: string): void {
  const [side, border] = [snapToDevicePixels(HANDLE_SIZE), snapToDevicePixels(1)]
  const [left, top] = [snapToDevicePixels(x - side / 2), snapToDevicePixels(y - side / 2)]
  context.fillStyle = getThemeColour('view-label')
  context.fillRect(left - border, top - border, side + border * 2, side + border * 2)
  context.fillStyle = colour
  context.fillRect(left, top, side, side)
}

function drawShape(context: CanvasRenderingContext2D, mark: OverlayMark): void {
  const isFaint = mark.kind === 'line' && mark.isFaint
  context.beginPath()
  if (mark.kind === 'line') for (const { x, y } of mark.points) context.lineTo(x, y)
  else context.arc(mark.at.x, mark.at.y, HANDLE_SIZE / 2 + (mark.kind === 'dot' ? 0.5 : 1.5), 0, Math.PI * 2)
  if (mark.kind === 'cross') {
    const { x, y } = mark.at
    for (const [dx, dy] of [
      [9, 0],
      [0, 9],
    ] as const) {
      context.moveTo(x - dx, y - dy)
      context.lineTo(x + dx, y + dy)
    }
  }
  context.strokeStyle = getThemeColour('view-label')
  context.lineWidth = mark.kind === 'dot' ? 2 : 3
  if (!isFaint) context.stroke()
  context.strokeStyle = context.fillStyle = getThemeColour(mark.colour)
  context.lineWidth = isFaint ? 0.7 : 1.5
  if (mark.kind === 'dot') context.fill()
  else context.stroke()
}

/** Marks have an edge in the background's colour, so that they show on any texture. */
export function drawMarks(context: CanvasRenderingContext2D, marks: readonly OverlayMark[]): void {
  const labels = new LabelLayout(context)
  context.save()
  context.lineJoin = 'round'
  for (const mark of marks) {
    if (mark.kind === 'square') drawSquare(context, mark.at, getThemeColour(mark.colour))
    else if (mark.kind === 'label') labels.write(mark.text, mark.at, mark.colour)
    else drawShape(context, mark)
  }
  context.restore()
}
