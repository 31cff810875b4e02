import { History, Redo2, Repeat2, Trash2, Undo2 } from 'lucide-react'
import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { findCompleteGroups } from '#shared/document/group-members.ts'
import { getGroupTree } from '#shared/document/group-tree.ts'
import type { EditError, EditResult } from '#shared/document/transaction.ts'
import { removeVertices } from '#shared/edit/brushes/vertices.ts'
import { pasteText } from '#shared/edit/copy/clipboard.ts'
import { deleteObjects } from '#shared/edit/delete.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { createCondition, defineCommands, hasObjects, type Command } from '../../commands/command.ts'
import { createDockCommand } from '../../commands/workspace-commands.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { isDrawnDraft, undoDraft } from '../../editor/draft.ts'
import { repeatLastAction } from '../../editor/repeatable-actions.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import type { Point, ViewId } from '../../editor/view.ts'
import { getCursorOrCentre } from '../../editor/views.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { getErrorMessage, showNotice } from '../../platform/notices.ts'
import { cancelGesture, getGestureView } from '../../tools/current-gesture.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { getHandleCorners, getPickedHandles } from '../../tools/vertex-tool.ts'
import { SeriesDialog } from '../modelling/series-dialog.tsx'
import { pasteAtPointer, pasteConverted, serializeSelection, type PasteHandler } from './paste.ts'

/** The browser may deny access to the clipboard. */
const toEditError = (error: unknown): EditError => ({ error: getErrorMessage(error) })

function* writeClipboard(state: MapState): AsyncTask<void> {
  const { doc, selection } = state
  yield* waitFor(navigator.clipboard.writeText(yield* serializeSelection.asTask(state, true)))
  const { links } = getGroupTree(doc)
  if (links.size && !findCompleteGroups(doc, selection.objects).isDisjointFrom(links))
    showNotice('warning', 'A linked group is pasted as a plain one, without its link.')
}

function* cutSelection(state: MapState): AsyncTask<EditResult> {
  try {
    yield* writeClipboard(state)
  } catch (error) {
    return toEditError(error)
  }
  return deleteObjects(state.doc, state.selection, 'Cut')
}

/** `paste` gets the position that the cursor had before the clipboard was read. */
const createPasteCommand = (
  title: string,
  paste: (session: MapSession, text: string, view: ViewId, position: Point) => ReturnType<PasteHandler>,
): Command => ({
  title,
  enabled: hasMap,
  run(session, eventText) {
    const [view, position] = [useWorkspace.getState().activeView, getCursorOrCentre(session)]
    return pasteConverted(session, eventText ?? navigator.clipboard.readText().catch(toEditError), (text) =>
      paste(session, text, view, position),
    )
  },
})

const hasDrawnDraft = (session: MapSession): boolean => isDrawnDraft(getToolStore(session).getState().draft)

/** Deletes the draft if there is one. The vertex tool deletes only the picked handles. */
function deleteSelected(session: MapSession): void {
  if (hasDrawnDraft(session)) return getToolStore(session).setState({ draft: null })
  void dispatchEdit(session, ({ doc, selection }) => {
    if (getToolStore(session).getState().tool !== 'vertex') return deleteObjects(doc, selection)
    const corners = getHandleCorners(getPickedHandles(getToolContext(session)))
    return corners.length
      ? removeVertices(doc, selection, corners)
      : { error: 'Pick the handles to remove. To delete brushes, use the select tool.' }
  })
}

export const EDIT_COMMANDS = defineCommands({
  'edit.undo': {
    title: 'Undo',
    icon: Undo2,
    subject: (session) => (hasDrawnDraft(session) ? 'Draft' : session.getState().history.undo?.label),
    enabled: (session) => hasDrawnDraft(session) || session.getState().history.undo !== null,
    // A gesture or a draft is more recent than any history entry.
    async run(session) {
      const { draft } = getToolStore(session).getState()
      if (getGestureView(session)) cancelGesture(session)
      else if (isDrawnDraft(draft)) getToolStore(session).setState({ draft: undoDraft(draft) })
      else await session.navigateHistory('undo')
    },
  },
  'edit.redo': {
    title: 'Redo',
    icon: Redo2,
    subject: (session) => session.getState().history.redo?.label,
    enabled: (session) => session.getState().history.redo !== null,
    run: (session) => session.navigateHistory('redo'),
  },
  'dock.history': createDockCommand('Undo History', History, 'history'),
  'edit.repeat': {
    title: 'Repeat Last Action',
    icon: Repeat2,
    enabled: hasObjects,
    run: repeatLastAction,
  },
  'edit.cut': { title: 'Cut', enabled: hasObjects, run: (session) => dispatchEdit(session, cutSelection) },
  'edit.copy': { title: 'Copy', enabled: hasObjects, run: (session) => session.query(writeClipboard) },
  'edit.paste': createPasteCommand('Paste', (session, text) => pasteText.asTask(session.getState().doc, text)),
  'edit.pasteAtCursor': createPasteCommand('Paste under the Cursor', pasteAtPointer),
  'edit.pasteSpecial': createPasteCommand('Paste Special…', (_, text) => {
    showDialog(SeriesDialog, { text })
    return null
  }),
  'edit.delete': {
    title: 'Delete',
    icon: Trash2,
    enabled: createCondition(
      'Select brushes or entities first. A face cannot go by itself.',
      (session) => hasObjects(session) || hasDrawnDraft(session),
    ),
    run: deleteSelected,
  },
})
