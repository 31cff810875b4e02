import type { AsyncTask } from '#shared/base/run-task.ts'
import { runIfShort, toTask, type MaybeTask } from '#shared/base/task.ts'
import { formatCount } from '#shared/base/text-format.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Selection } from '#shared/document/selection.ts'
import type { EditResult, Transaction } from '#shared/document/transaction.ts'
import { summarizeObjectWarnings } from '#shared/queries/object-warnings.ts'
import { filterSelectable, isSelectable } from '#shared/queries/visibility.ts'
import { CANCELLED_EDIT, type MapSession, type Operation } from '#shared/session/map-session.ts'
import { reportCommitError } from '../platform/edit-queue.ts'
import { showNotice } from '../platform/notices.ts'
import { showToolPreview } from './tool-preview.ts'

/** Dispatches `operation` and shows its warning. The caller shows its error. Never rejects. */
export async function tryDispatchEdit(
  session: MapSession,
  operation: Operation,
  onCommit?: (transaction: Transaction) => void,
): Promise<EditResult> {
  let firstNewId = Infinity
  try {
    const result = await session.dispatch((state) => {
      firstNewId = state.doc.nextId
      return operation(state)
    }, onCommit)
    if ('error' in result) return result
    const { visibility } = session.getState()
    const warning = [summarizeObjectWarnings(result.doc, result.objectWarnings), result.warning]
      .filter(Boolean)
      .join(' ')
    if (warning) showNotice('warning', warning)
    else if (!result.isReplay && result.changed.some((id) => id >= firstNewId && !isSelectable(visibility, id))) {
      showNotice('info', 'What you made is hidden or locked, by a filter or by its layer.')
    }
    return result
  } catch (error) {
    reportError(error)
    return CANCELLED_EDIT
  }
}

/** As `tryDispatchEdit`, and shows the error as a notice. */
export function dispatchEdit(...args: Parameters<typeof tryDispatchEdit>): Promise<EditResult> {
  const result = tryDispatchEdit(...args)
  reportCommitError(result)
  return result
}

/** Makes an `Operation` of an edit function whose first parameters are the document and the selection. */
export const bindOperation =
  <Args extends unknown[]>(
    edit: (doc: MapDocument, selection: Selection, ...args: Args) => EditResult | AsyncTask<EditResult>,
    ...args: Args
  ): Operation =>
  ({ doc, selection }) =>
    edit(doc, selection, ...args)

/**
 * Shows the result of `operation` in the views, lighting included, without committing it; `null` ends that. An
 * operation that fails or takes long shows nothing. It must not wait for a promise.
 */
export function previewEdit(session: MapSession, operation: Operation | null): void {
  const result = operation && runIfShort(toTask(operation(session.getState()) as MaybeTask<EditResult>))
  showToolPreview(session, result && !('error' in result) ? { result } : null)
}

/** Selects, and reports the objects that are left out for being hidden or locked, since a move would leave them behind. */
export function setSelection(session: MapSession, requested: Selection): void {
  const { objects, faces } = filterSelectable(session.getState().visibility, requested)
  session.select(requested)
  const omittedCount = requested.objects.size + requested.faces.size - objects.size - faces.size
  if (omittedCount) {
    showNotice(
      'info',
      `${formatCount(omittedCount, 'object is', 'objects are')} hidden or locked, and so not selected.`,
    )
  }
}
