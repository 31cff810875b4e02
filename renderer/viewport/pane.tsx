import { Maximize2, Minimize2 } from 'lucide-react'
import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { getActiveSession, useMap, useSessions, useSessionStore } from '../editor/sessions.ts'
import { getPreviewStore } from '../editor/tool-preview.ts'
import type { ViewId } from '../editor/view.ts'
import { getView, paneElements, updateView } from '../editor/views.ts'
import { toggleMaximised, useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import { getDefaultTextureScale } from '../tools/tool-context.ts'
import { observeDeviceSize, toCssSize, type CanvasSize } from '../ui/canvas.ts'
import { IconButton } from '../ui/icon-button.tsx'
import { CameraMarker } from './camera-marker.tsx'
import { attachOverlay } from './overlay.ts'
import { addPaneListeners } from './pane-input.ts'
import { attachRulers } from './rulers.ts'

const TITLES: Readonly<Record<ViewId, readonly [title: string, axes: string]>> = {
  '3d': ['3D', ''],
  top: ['Top', 'x/y'],
  front: ['Front', 'y/z'],
  side: ['Side', 'x/z'],
}

/** Its colours are those of the face shader. */
function DensityLegend(): ReactNode {
  const isShown = useWorkspace((state) => state.renderMode === 'density')
  const game = useMap((state) => state.doc.game)
  const defaultScale = useApp(({ settings }) => getDefaultTextureScale({ game }, settings))
  if (!isShown) return null
  return (
    <div className="density-legend">
      <span>{defaultScale / 4}</span>
      <span>Scale {defaultScale}</span>
      <span>{defaultScale * 4}</span>
    </div>
  )
}

/** The drag's measurements, in the view where it is made; a draft's, in the view under the pointer. */
function Readout({ id }: { id: ViewId }): ReactNode {
  const isActive = useWorkspace((state) => state.activeView === id)
  const isHere = useSessionStore(getPreviewStore, ({ view }) => (view ? view === id : isActive))
  const text = useSessionStore(getPreviewStore, ({ preview }) => isHere && preview?.readout)
  const isError = useSessionStore(getPreviewStore, ({ preview }) => isHere && preview?.isError)
  if (!text) return null
  return (
    <div className="readout" data-refused={isError} data-testid="readout">
      {text}
    </div>
  )
}

/** Keeps the active session's view as large as `element`, after a resize and before the first frame of a tab. */
function syncViewSize(id: ViewId, element: HTMLElement, signal: AbortSignal): void {
  let size: CanvasSize | undefined
  function applySize(): void {
    const session = getActiveSession()
    const { width, height } = getView(session, id)
    if (size && (size.width !== width || size.height !== height)) updateView(session, id, size)
  }
  function handleResize(deviceSize: CanvasSize): void {
    if (deviceSize.width && deviceSize.height) size = toCssSize(deviceSize)
    applySize()
  }
  observeDeviceSize(element, handleResize, signal)
  signal.addEventListener('abort', useSessions.subscribe(applySize))
}

/** A transparent element over the scene's canvas, which takes the input for one view. */
export function Pane({ id, uvEditor }: { id: ViewId; uvEditor: ReactNode }): ReactNode {
  const surface = useRef<HTMLDivElement>(null)
  const rulers = useRef<HTMLCanvasElement>(null)
  const overlay = useRef<HTMLCanvasElement>(null)
  const isActive = useWorkspace((state) => state.activeView === id)
  const isMaximised = useWorkspace((state) => state.maximisedView === id)
  const showsUv = useWorkspace((state) => state.largeUv && id === 'top' && (state.maximisedView ?? id) === id)
  const [title, axes] = TITLES[id]

  useLayoutEffect(() => {
    const element = surface.current!
    const abort = new AbortController()
    syncViewSize(id, element, abort.signal)
    paneElements.set(id, element)
    addPaneListeners(id, element, abort.signal)
    if (rulers.current) attachRulers(id, rulers.current, abort.signal)
    attachOverlay(id, overlay.current!, abort.signal)
    return () => {
      abort.abort()
      paneElements.delete(id)
    }
  }, [id])

  return (
    <div className="pane" data-active={isActive} data-maximised={isMaximised}>
      <div
        ref={surface}
        className="pane-surface"
        role="application"
        aria-label={`${title} view`}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A view takes keys.
        tabIndex={0}
      >
        {id !== '3d' && <canvas ref={rulers} />}
        <canvas ref={overlay} />
      </div>
      {id !== '3d' && <CameraMarker id={id} />}
      <div className="pane-title" aria-hidden>
        {title} {axes && <span>{axes}</span>}
      </div>
      <IconButton
        className="pane-maximise"
        icon={isMaximised ? Minimize2 : Maximize2}
        title={isMaximised ? 'Show All Views' : `Maximise ${title}`}
        onClick={() => toggleMaximised(id)}
      />
      <Readout id={id} />
      {id === '3d' && <DensityLegend />}
      {showsUv && uvEditor}
    </div>
  )
}
