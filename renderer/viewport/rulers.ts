import { redrawOnChange } from './redraw-on-change.ts'
import { getVisibleGrid, type Camera2D, type View, type ViewId } from '../editor/view.ts'
import { getView } from '../editor/views.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import { resetCanvas } from '../ui/canvas.ts'
import { formatShort } from '../ui/format.ts'
import { getThemeColour } from '../ui/theme.ts'

const RULER_WIDTH = 16
/** The corner that the view's title and the other ruler take. */
const CORNER_SIZE = 28

/** Writes the grid's coordinates along the bottom and the right edge. */
function drawRulers(context: CanvasRenderingContext2D, { width, height }: View, camera: Camera2D, grid: number): void {
  const { axes, centre, zoom } = camera
  const marks = (middle: number, pixels: number, gap: number): [text: string, offset: number][] => {
    const step = getVisibleGrid(grid, zoom, gap)
    const first = Math.ceil((middle - (pixels / 2 - CORNER_SIZE) / zoom) / step)
    const last = Math.floor((middle + (pixels / 2 - CORNER_SIZE) / zoom) / step)
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => {
      const value = (first + index) * step
      return [formatShort(value), (value - middle) * zoom]
    })
  }
  context.font = context.font.replace(/\d+px/, '10px')
  context.fillStyle = getThemeColour('view-text')
  context.strokeStyle = getThemeColour('view-background')
  context.lineWidth = 3
  context.lineJoin = 'round'
  context.globalAlpha = 0.8
  const write = (text: string, x: number, y: number): void => {
    context.strokeText(text, x, y)
    context.fillText(text, x, y)
  }
  context.textAlign = 'center'
  for (const [text, offset] of marks(centre[axes[0]], width, 56))
    write(text, width / 2 + offset, height - RULER_WIDTH / 2)
  context.textAlign = 'right'
  for (const [text, offset] of marks(centre[axes[1]], height, 56)) write(text, width - 4, height / 2 - offset)
}

/** The rulers have a canvas of their own, since they stay as they are through a drag. */
export function attachRulers(id: ViewId, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  redrawOnChange(
    (session) => [getView(session, id), useWorkspace.getState().grid, useApp.getState()],
    (session) => {
      const view = getView(session, id)
      if (view.camera.kind === '2d')
        drawRulers(resetCanvas(canvas, view), view, view.camera, useWorkspace.getState().grid)
    },
    signal,
  )
}
