import { DISCARDED_RETENTION_DAYS } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore, hasUnsavedEdits, hasUnsavedWork } from '../../editor/map-file.ts'
import { removeSession, showSession, useSessions } from '../../editor/sessions.ts'
import { host } from '../../platform/host.ts'
import { askQuestion } from '../../ui/question-dialog.tsx'
import { flushAutosave } from './autosave.ts'
import { describeDrafts, saveMap } from './save.ts'
import { withoutStoringTabs } from './stored-tabs.ts'

/** The name of the map's directory, if another tab has the same file name. */
export function getNameQualifier(session: MapSession): string | undefined {
  const { name, file } = getFileStore(session).getState()
  const isAmbiguous = useSessions
    .getState()
    .sessions.some((other) => other !== session && getFileStore(other).getState().name === name)
  return isAmbiguous ? file?.directory.split(/[\\/]/).at(-1) : undefined
}

/** Shows the map and asks what to do with its unsaved work, if it has any. Resolves to whether it may be closed. */
export async function confirmClose(session: MapSession): Promise<boolean> {
  if (!hasUnsavedWork(session)) return true
  showSession(session)
  const drafts = describeDrafts(session)
  const cause = drafts && !hasUnsavedEdits(session) ? `The map has ${drafts}. ` : ''
  const qualifier = getNameQualifier(session)
  const answer = await askQuestion({
    title: `Save the changes to ${getFileStore(session).getState().name}${qualifier ? ` in ${qualifier}` : ''}?`,
    message: `${cause}If you do not save, File › Recover Unsaved Work can bring the changes back for ${DISCARDED_RETENTION_DAYS} days.`,
    answers: ['Save', "Don't Save", 'Cancel'],
  })
  return answer === 'Save' ? (await saveMap(session)) && confirmClose(session) : answer === "Don't Save"
}

/** The host keeps a journal of unsaved work as discarded, so that must first hold the last edit, or be cleared. */
export async function closeInHost(session: MapSession): Promise<void> {
  await flushAutosave(session)
  await host.closeMap(session.id)
}

export async function closeMap(session: MapSession): Promise<void> {
  if (!(await confirmClose(session)) || session.disposables.disposed) return
  removeSession(session)
  await closeInHost(session)
}

/** Closes nothing unless every map may be closed. The tabs return at the next start. */
export async function closeWindow(): Promise<void> {
  for (const session of useSessions.getState().sessions) if (!(await confirmClose(session))) return
  const { sessions } = useSessions.getState()
  withoutStoringTabs(() => sessions.forEach((session) => removeSession(session)))
  await Promise.all(sessions.map(closeInHost))
  await host.closeWindow()
}
