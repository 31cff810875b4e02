import { getTargetFaces, selectFaces } from '#shared/document/selection.ts'
import type { MapSession, Operation } from '#shared/session/map-session.ts'
import { withTextureSizes } from '../assets/sizes.ts'
import { dispatchEdit, setSelection } from '../editor/dispatch.ts'
import { runAction } from '../editor/repeatable-actions.ts'
import { getDrawnDrafts, getToolStore, type ToolId, type ToolState } from '../editor/tool-state.ts'
import { editQueue } from '../platform/edit-queue.ts'
import { pickFaceSample } from './face-sample.ts'
import { getToolContext } from './tool-context.ts'
import type { Tool, ToolResult } from './tool.ts'
import { TOOLS } from './tools.ts'

const STALE_EDIT = { error: 'The map changed before this edit could be made. Try again.' }

export const getActiveTool = (session: MapSession): Tool => TOOLS[getToolStore(session).getState().tool]

/** An edit that fails is reported, and ends it there: the draft stays, to be corrected. */
export function applyToolResult(session: MapSession, result: ToolResult): void {
  if (!result) return
  const { select, openGroup, edit, action, sampleFace, draft, set } = result
  function applyRest(): void {
    if (action) runAction(session, action)
    if (sampleFace) pickFaceSample(session, sampleFace)
    const change = { ...set, ...(draft !== undefined && { draft }) }
    if (set?.tool) activateTool(session, set.tool, change)
    else if (Object.keys(change).length > 0) getToolStore(session).setState(change)
  }
  if (select) setSelection(session, select)
  if (openGroup !== undefined) session.setScope({ openGroup })
  if (!edit) return applyRest()
  // The tool computed `edit` from this document, which a queued edit may replace first.
  const { doc } = session.getState()
  const operation: Operation =
    typeof edit === 'function' ? withTextureSizes(session, (_, getSize) => edit(getSize)) : () => edit
  void dispatchEdit(session, (state) => (state.doc === doc ? operation(state) : STALE_EDIT), applyRest)
}

export const confirmDraft = (session: MapSession): void =>
  applyToolResult(session, getActiveTool(session).confirm?.(getToolContext(session)) ?? null)

/**
 * A drawn shape or hull looks like a brush, so a save or a tool change creates it. One that cannot be created stays a
 * draft, as does a clip, which removes geometry and so is only ever confirmed explicitly.
 */
export function commitDraft(session: MapSession): void {
  const kind = getToolStore(session).getState().draft?.kind
  if (kind === 'shape' || kind === 'hull') confirmDraft(session)
}

/**
 * Activates `tool` with the draft that it was left with, and then applies `change`. The previous tool's draft is
 * committed, or else kept.
 */
export function activateTool(session: MapSession, tool: ToolId, change: Partial<ToolState> = {}): void {
  const store = getToolStore(session)
  if (tool === store.getState().tool) return store.setState(change)
  commitDraft(session)
  editQueue.runWhenIdle(() => {
    const drafts = getDrawnDrafts(session)
    const draft = drafts.find(({ kind }) => kind === tool) ?? null
    store.setState({ tool, draft, inactiveDrafts: drafts.filter((other) => other !== draft), ...change })
    // As in Hammer, the face tool turns selected brushes into their faces.
    const { doc, selection } = session.getState()
    if (tool === 'face' && selection.objects.size) setSelection(session, selectFaces(getTargetFaces(doc, selection)))
  })
}
