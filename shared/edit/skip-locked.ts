import type { Task } from '../base/task.ts'
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import type { EditResult } from '../document/transaction.ts'
import { isLocked, type Visibility } from '../queries/visibility.ts'
import { findLockViolations } from './validate-locks.ts'

/** An edit that applies to any subset of `items`. */
export interface BatchEdit<Item, Result extends EditResult = EditResult> {
  readonly items: readonly Item[]
  /** The brush or entity that `item` changes directly; `null` if there is none. */
  readonly getObjectId: (item: Item) => Id | null
  /** `items` is never empty. */
  readonly createEdit: (items: readonly Item[]) => Result
}

/**
 * The items of `batch` whose combined edit changes no locked object. An item can violate a lock indirectly, as a rename
 * does that rewrites a locked entity's reference, so those are found by bisection.
 */
export function* filterUnlockedItems<Item>(
  doc: MapDocument,
  visibility: Visibility,
  { items, getObjectId, createEdit }: BatchEdit<Item>,
): Task<Item[]> {
  const candidates = items.filter((item) => !isLocked(doc, visibility, getObjectId(item) ?? -1))
  let accepted: Item[] = []
  function* acceptRange(start: number, end: number): Task<void> {
    yield start / candidates.length
    const trial = accepted.concat(candidates.slice(start, end))
    if (findLockViolations(doc, visibility, createEdit(trial)).length === 0) accepted = trial
    else if (end - start > 1) {
      const middle = (start + end) >> 1
      yield* acceptRange(start, middle)
      yield* acceptRange(middle, end)
    }
  }
  if (candidates.length > 0) yield* acceptRange(0, candidates.length)
  return accepted
}
