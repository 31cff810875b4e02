import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { formatCount } from '#shared/base/text-format.ts'
import type { EditError, EditResult } from '#shared/document/transaction.ts'
import { filterUnlockedItems, type BatchEdit } from '#shared/edit/skip-locked.ts'
import { findLockViolations } from '#shared/edit/validate-locks.ts'
import { CANCELLED_EDIT } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { askQuestion } from '../ui/question-dialog.tsx'

/** The number of locked objects that `result` would change. */
export const countLockViolations = ({ doc, visibility }: MapState, result: EditResult): number =>
  findLockViolations(doc, visibility, result).length

/** The edit of those items of `batch` that change no locked object. */
export function* skipLockedItems<Item, Result extends EditResult>(
  { doc, visibility }: MapState,
  batch: BatchEdit<Item, Result>,
): AsyncTask<Result | EditError> {
  const items = yield* filterUnlockedItems(doc, visibility, batch)
  return items.length > 0
    ? batch.createEdit(items)
    : { error: 'Nothing changed: every part of that edit involves a locked object.' }
}

/** The edit of `batch`. If it has several items and would change locked objects, asks whether to skip those. */
export function* createBatchEdit<Item, Result extends EditResult>(
  state: MapState,
  batch: BatchEdit<Item, Result>,
): AsyncTask<Result | EditError> {
  const result = batch.createEdit(batch.items)
  const lockedCount = batch.items.length > 1 ? countLockViolations(state, result) : 0
  if (lockedCount === 0) return result
  const question = askQuestion({
    title: 'Locked Objects',
    message: `This would change ${formatCount(lockedCount, 'locked object')}. Apply it only to the others?`,
    answers: ['Skip Locked', 'Cancel'],
  })
  return (yield* waitFor(question)) === 'Skip Locked' ? yield* skipLockedItems(state, batch) : CANCELLED_EDIT
}
