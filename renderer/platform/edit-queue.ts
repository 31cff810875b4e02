import { TaskQueue } from '#shared/base/task-queue.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { CANCELLED_EDIT } from '#shared/session/map-session.ts'
import { showNotice } from './notices.ts'

/** `scheduler.yield` would go before all timers, and autosave's is one of them. */
export const yieldToEventLoop = (): Promise<void> => scheduler.postTask(() => {})

/** Orders the edits, commands and file operations of all tabs. Its progress covers the window, and can be cancelled. */
export const editQueue = new TaskQueue(yieldToEventLoop)

/** Calls `run` after the work that was requested before it, unless that is cancelled. */
export const enqueueInput = (run: () => void): void => editQueue.runWhenIdle(run, () => {})

/** What a control's handler returns: a validation error, `null` for success, or the edit that it dispatched. */
export type CommitResult = string | null | Promise<EditResult>

async function getCommitError(commit: CommitResult): Promise<string | null> {
  const result = await commit
  if (result === null || typeof result === 'string') return result
  return 'error' in result && result !== CANCELLED_EDIT ? result.error : null
}

/** Shows the error of `commit` as a notice, after `prefix`. */
export function reportCommitError(commit: CommitResult, prefix = ''): void {
  void getCommitError(commit).then((error) => error && showNotice('warning', prefix + error))
}

/**
 * For a control that shows errors in place, and cannot stay open behind a progress bar. Resolves to the error if
 * `commit` has already ended. Otherwise it resolves to `null`, and a later error is shown as a notice.
 */
export function getImmediateError(commit: CommitResult, prefix?: string): Promise<string | null> {
  if (typeof commit === 'string' || !editQueue.isBusy) return getCommitError(commit)
  reportCommitError(commit, prefix)
  return Promise.resolve(null)
}
