import type { MapDocument } from './document.ts'
import type { Id } from './id-table.ts'
import { applyPatch, EMPTY_PATCH, getPatchedIds, type Patch } from './patch.ts'
import type { Selection } from './selection.ts'

/** A brush or an entity that an edit could not give the requested behaviour. */
export interface ObjectWarning {
  readonly id: Id
  /** A clause in lower case, such as `a platform moves only vertically`. */
  readonly reason: string
}

/** One step from a document to the next. Everything downstream updates from `changed`. */
export interface Transaction {
  readonly label: string
  readonly doc: MapDocument
  readonly selection: Selection
  /** The ids that were added, replaced or removed. Empty if the edit had nothing to do. */
  readonly changed: readonly Id[]
  /** New objects that were not made from any of the map's. `normalizeGroups` puts them in the current layer. */
  readonly addedIds?: readonly Id[]
  /** It repeats edits that were made and checked before, so no lock stands in its way. */
  readonly isReplay?: boolean
  /** What the edit could not do exactly, for the mapper to see. */
  readonly warning?: string
  readonly objectWarnings?: readonly ObjectWarning[]
}

/** An edit that cannot be made, and why, in a mapper's words. */
export interface EditError {
  readonly error: string
}

export type EditResult = Transaction | EditError

export function createTransaction(
  doc: MapDocument,
  label: string,
  change: Partial<Patch>,
  selection: Selection,
): Transaction {
  const patch = { ...EMPTY_PATCH, ...change }
  const changed = getPatchedIds(patch)
  return { label, doc: changed.length ? applyPatch(doc, patch) : doc, selection, changed }
}

/** Makes one undo step of transactions that were each made on the document of the one before. Give at least one. */
export function joinTransactions(label: string, steps: readonly Transaction[]): Transaction {
  const { doc, selection } = steps.at(-1)!
  const changed = [...new Set(steps.flatMap((step) => step.changed))]
  const warning = [...new Set(steps.flatMap((step) => step.warning ?? []))].join(' ')
  const addedIds = steps.flatMap((step) => step.addedIds ?? [])
  const objectWarnings = steps.flatMap((step) => step.objectWarnings ?? [])
  return {
    label,
    doc,
    selection,
    changed,
    ...(addedIds.length > 0 && { addedIds }),
    ...(warning && { warning }),
    ...(objectWarnings.length > 0 && { objectWarnings }),
  }
}

/** `transaction` followed by `change`, as one undo step. */
export function appendPatch(transaction: Transaction, change: Partial<Patch>): Transaction {
  const { doc, label, selection } = transaction
  return joinTransactions(label, [transaction, createTransaction(doc, label, change, selection)])
}
