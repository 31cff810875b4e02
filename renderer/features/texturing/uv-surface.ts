import { useLayoutEffect, useRef, type RefObject } from 'react'
import { showContextMenu } from '../../editor/context-menu.ts'
import { useSession } from '../../editor/sessions.ts'
import { getPreviewStore } from '../../editor/tool-preview.ts'
import type { Pointer } from '../../editor/view.ts'
import { useApp } from '../../platform/app-state.ts'
import { observeDeviceSize, resetCanvas, throttleToFrame, toCssSize, type CanvasSize } from '../../ui/canvas.ts'
import { getModifiers } from '../../viewport/pane-input.ts'
import { getZoomNotches } from '../../viewport/wheel.ts'
import { anchorUvCamera, frameUvBounds, toTexel, type UvCamera } from './uv-camera.ts'
import type { UvBounds } from './uv-layout.ts'

/** What the left button does from its press on. */
export interface UvGesture {
  readonly click?: () => void
  readonly move: (pointer: Pointer) => void
  /** Called after a drag; with `false` if Esc ended it. */
  readonly end: (isCommitted: boolean) => void
}

/** What the surface shows: faces or hotspots. */
export interface UvContent {
  draw(context: CanvasRenderingContext2D, camera: UvCamera): void
  cursor(camera: UvCamera, pointer: Pointer): string
  press(camera: UvCamera, pointer: Pointer): UvGesture
}

/** A canvas on texel space, with panning and zooming. */
class UvSurface {
  readonly redraw: () => void
  readonly #canvas: HTMLCanvasElement
  #content: UvContent | null = null
  #camera: UvCamera
  /** What to keep in view, until the user moves the camera. */
  #framed: UvBounds | null = null
  #cancel: (() => void) | null = null

  constructor(canvas: HTMLCanvasElement, signal: AbortSignal) {
    this.#canvas = canvas
    this.#camera = { centre: [0, 0], zoom: 1, width: canvas.clientWidth, height: canvas.clientHeight }
    this.redraw = throttleToFrame(() => this.#content?.draw(resetCanvas(canvas, this.#camera), this.#camera), signal)
    observeDeviceSize(canvas, (size) => this.#resizeCamera(toCssSize(size)), signal)
    signal.addEventListener('abort', () => this.#cancel?.())
    canvas.addEventListener('mousedown', (event) => this.#press(event), { signal })
    canvas.addEventListener('wheel', (event) => this.#zoom(event), { signal, passive: false })
    canvas.addEventListener(
      'mousemove',
      (event) => {
        if (!this.#cancel) canvas.style.cursor = this.#content?.cursor(this.#camera, this.#getPointer(event)) ?? ''
      },
      { signal },
    )
  }

  /** Given `bounds`, it frames them. A drag on the old content is cancelled. */
  show(content: UvContent, bounds?: UvBounds): void {
    this.#cancel?.()
    this.#content = content
    if (bounds) this.#framed = bounds
    this.#resizeCamera(this.#camera)
  }

  #resizeCamera({ width, height }: CanvasSize): void {
    this.#camera = this.#framed ? frameUvBounds({ width, height }, this.#framed) : { ...this.#camera, width, height }
    this.redraw()
  }

  #getPointer(event: MouseEvent): Pointer {
    const { left, top } = this.#canvas.getBoundingClientRect()
    return { x: event.clientX - left, y: event.clientY - top, ...getModifiers(event) }
  }

  #setCamera(camera: UvCamera): void {
    this.#camera = camera
    this.#framed = null
    this.redraw()
  }

  #zoom(event: WheelEvent): void {
    event.preventDefault()
    const at = this.#getPointer(event)
    if (!this.#cancel)
      this.#setCamera(anchorUvCamera(this.#camera, toTexel(this.#camera, at), at, 1.25 ** getZoomNotches(event)))
  }

  #press(event: MouseEvent): void {
    if (this.#cancel) return
    // A field that is being typed in commits first.
    this.#canvas.focus()
    const pressed = this.#getPointer(event)
    const anchor = toTexel(this.#camera, pressed)
    const gesture: UvGesture | undefined =
      event.button === 0
        ? this.#content?.press(this.#camera, pressed)
        : {
            click: () => event.button === 2 && showContextMenu({ source: 'uv', owner: this.#canvas, at: pressed }),
            move: (pointer) => this.#setCamera(anchorUvCamera(this.#camera, anchor, pointer)),
            end() {},
          }
    if (!gesture) return
    const abort = new AbortController()
    const options = { signal: abort.signal, capture: true }
    let isDrag = false
    const stop = (isCommitted: boolean): void => {
      abort.abort()
      this.#cancel = null
      if (isDrag) gesture.end(isCommitted)
      else if (isCommitted) gesture.click?.()
      this.redraw()
    }
    const move = (moved: MouseEvent): void => {
      const pointer = this.#getPointer(moved)
      isDrag ||= Math.hypot(pointer.x - pressed.x, pointer.y - pressed.y) >= 3
      if (isDrag) gesture.move(pointer)
      this.redraw()
    }
    const onKey = (key: KeyboardEvent): void => {
      if (key.key !== 'Escape') return
      key.preventDefault()
      stop(false)
    }
    this.#cancel = () => stop(false)
    addEventListener('mousemove', move, options)
    addEventListener('mouseup', () => stop(true), options)
    addEventListener('keydown', onKey, options)
  }
}

/** Gives the ref for a canvas that shows `content`, and frames `bounds` each time that they change. */
export function useUvSurface(content: UvContent, bounds: UvBounds): RefObject<HTMLCanvasElement | null> {
  const session = useSession()
  const canvas = useRef<HTMLCanvasElement>(null)
  const surface = useRef<UvSurface>(null)
  const framed = useRef<UvBounds>(null)
  useLayoutEffect(() => {
    const abort = new AbortController()
    const { redraw } = (surface.current = new UvSurface(canvas.current!, abort.signal))
    const unsubscribeFromPreview = getPreviewStore(session).subscribe(
      (state, previous) => (state.preview?.projections ?? previous.preview?.projections) && redraw(),
    )
    abort.signal.addEventListener('abort', unsubscribeFromPreview)
    abort.signal.addEventListener('abort', useApp.subscribe(redraw))
    return () => abort.abort()
  }, [session])
  useLayoutEffect(() => {
    surface.current!.show(content, framed.current === bounds ? undefined : bounds)
    framed.current = bounds
  }, [session, content, bounds])
  return canvas
}
