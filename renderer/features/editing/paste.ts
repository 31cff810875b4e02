import { waitFor } from '#shared/base/run-task.ts'
import { defineTask, scaleProgress, type Task } from '#shared/base/task.ts'
import type { EditError, EditResult } from '#shared/document/transaction.ts'
import { copyAsText, pasteText } from '#shared/edit/copy/clipboard.ts'
import { computePasteBounds, pasteWithOffset } from '#shared/edit/copy/copies.ts'
import { addWarning } from '#shared/edit/face-warnings.ts'
import { describeLoss } from '#shared/features/convert/losses.ts'
import { convertPastedText, prependFormatComments } from '#shared/features/convert/pasted-text.ts'
import { getFormatTitle, getMapFormat } from '#shared/formats/map/map-format.ts'
import { CANCELLED_EDIT, type MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import type { Point, ViewId } from '../../editor/view.ts'
import { showNotice } from '../../platform/notices.ts'
import { getOffsetToPointer } from '../../tools/placement.ts'
import { getToolContext } from '../../tools/tool-context.ts'

const MAX_LISTED_NAMES = 3

/** The selection as text that can be pasted into a map of any format. */
export const serializeSelection = defineTask(function* (
  { doc, selection }: MapState,
  withLayers: boolean,
): Task<string> {
  return prependFormatComments(yield* copyAsText.asTask(doc, selection, withLayers), getMapFormat(doc))
})

/** Takes `text` in the target map's format. Returns the edit, or `null` if a dialog makes it later. */
export type PasteHandler = (text: string) => Task<EditResult> | null

/** Waits for `source`, converts it and pastes it, all in one queue entry. Reports what the conversion lost. */
export const pasteConverted = (
  session: MapSession,
  source: string | Promise<string | EditError>,
  paste: PasteHandler,
): Promise<EditResult> =>
  dispatchEdit(session, function* ({ doc }) {
    const format = getMapFormat(doc)
    const sourceText = typeof source === 'string' ? source : yield* waitFor(source)
    if (typeof sourceText !== 'string') return sourceText
    const { text, losses } = yield* scaleProgress(convertPastedText.asTask(sourceText, format), 0, 0.2)
    const lossList = losses.map((loss) => describeLoss(loss, MAX_LISTED_NAMES)).join(' ')
    const warning = lossList && `Converted to ${getFormatTitle(format)}. ${lossList}`
    const task = paste(text)
    if (!task) {
      if (warning) showNotice('warning', warning)
      return CANCELLED_EDIT
    }
    const result = yield* scaleProgress(task, 0.2, 1)
    return warning ? addWarning(result, warning) : result
  })

/** Pastes `.map` text at `position` in the view, or else at its centre. */
export function* pasteAtPointer(session: MapSession, text: string, viewId: ViewId, position?: Point): Task<EditResult> {
  const context = getToolContext(session, viewId)
  const { doc, view, textureLock } = context
  const box = yield* scaleProgress(computePasteBounds.asTask(doc, text), 0, 0.4)
  const offset = box && getOffsetToPointer(context, position ?? { x: view.width / 2, y: view.height / 2 }, box)
  const task = offset ? pasteWithOffset.asTask(doc, text, offset, textureLock) : pasteText.asTask(doc, text)
  return yield* scaleProgress(task, 0.4, 1)
}
