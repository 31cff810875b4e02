import { defineDocumentCache } from '../../document/caches.ts'
import type { MapDocument } from '../../document/document.ts'
import { joinTransactions, type Transaction } from '../../document/transaction.ts'
import { findConflicts, resolveConflict, type MergeConflict } from '../merge/conflicts.ts'
import type { MergeSide } from '../merge/markers.ts'
import type { ProblemCheck, QuickFix } from './check.ts'

/** Edits add no conflicts, so a file is searched again only if it has been found to have some. */
const getConflictCache = defineDocumentCache((): { hadConflicts?: boolean } => ({}))

function getConflicts(doc: MapDocument): MergeConflict[] {
  const cache = getConflictCache(doc)
  if (cache.hadConflicts === false) return []
  const conflicts = findConflicts(doc)
  cache.hadConflicts ??= conflicts.length > 0
  return conflicts
}

const createKeepSideFix = (title: string, side: MergeSide): QuickFix => ({
  title,
  apply({ doc }, problems) {
    const steps: Transaction[] = []
    for (const { subject } of problems) {
      const now = steps.at(-1)?.doc ?? doc
      // Settling one conflict can take another's object away.
      if (steps.length && !findConflicts(now).some(({ id }) => id === subject)) continue
      const step = resolveConflict(now, { id: subject! }, side)
      if ('error' in step) return step
      steps.push(step)
    }
    return joinTransactions(title, steps)
  },
})

export const CONFLICT_CHECK: ProblemCheck = {
  id: 'conflict',
  title: 'Merge conflict',
  severity: 'error',
  checkMap: ({ doc }) =>
    getConflicts(doc).map(({ id, message, ours, theirs }) => ({ object: ours[0] ?? theirs[0]!, subject: id, message })),
  getRelatedIds: ({ doc }, { subject }) =>
    getConflicts(doc).flatMap(({ id, ours, theirs }) => (id === subject ? [...ours, ...theirs] : [])),
  fixes: [createKeepSideFix('Keep Ours', 'ours'), createKeepSideFix('Keep Theirs', 'theirs')],
}
