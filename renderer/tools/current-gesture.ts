import { toDisposable, watchStores } from '#shared/base/store.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { isActive } from '../editor/sessions.ts'
import { getPreviewStore, showToolPreview } from '../editor/tool-preview.ts'
import { getToolStore } from '../editor/tool-state.ts'
import type { Pointer, ViewId } from '../editor/view.ts'
import { getViewStore } from '../editor/views.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import { applyToolResult, getActiveTool } from './active-tool.ts'
import { advanceGesture, createGesture, finishGesture, type Gesture } from './gesture.ts'
import { getToolContext } from './tool-context.ts'

interface GestureRef {
  /** The gesture in progress, its view, and the last position of the pointer. */
  current: { readonly view: ViewId; readonly gesture: Gesture; readonly pointer: Pointer } | null
}

const getGestureRef = defineSessionValue((): GestureRef => ({ current: null }))

export const getGestureView = (session: MapSession): ViewId | undefined => getGestureRef(session).current?.view

/** Shows what the tool's draft would do. */
function showDraftPreview(session: MapSession): void {
  const { draft } = getToolStore(session).getState()
  const preview = (draft && getActiveTool(session).draftPreview?.(getToolContext(session))) ?? null
  if (preview || getPreviewStore(session).getState().preview) showToolPreview(session, preview)
}

export function beginGesture(session: MapSession, view: ViewId, pointer: Pointer): void {
  getGestureRef(session).current = { view, pointer, gesture: createGesture(getActiveTool(session), pointer) }
}

/** Without a `change`, it follows a camera that has moved. */
export function continueGesture(session: MapSession, change: Partial<Pointer> = {}): void {
  const ref = getGestureRef(session)
  if (!ref.current) return
  const { view } = ref.current
  const pointer = { ...ref.current.pointer, ...change }
  const gesture = advanceGesture(ref.current.gesture, getToolContext(session, view), pointer)
  ref.current = { view, gesture, pointer }
  if (gesture.kind === 'dragging' && gesture.drag.preview !== getPreviewStore(session).getState().preview) {
    showToolPreview(session, gesture.drag.preview, view)
  }
}

export function endGesture(session: MapSession): void {
  const { current } = getGestureRef(session)
  if (!current) return
  cancelGesture(session)
  applyToolResult(session, finishGesture(current.gesture, getToolContext(session, current.view)))
}

export function cancelGesture(session: MapSession): void {
  getGestureRef(session).current = null
  showDraftPreview(session)
}

/** A gesture depends on the map, selection and tool that it began with, and a preview also on the options. */
export function subscribeToGestures(session: MapSession): Disposable {
  const stack = new DisposableStack()
  const ref = getGestureRef(session)
  function readGestureInputs(): unknown {
    const { doc, selection } = session.getState()
    const { tool } = getToolStore(session).getState()
    return [doc, selection, tool, useApp.getState().settings.textureScale, isActive(session)]
  }
  function readPreviewOptions(): unknown {
    const { draft, shapes, shapeKind, clipSide, texture } = getToolStore(session).getState()
    const { grid, snap } = useWorkspace.getState()
    return isActive(session) && [draft, shapes, shapeKind, clipSide, texture, grid, snap]
  }
  stack.use(watchStores(readGestureInputs, () => cancelGesture(session)))
  stack.use(watchStores(readPreviewOptions, () => (ref.current ? continueGesture : showDraftPreview)(session)))
  getViewStore(session).subscribe((views, previous) => {
    if (ref.current && views[ref.current.view] !== previous[ref.current.view]) continueGesture(session)
  })
  function handleBlur(): void {
    if (ref.current) cancelGesture(session)
  }
  addEventListener('blur', handleBlur)
  stack.use(toDisposable(() => removeEventListener('blur', handleBlur)))
  return stack
}
