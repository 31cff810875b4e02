export interface CanvasSize {
  readonly width: number
  readonly height: number
}

/**
 * Converts a CSS coordinate to the device pixel boundary that Chromium snaps it to. Layout is in 64ths of a device pixel,
 * and a smaller bias keeps floating-point error from rounding a half down.
 */
export const toDevicePixels = (css: number): number => Math.round(css * devicePixelRatio + 1 / 256)

/** Rounds a CSS coordinate or length to whole device pixels. */
export const snapToDevicePixels = (css: number): number => toDevicePixels(css) / devicePixelRatio

/** The width of a thin line in device pixels. */
export const getLineWidth = (): number => (devicePixelRatio < 2 ? 1 : 2)

/** Calls `onResize` with the element's size in device pixels, whenever that or its CSS size changes. */
export function observeDeviceSize(element: Element, onResize: (size: CanvasSize) => void, signal: AbortSignal): void {
  // Device emulation changes `devicePixelRatio` but not `devicePixelContentBoxSize`.
  const getLength = (device: number, css: number): number =>
    Math.abs(device - css * devicePixelRatio) <= 1 ? device : toDevicePixels(css)
  for (const box of ['content-box', 'device-pixel-content-box'] as const) {
    const observer = new ResizeObserver(([entry]) => {
      const { inlineSize, blockSize } = entry!.devicePixelContentBoxSize[0]!
      const { width, height } = entry!.contentRect
      onResize({ width: getLength(inlineSize, width), height: getLength(blockSize, height) })
    })
    observer.observe(element, { box })
    signal.addEventListener('abort', () => observer.disconnect())
  }
}

export const toCssSize = ({ width, height }: CanvasSize): CanvasSize => ({
  width: width / devicePixelRatio,
  height: height / devicePixelRatio,
})

/** Clears the canvas, and sets it up for drawing in CSS pixels. `size` is `toCssSize` of its observed device size. */
export function resetCanvas(canvas: HTMLCanvasElement, size: CanvasSize): CanvasRenderingContext2D {
  const [width, height] = [toDevicePixels(size.width), toDevicePixels(size.height)]
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  const context = canvas.getContext('2d')!
  context.reset()
  context.scale(devicePixelRatio, devicePixelRatio)
  context.font = '11px "Inter Variable", sans-serif'
  // Turns off the ligatures, which would draw the x of a name such as 256x64 as a multiplication sign.
  context.textRendering = 'optimizeSpeed'
  context.textBaseline = 'middle'
  return context
}

/** Gives the function that asks for `draw` to run in the next frame, once however often it is asked. */
export function throttleToFrame(draw: () => void, signal: AbortSignal): () => void {
  let frame = 0
  return () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0
      if (!signal.aborted) draw()
    })
  }
}
