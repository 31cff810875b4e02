import { defineTask, type Task } from '../base/task.ts'
import type { MapDocument } from './document.ts'
import type { Id } from './id-table.ts'
import { createSnapshot, getPatchedIds, type Patch } from './patch.ts'
import type { Selection } from './selection.ts'
import { createTransaction, joinTransactions, type Transaction } from './transaction.ts'

/** A step holds only the objects that it would put back, so history grows with the edits and not with the map. */
interface HistoryEntry {
  readonly label: string
  readonly patch: Patch
  /** The selection after taking the step, and after taking it back. */
  readonly selection: Selection
  readonly returnSelection: Selection
  /** The revision that the step leads to. */
  readonly revision: symbol
  readonly next: HistoryEntry | null
}

export interface UndoHistory {
  readonly undo: HistoryEntry | null
  readonly redo: HistoryEntry | null
  /** Names the document's state. Undo and redo return to earlier revisions; an edit makes a new one. */
  readonly revision: symbol
}

export const createHistory = (): UndoHistory => ({ undo: null, redo: null, revision: Symbol() })

/** The history after `transaction` was made on `doc` and `selection`. */
export function recordTransaction(
  history: UndoHistory,
  doc: MapDocument,
  selection: Selection,
  transaction: Transaction,
): UndoHistory {
  const undo: HistoryEntry = {
    label: transaction.label,
    patch: createSnapshot(doc, transaction.changed),
    selection,
    returnSelection: transaction.selection,
    revision: history.revision,
    next: history.undo,
  }
  return { undo, redo: null, revision: Symbol() }
}

/** Takes up to `count` steps as one transaction, so that what follows the document sees only the last state. */
export const applyHistoryEntries = defineTask(function* (
  history: UndoHistory,
  doc: MapDocument,
  direction: 'undo' | 'redo',
  count: number = 1,
): Task<{ history: UndoHistory; transaction: Transaction } | null> {
  const opposite = direction === 'undo' ? 'redo' : 'undo'
  const steps: Transaction[] = []
  while (steps.length < count) {
    if (steps.length > 0) yield steps.length / count
    const entry = history[direction]
    if (!entry) break
    const current = steps.at(-1)?.doc ?? doc
    const inverse: HistoryEntry = {
      label: entry.label,
      patch: createSnapshot(current, getPatchedIds(entry.patch)),
      selection: entry.returnSelection,
      returnSelection: entry.selection,
      revision: history.revision,
      next: history[opposite],
    }
    history = { ...history, [direction]: entry.next, [opposite]: inverse, revision: entry.revision }
    steps.push(createTransaction(current, entry.label, entry.patch, entry.selection))
  }
  if (steps.length < 2) return steps[0] ? { history, transaction: steps[0] } : null
  const joined = joinTransactions(steps[0]!.label, steps)
  // An object may have come and gone on the way.
  const differs = (id: Id): boolean =>
    doc.brushes.get(id) !== joined.doc.brushes.get(id) || doc.entities.get(id) !== joined.doc.entities.get(id)
  return { history, transaction: { ...joined, changed: joined.changed.filter(differs) } }
})

/** A state of the document, with the label of the edit that led to it. The first has none. */
interface HistoryState {
  readonly label: string | undefined
  readonly revision: symbol
}

/** Every state that undo and redo can reach, oldest first, and the index of the present one. */
export function getTimeline({ undo, redo, revision }: UndoHistory): { moments: HistoryState[]; now: number } {
  const moments: HistoryState[] = [{ label: undo?.label, revision }]
  for (let step = undo; step; step = step.next) moments.push({ label: step.next?.label, revision: step.revision })
  const now = moments.reverse().length - 1
  for (let step = redo; step; step = step.next) moments.push({ label: step.label, revision: step.revision })
  return { moments, now }
}
