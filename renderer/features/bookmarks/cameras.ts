import { debounce } from 'es-toolkit'
import { watchStores } from '#shared/base/store.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { getCameras } from '../../editor/views.ts'
import { host } from '../../platform/host.ts'

const DEBOUNCE_MS = 400

/** Stores the cameras of a map that has a file. A failure loses too little to be reported. */
export function persistCameras(session: MapSession): Disposable {
  const stack = new DisposableStack()
  const save = debounce(() => void host.saveCameras(session.id, getCameras(session)).catch(() => {}), DEBOUNCE_MS)
  const readInputs = () => ({ ...getCameras(session), handle: getFileStore(session).getState().file?.handle })
  stack.use(watchStores(readInputs, ({ handle }) => handle && save()))
  addEventListener('beforeunload', save.flush)
  stack.defer(() => {
    removeEventListener('beforeunload', save.flush)
    save.flush()
  })
  return stack
}
