import { watchStores } from '#shared/base/store.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { useSessions } from '../../editor/sessions.ts'
import { host } from '../../platform/host.ts'

let isSuspended = false

/** Runs `change` without storing the list of tabs that it leads to. */
export function withoutStoringTabs(change: () => void): void {
  isSuspended = true
  change()
  isSuspended = false
}

/** Tells the host the files of the tabs whenever they change. An untitled map returns through its journal. */
export function storeTabs(): void {
  function readHandles(): (string | null)[] {
    const { sessions, active } = useSessions.getState()
    return [active, ...sessions].map((session) => getFileStore(session).getState().file?.handle ?? null)
  }
  watchStores(readHandles, ([activeHandle = null, ...handles]) => {
    // A failure costs too little to be worth a message: autosave reports an unusable data directory.
    if (!isSuspended)
      host
        .saveTabs(
          handles.filter((handle) => handle !== null),
          activeHandle,
        )
        .catch(() => {})
  })
}
