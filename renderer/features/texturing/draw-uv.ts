import type { TextureSize } from '#shared/base/texture-image.ts'
import type { Hotspot } from '#shared/texturing/hotspots.ts'
import type { Texel } from '#shared/texturing/texel-transform.ts'
import { getLineWidth, snapToDevicePixels } from '../../ui/canvas.ts'
import { getThemeColour, type ViewToken } from '../../ui/theme.ts'
import { toScreen, toTexel, type UvCamera } from './uv-camera.ts'

const MIN_TILE_PIXELS = 12
const COVERED_COLOUR = 'rgb(0 0 0 / 0.5)'
export const MAX_EDGED_OUTLINES = 100

type UvOutlines = readonly (readonly Texel[])[]

function traceOutlines(context: CanvasRenderingContext2D, camera: UvCamera, outlines: UvOutlines): void {
  context.beginPath()
  for (const outline of outlines) {
    // Closing a path takes time with the size of all of it.
    const start = toScreen(camera, outline.at(-1)!)
    context.moveTo(start.x, start.y)
    for (const texel of outline) {
      const { x, y } = toScreen(camera, texel)
      context.lineTo(x, y)
    }
  }
}

/**
 * Fills the editor with the repeated image, and marks where its tiles meet. The image is dimmed outside `outlines`, and
 * more so where an outline is not among its `visibleParts`.
 */
export function drawTiles(
  context: CanvasRenderingContext2D,
  camera: UvCamera,
  image: ImageBitmap | null,
  size: TextureSize | undefined,
  outlines: UvOutlines,
  visibleParts: readonly UvOutlines[] = outlines.map((outline) => [outline]),
): void {
  const { zoom, width, height } = camera
  const origin = toScreen(camera, [0, 0])
  context.fillStyle = getThemeColour('view-background')
  context.fillRect(0, 0, width, height)
  let visibleStyle: CanvasPattern | string = getThemeColour('view-grid')
  if (image && size) {
    const pattern = context.createPattern(image, 'repeat')!
    const [across, down] = [size.width * zoom, size.height * zoom]
    pattern.setTransform({ a: across / image.width, d: down / image.height, e: origin.x % across, f: origin.y % down })
    context.imageSmoothingEnabled = zoom < 2
    context.fillStyle = visibleStyle = pattern
    context.globalAlpha = 0.45
    context.fillRect(0, 0, width, height)
    context.globalAlpha = 1
  }
  if (outlines.length <= MAX_EDGED_OUTLINES) {
    context.fillStyle = COVERED_COLOUR
    traceOutlines(context, camera, outlines)
    context.fill()
    context.fillStyle = visibleStyle
    for (const parts of visibleParts) {
      traceOutlines(context, camera, parts)
      context.fill()
    }
  }
  if (!size || Math.min(size.width, size.height) * zoom < MIN_TILE_PIXELS) return
  const first = toTexel(camera, { x: 0, y: 0 })
  const corner = toScreen(camera, [
    Math.floor(first[0] / size.width) * size.width,
    Math.floor(first[1] / size.height) * size.height,
  ])
  context.fillStyle = getThemeColour(image ? 'view-label' : 'view-grid')
  const lineWidth = getLineWidth() / devicePixelRatio
  for (let x = corner.x; x < width; x += size.width * zoom)
    context.fillRect(snapToDevicePixels(x), 0, lineWidth, height)
  for (let y = corner.y; y < height; y += size.height * zoom)
    context.fillRect(0, snapToDevicePixels(y), width, lineWidth)
}

/** Few outlines get a dark edge. For hundreds, that would hide the image and take the frame. */
export function drawOutlines(
  context: CanvasRenderingContext2D,
  camera: UvCamera,
  outlines: UvOutlines,
  colour: ViewToken,
): void {
  const hasManyOutlines = outlines.length > MAX_EDGED_OUTLINES
  traceOutlines(context, camera, outlines)
  context.lineJoin = context.lineCap = 'round'
  context.strokeStyle = getThemeColour('view-label')
  context.lineWidth = 3.5
  if (!hasManyOutlines) context.stroke()
  context.strokeStyle = getThemeColour(colour)
  context.lineWidth = hasManyOutlines ? 1 / devicePixelRatio : 1.5
  context.stroke()
}

export const getHotspotOutline = ({ x, y, width, height }: Omit<Hotspot, 'mayTurn' | 'tiles'>): Texel[] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
]
