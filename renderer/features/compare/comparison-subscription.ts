import { watchStores } from '#shared/base/store.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { isActive } from '../../editor/sessions.ts'
import { reportRejection } from '../../platform/notices.ts'
import { compareWithSaved, recordSavedDocument } from './baselines.ts'
import { getCompareStore, refreshComparison, stopComparison } from './comparison.ts'

/** Updates the comparison after edits and saves, and stops it when the map closes. */
export function watchComparison(session: MapSession): Disposable {
  const stack = new DisposableStack()
  stack.defer(() => stopComparison(session))
  stack.use(
    watchStores(
      () => getFileStore(session).getState().savedRevision,
      () => {
        recordSavedDocument(session)
        if (getCompareStore(session).getState().shown?.isSaved) reportRejection(compareWithSaved(session))
      },
    ),
  )
  stack.use(
    watchStores(
      () => isActive(session) && session.getState().doc,
      () => reportRejection(refreshComparison(session)),
    ),
  )
  return stack
}
