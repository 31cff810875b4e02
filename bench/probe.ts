/** One animation frame in which the scene was drawn, by `performance.now()`. */
export interface FrameTiming {
  readonly start: number
  /** When its script ended, and when its pixels had been read back. */
  readonly scriptEnd: number
  readonly end: number
}

export interface Probe {
  /** Resolves after the next animation frame that draws, or that presents what was drawn since this call. */
  nextFrame(): Promise<FrameTiming>
  /** Sends a key to the focused element, and lets the page's own reactions run. */
  press(key: string, ctrlKey?: boolean): Promise<void>
  /** Runs a command as the system's menu does, and resolves to the milliseconds that it kept the page busy. */
  command(id: string): Promise<number>
  /** How many frames have drawn so far. */
  frames(): number
  /** The milliseconds that animation frames have spent in script so far. */
  frameScript(): number
  renderer(): string
}

declare global {
  const probe: Probe
}

/** Runs in the page, before the editor. It watches from outside, so that the editor carries no code for benchmarks. */
export function installProbe(): void {
  const gl = WebGL2RenderingContext.prototype
  const contexts = new Set<WebGL2RenderingContext>()
  let drawn = false
  let frameScript = 0
  let frames = 0
  let hostEvents: EventSource | undefined
  window.EventSource = new Proxy(EventSource, {
    construct: (Source, args) => (hostEvents = Reflect.construct(Source, args) as EventSource),
  })
  let waiting: ((frame: FrameTiming) => void) | undefined
  // Each view that is drawn is cleared first.
  gl.clear = new Proxy(Reflect.get(gl, 'clear'), {
    apply(clear, context: WebGL2RenderingContext, args) {
      contexts.add(context)
      drawn = true
      Reflect.apply(clear, context, args)
    },
  })
  const request = requestAnimationFrame.bind(window)
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now()
      callback(time)
      const scriptEnd = performance.now()
      frameScript += scriptEnd - start
      if (!drawn) return
      drawn = false
      frames++
      if (!waiting) return
      for (const context of contexts) context.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
      waiting({ start, scriptEnd, end: performance.now() })
      waiting = undefined
    })
  const installed: Probe = {
    nextFrame: () =>
      new Promise((resolve, reject) => {
        drawn = false
        waiting = resolve
        setTimeout(() => reject(new Error('Nothing was drawn for 20 s.')), 20_000)
      }),
    async press(key, ctrlKey = false) {
      document.activeElement!.dispatchEvent(
        new KeyboardEvent('keydown', { key, ctrlKey, bubbles: true, cancelable: true }),
      )
      await Promise.resolve()
    },
    async command(command) {
      const start = performance.now()
      hostEvents!.dispatchEvent(new MessageEvent('message', { data: JSON.stringify({ kind: 'command', command }) }))
      await Promise.resolve()
      return performance.now() - start
    },
    frames: () => frames,
    frameScript: () => frameScript,
    renderer() {
      const [context] = contexts
      return String(context!.getParameter(context!.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL))
    },
  }
  Object.assign(window, { probe: installed })
}
