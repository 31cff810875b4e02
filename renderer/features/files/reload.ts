import { pick } from 'es-toolkit'
import type { Task } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { createIdMapper } from '#shared/features/diff/map-ids.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { getFileStore, hasLocalChanges } from '../../editor/map-file.ts'
import { watchActive } from '../../editor/sessions.ts'
import { getDraftSnapshot, getToolStore, restoreDraftSnapshot } from '../../editor/tool-state.ts'
import { getViewStore } from '../../editor/views.ts'
import { hasDialog } from '../../platform/dialogs.ts'
import { editQueue } from '../../platform/edit-queue.ts'
import { host, subscribeToHostEvent } from '../../platform/host.ts'
import { reportRejection, showNotice } from '../../platform/notices.ts'
import { getGestureView } from '../../tools/current-gesture.ts'
import { flushAutosave } from './autosave.ts'
import { closeInHost, confirmClose } from './close.ts'
import { setDiskBanner, setDiskStatus } from './disk-status.ts'
import { tryOpenMap } from './open-sources.ts'
import type { HostMap } from './open.ts'
import { loadRecoveries } from './recovery.ts'

/** Returns the function that gives a session of `reloaded` what is hidden, locked, isolated and selected in `state`. */
function* transferObjectState(
  { doc, visibility, selection }: MapState,
  reloaded: MapDocument,
): Task<(session: MapSession) => void> {
  const { hidden, locked, hiddenByIsolation } = visibility.overrides
  if (hidden.size + locked.size + selection.objects.size === 0 && !hiddenByIsolation) return () => {}
  const mapIds = yield* createIdMapper(doc, reloaded)
  return (session) => {
    session.updateOverrides(() => ({
      hidden: mapIds(hidden),
      locked: mapIds(locked),
      hiddenByIsolation: hiddenByIsolation && mapIds(hiddenByIsolation),
    }))
    session.select(selectObjects(mapIds(selection.objects)))
  }
}

/** Reads the file into a new session in the same tab. The views, the current texture and layer, drafts, hiding, locks and selected objects stay. */
function reloadMap(old: MapSession): Promise<MapSession | null> {
  const { name, file } = getFileStore(old).getState()
  const fetchMap = async (): Promise<HostMap> => ({
    ...(await host.openMap(file!.handle)),
    *prepare(doc) {
      const applyObjectState = yield* transferObjectState(old.getState(), doc)
      return (session) => {
        getViewStore(session).setState(getViewStore(old).getState())
        getToolStore(session).setState(pick(getToolStore(old).getState(), ['texture']))
        session.setScope(pick(old.getState(), ['currentLayer']))
        applyObjectState(session)
        const drafts = getDraftSnapshot(old)
        if (drafts) restoreDraftSnapshot(session, drafts)
      }
    },
  })
  return tryOpenMap({ name, file, fetchMap, replaced: old, isInBackground: true })
}

/** Takes the file's version of the map. The unsaved work is offered for recovery, so this loses nothing. */
export async function reloadFromDisk(session: MapSession): Promise<void> {
  if (!((await flushAutosave(session)) || (await confirmClose(session))) || !(await reloadMap(session))) return
  await flushAutosave(session)
  await host.releaseMap(session.id)
  await loadRecoveries()
}

async function reloadIfUnedited(session: MapSession): Promise<void> {
  const { name, diskChange } = getFileStore(session).getState()
  if (diskChange?.banner !== 'pending' || session.disposables.disposed) return
  const hasPendingInput = document.querySelector('[data-draft=true]') !== null || getGestureView(session) !== undefined
  if (hasLocalChanges(session) || hasPendingInput || !(await reloadMap(session))) return setDiskBanner(session, 'shown')
  showNotice('info', `Reloaded ${name}, which another program changed`)
  await closeInHost(session)
}

/** Reloads the map when another program has changed its file, once its tab is shown with no dialog, and if no work would be lost. */
export function watchFile(session: MapSession): Disposable {
  const stack = new DisposableStack()
  stack.use(
    subscribeToHostEvent('map-changed', ({ map, status }) => map === session.id && setDiskStatus(session, status)),
  )
  stack.use(
    watchActive(
      session,
      () => [hasDialog() ? null : getFileStore(session).getState().diskChange],
      ([change]) =>
        change?.banner === 'pending' && editQueue.runWhenIdle(() => reportRejection(reloadIfUnedited(session))),
    ),
  )
  return stack
}
