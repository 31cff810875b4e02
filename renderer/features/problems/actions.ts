import { formatCount } from '#shared/base/text-format.ts'
import { isWorldspawn } from '#shared/document/entity.ts'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import type { Problem, ProblemCheck, QuickFix } from '#shared/features/problems/check.ts'
import { CANCELLED_EDIT, type MapSession } from '#shared/session/map-session.ts'
import { createBatchEdit } from '../../editor/batch-edit.ts'
import { dispatchEdit, setSelection } from '../../editor/dispatch.ts'
import { goToObjects } from '../../editor/go-to.ts'
import { getEntityObjectIds } from '../../editor/selection-queries.ts'
import { showNotice } from '../../platform/notices.ts'
import { showProperties } from '../entities/actions.ts'
import { updateProblemIndex } from './problem-subscription.ts'

/** Selects and frames the problems' objects. Worldspawn's page shows when nothing is selected. */
export function goToProblems(session: MapSession, check: ProblemCheck, problems: readonly Problem[]): void {
  const { context } = updateProblemIndex(session)
  const { doc } = context
  const ids = problems.flatMap((problem) => check.getRelatedIds?.(context, problem) ?? problem.object ?? [])
  const objects = ids.flatMap((id) => {
    const entity = doc.entities.get(id)
    return doc.brushes.get(id) ? id : entity && !isWorldspawn(entity) ? getEntityObjectIds(doc, id) : []
  })
  if (objects.length) goToObjects(session, objects)
  else setSelection(session, EMPTY_SELECTION)
  if (ids.some((id) => doc.entities.get(id))) showProperties()
}

/** Fixes one problem or, without `only`, all of its kind for which the fix is safe, as one undo step. */
export async function fixProblems(
  session: MapSession,
  check: ProblemCheck,
  fix: QuickFix,
  only?: Problem,
): Promise<void> {
  let safeCount = 0
  let unsafeCount = 0
  const result = await dispatchEdit(session, function* (state) {
    const { context, index } = updateProblemIndex(session)
    yield* index.runChecks.asTask()
    const problems =
      index
        .getProblemGroups()
        .find((group) => group.check === check)
        ?.problems.values() ?? []
    const requested = [...problems].filter(
      ({ object, subject }) => !only || (object === only.object && subject === only.subject),
    )
    const items = requested.filter((problem) => fix.isSafe?.(context, problem) ?? true)
    safeCount = items.length
    unsafeCount = requested.length - safeCount
    if (safeCount === 0) return CANCELLED_EDIT
    return yield* createBatchEdit(state, {
      items,
      getObjectId: ({ object }) => object,
      createEdit: (batch) => fix.apply(context, batch),
    })
  })
  if (unsafeCount > 0 && (safeCount === 0 || !('error' in result))) {
    showNotice('info', `${formatCount(unsafeCount, 'problem needs', 'problems need')} your own judgement.`)
  }
}
