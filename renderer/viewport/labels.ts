import type { Point, View } from '../editor/view.ts'
import { snapToDevicePixels } from '../ui/canvas.ts'
import { getThemeColour, type ViewToken } from '../ui/theme.ts'

const HEIGHT = 15
const PADDING = 4
const GAP = 3

interface Rectangle extends Point {
  readonly width: number
  readonly height: number
}

const doRectanglesOverlap = (a: Rectangle, b: Rectangle): boolean =>
  a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP

/** The four edges of `view`, with the rulers of a 2D view, and the corners that hold its title and its button. */
export function getReservedRectangles({ camera, width, height }: View): Rectangle[] {
  const [rightRulerWidth, bottomRulerHeight] = camera.kind === '2d' ? [34, 14] : [0, 0]
  return [
    { x: 0, y: 0, width, height: 0 },
    { x: 0, y: 0, width: 0, height },
    { x: width - rightRulerWidth, y: 0, width: rightRulerWidth, height },
    { x: 0, y: height - bottomRulerHeight, width, height: bottomRulerHeight },
    { x: 0, y: 0, width: 76, height: 26 },
    { x: width - 26, y: 0, width: 26, height: 26 },
  ]
}

/** Draws labels on a view, and omits each that would overlap an earlier one. */
export class LabelLayout {
  readonly #context: CanvasRenderingContext2D
  readonly #occupied: Rectangle[] = []

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context
  }

  /**
   * `at` is the label's centre or, by `side`, the centre of its left (1) or right (-1) edge. The label must not overlap
   * `reserved` either. Returns whether it was drawn.
   */
  write(text: string, at: Point, colour: ViewToken, side = 0, reserved: readonly Rectangle[] = []): boolean {
    const context = this.#context
    const width = Math.ceil(context.measureText(text).width) + PADDING * 2
    const x = snapToDevicePixels(at.x + ((side - 1) * width) / 2)
    const y = snapToDevicePixels(at.y - HEIGHT / 2)
    const rectangle = { x, y, width, height: HEIGHT }
    if ([...this.#occupied, ...reserved].some((other) => doRectanglesOverlap(rectangle, other))) return false
    this.#occupied.push(rectangle)
    context.fillStyle = getThemeColour('view-label')
    context.beginPath()
    context.roundRect(x, y, snapToDevicePixels(width), snapToDevicePixels(HEIGHT), 3)
    context.fill()
    context.fillStyle = getThemeColour(colour)
    context.fillText(text, x + PADDING, y + HEIGHT / 2 + 0.5)
    return true
  }
}
