import { sampleFace } from '#shared/edit/faces/sample.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { Draft } from '../editor/draft.ts'
import { getSelectionBounds } from '../editor/selection-queries.ts'
import { getToolStore } from '../editor/tool-state.ts'

/** Updates the parts of the tool state that refer to the map: picked handles, the sampled face, the pivot and `lastBox`. */
export function syncToolState(session: MapSession): Disposable {
  const store = getToolStore(session)
  /** The handles that were picked when each revision was left. Undo and redo pick them again. */
  const draftsByRevision = new WeakMap<symbol, Draft>()
  return session.subscribe((state, previous) => {
    const { doc, selection, history } = state
    if (doc === previous.doc && selection === previous.selection) return
    const { tool, draft, source, pivot } = store.getState()
    if (tool === 'vertex' && history !== previous.history) {
      if (draft) draftsByRevision.set(previous.history.revision, draft)
      if (draftsByRevision.has(history.revision)) store.setState({ draft: draftsByRevision.get(history.revision) })
    }
    if (source) {
      const [brush, oldBrush] = [doc.brushes.get(source.brush), previous.doc.brushes.get(source.brush)]
      if (brush?.faceCount !== oldBrush?.faceCount) store.setState({ source: null })
      else if (brush !== oldBrush) store.setState({ sample: sampleFace(doc, source) })
    }
    // The pivot stays through edits, so that copies can be rotated about it one after another.
    if (doc === previous.doc && pivot) store.setState({ pivot: null })
    const lastBox = selection.objects.size ? getSelectionBounds(state) : null
    if (lastBox) store.setState({ lastBox })
  })
}
