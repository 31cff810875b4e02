import { isImageFile } from '#shared/base/file-kinds.ts'
import { watchStores } from '#shared/base/store.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { runCommand } from '../../commands/registry.ts'
import { getFileStore, hasUnsavedWork } from '../../editor/map-file.ts'
import { getActiveSession, hasMap, useSessions } from '../../editor/sessions.ts'
import { useApp } from '../../platform/app-state.ts'
import { host, subscribeToHostEvent } from '../../platform/host.ts'
import { reportRejection } from '../../platform/notices.ts'
import type { Feature } from '../feature.ts'
import { startAutosave } from './autosave.ts'
import { FILE_COMMANDS } from './commands.ts'
import { openDroppedFile, openFile, openStartFiles } from './open-sources.ts'
import { loadRecoveries } from './recovery.ts'
import { watchFile } from './reload.ts'
import { storeTabs } from './stored-tabs.ts'
import './files.css'

function formatWindowTitle(session: MapSession): string {
  const mark = hasUnsavedWork(session) ? '● ' : ''
  return hasMap(session) ? `${mark}${getFileStore(session).getState().name} – Brushfire` : 'Brushfire'
}

function addDropListeners(): void {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault())
  addEventListener('drop', (event) => {
    for (const file of event.dataTransfer?.files ?? []) {
      event.preventDefault()
      if (!isImageFile(file)) reportRejection(openDroppedFile(file))
    }
  })
}

function start(): void {
  watchStores(
    () => formatWindowTitle(getActiveSession()),
    (title) => (document.title = title),
  )
  watchStores(
    () => useSessions.getState().sessions.some(hasUnsavedWork),
    (isUnsaved) => reportRejection(host.setUnsaved(isUnsaved)),
  )
  subscribeToHostEvent('open-file', ({ file }) => void openFile(file))
  subscribeToHostEvent('close-requested', () => runCommand('app.quit'))
  addDropListeners()
  const { files, file } = useApp.getState()
  void openStartFiles(files, file).then(storeTabs)
  reportRejection(loadRecoveries())
}

function activate(session: MapSession): Disposable {
  const stack = new DisposableStack()
  stack.use(startAutosave(session))
  stack.use(watchFile(session))
  // Work on a file that was just opened is offered again, even if it was postponed.
  if (getFileStore(session).getState().file) reportRejection(loadRecoveries())
  return stack
}

export const FILES_FEATURE = { commands: FILE_COMMANDS, start, activate } satisfies Feature
