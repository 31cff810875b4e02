import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { scaleProgress } from '#shared/base/task.ts'
import { formatCount } from '#shared/base/text-format.ts'
import { isSelectionEmpty } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { hideFaces, planHideCoveredFaces } from '#shared/edit/faces/hide-covered.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { CANCELLED_EDIT } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { showNotice } from '../../platform/notices.ts'
import { askQuestion } from '../../ui/question-dialog.tsx'

/** An operation that shows the count of covered faces, and hides them once the user confirms. */
export function* hideCoveredFaces({ doc, selection, space, visibility }: MapState): AsyncTask<EditResult> {
  const plan = yield* scaleProgress(planHideCoveredFaces.asTask(doc, selection, space.index, visibility), 0, 0.8)
  if ('error' in plan) return plan
  const { faces, skippedCount } = plan
  const scope = isSelectionEmpty(selection) ? 'map' : 'selection'
  const skippedNote = skippedCount
    ? ` ${formatCount(skippedCount, 'covered face is', 'covered faces are')} locked, hidden or in a linked group, and will not change.`
    : ''
  if (faces.length === 0) {
    showNotice('info', `The ${scope} has no covered face to hide.${skippedNote}`)
    return CANCELLED_EDIT
  }
  const answer = yield* waitFor(
    askQuestion({
      title: `Hide ${formatCount(faces.length, 'covered face')} in the ${scope}?`,
      message: `Faces that opaque brushes cover completely get the texture ${getProfile(doc).textures.toolNames.nodraw}.${skippedNote}`,
      answers: ['Hide', 'Cancel'],
    }),
  )
  return answer === 'Hide' ? yield* scaleProgress(hideFaces.asTask(doc, selection, faces), 0.8, 1) : CANCELLED_EDIT
}
