import { scaleProgress, toTask, type MaybeTask, type Task } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Selection } from '#shared/document/selection.ts'
import { joinTransactions, type EditResult, type Transaction } from '#shared/document/transaction.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { reportCommitError } from '../platform/edit-queue.ts'
import { showNotice } from '../platform/notices.ts'
import { dispatchEdit, tryDispatchEdit } from './dispatch.ts'

/** An edit that can be made again, on whatever is selected then. */
export type RepeatableAction = (doc: MapDocument, selection: Selection) => MaybeTask<EditResult>

interface LastAction {
  /** A copy and the moves that positioned it count as one action. */
  readonly actions: readonly RepeatableAction[]
  /** The selection that those moves must start from; `null` if `actions` copy nothing. */
  readonly copySelection: Selection | null
}

const getLastActionStore = defineSessionStore((): LastAction => ({ actions: [], copySelection: null }))

/** As `tryDispatchEdit`, and records `action` for Repeat. */
export async function tryRunAction(session: MapSession, action: RepeatableAction): Promise<EditResult> {
  let before!: MapState
  const result = await tryDispatchEdit(session, (state) => action((before = state).doc, state.selection))
  if ('error' in result || result.changed.length === 0) return result
  const isCopy = result.doc.nextId > before.doc.nextId
  getLastActionStore(session).setState(({ actions, copySelection }) => {
    const earlier = !isCopy && copySelection === before.selection ? actions : []
    return { actions: [...earlier, action], copySelection: isCopy || earlier.length > 0 ? result.selection : null }
  })
  return result
}

export const runAction = (session: MapSession, action: RepeatableAction): void =>
  reportCommitError(tryRunAction(session, action))

function* chainActions(state: MapState, actions: readonly RepeatableAction[]): Task<EditResult> {
  const transactions: Transaction[] = []
  for (const [index, action] of actions.entries()) {
    const { doc, selection } = transactions.at(-1) ?? state
    const task = toTask(action(doc, selection))
    const result = yield* scaleProgress(task, index / actions.length, (index + 1) / actions.length)
    if ('error' in result) return result
    transactions.push(result)
  }
  return joinTransactions(transactions[0]!.label, transactions)
}

export function repeatLastAction(session: MapSession): void {
  const { actions } = getLastActionStore(session).getState()
  if (actions.length) void dispatchEdit(session, (state) => chainActions(state, actions))
  else showNotice('info', 'There is no move, turn, flip or copy to repeat yet.')
}
