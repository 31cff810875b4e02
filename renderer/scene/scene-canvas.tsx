import type { MapSession } from '#shared/session/map-session.ts'
import type { WebGLRenderer } from 'three'
import { watchStores } from '#shared/base/store.ts'
import { getActiveSession } from '../editor/sessions.ts'
import { selectFirstProvokingVertex } from './provoking-vertex.ts'
import { Canvas, useFrame, useThree } from '@react-three/fiber'
import { useEffect, useRef, type ReactNode, type RefObject } from 'react'
import { observeDeviceSize, type CanvasSize } from '../ui/canvas.ts'
import { ViewportRenderer } from './viewport-renderer.ts'

/** Without a GPU, smoothing would take most of each frame. */
function hasGpu(): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('webgl2')
  const info = context?.getExtension('WEBGL_debug_renderer_info')
  const name = info ? String(context!.getParameter(info.UNMASKED_RENDERER_WEBGL)) : ''
  context?.getExtension('WEBGL_lose_context')?.loseContext()
  return !/swiftshader|llvmpipe|software|basic render/i.test(name)
}

const isAntialiased = hasGpu()

/** Gives each session a renderer when it is first shown, and keeps the active session's in `activeRenderer`. */
function startRenderers(
  gl: WebGLRenderer,
  requestFrame: () => void,
  activeRenderer: RefObject<ViewportRenderer | null>,
): () => void {
  const renderers = new Map<MapSession, ViewportRenderer>()
  let activation: Disposable | undefined

  function disposeRenderer(session: MapSession): void {
    renderers.get(session)?.[Symbol.dispose]()
    renderers.delete(session)
  }

  function createRenderer(session: MapSession): ViewportRenderer {
    session.disposables.defer(() => disposeRenderer(session))
    return new ViewportRenderer(session, gl, requestFrame, isAntialiased ? 8 : 1)
  }

  function initializeContext(): void {
    selectFirstProvokingVertex(gl.getContext())
    activeRenderer.current?.invalidate()
  }

  gl.autoClear = false
  gl.sortObjects = false
  initializeContext()
  const controller = new AbortController()
  const handleContextLoss = (): void => renderers.forEach((renderer) => renderer.releaseGpuResources())
  gl.domElement.addEventListener('webglcontextlost', handleContextLoss, controller)
  gl.domElement.addEventListener('webglcontextrestored', initializeContext, controller)
  const watcher = watchStores(getActiveSession, (session) => {
    activation?.[Symbol.dispose]()
    activeRenderer.current = renderers.getOrInsertComputed(session, createRenderer)
    activation = activeRenderer.current.activate()
  })
  return () => {
    controller.abort()
    watcher[Symbol.dispose]()
    activation?.[Symbol.dispose]()
    renderers.keys().forEach(disposeRenderer)
  }
}

function ViewportDriver(): null {
  const gl = useThree((state) => state.gl)
  const invalidate = useThree((state) => state.invalidate)
  const renderer = useRef<ViewportRenderer>(null)
  const deviceSize = useRef<CanvasSize>(null)
  const renderedSize = useRef('')

  useEffect(() => startRenderers(gl, () => invalidate(), renderer), [gl, invalidate])

  useEffect(() => {
    const abort = new AbortController()
    const onResize = (size: CanvasSize): void => {
      deviceSize.current = size
      invalidate()
    }
    observeDeviceSize(gl.domElement, onResize, abort.signal)
    return () => abort.abort()
  }, [gl, invalidate])

  // A priority above 0 takes over the drawing.
  useFrame(({ size }) => {
    if (!deviceSize.current) return
    // Fiber sets the drawing buffer to the CSS size whenever `size` changes, which also clears it.
    const { width, height } = deviceSize.current
    if (gl.domElement.width !== width || gl.domElement.height !== height) gl.setDrawingBufferSize(width, height, 1)
    const sizeKey = JSON.stringify([size, width, height])
    if (sizeKey !== renderedSize.current) renderer.current?.resize()
    renderedSize.current = sizeKey
    renderer.current?.render()
  }, 1)
  return null
}

/**
 * The one canvas behind all views. It keeps its pixels, so a view that did not change is not drawn again. The renderer's
 * pixel ratio is 1, so viewports and scissor rectangles are in device pixels.
 */
export function SceneCanvas(): ReactNode {
  return (
    <Canvas
      className="scene"
      aria-hidden
      frameloop="demand"
      dpr={1}
      resize={{ scroll: false, debounce: 0 }}
      gl={{ antialias: isAntialiased, alpha: false, preserveDrawingBuffer: true, powerPreference: 'high-performance' }}
    >
      <ViewportDriver />
    </Canvas>
  )
}
