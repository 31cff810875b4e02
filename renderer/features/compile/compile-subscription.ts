import { watchStores } from '#shared/base/store.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { showGuides } from '../../editor/guides.ts'
import { subscribeToHostEvent } from '../../platform/host.ts'
import { getCompileStore } from './compile-state.ts'
import { unloadCompilerFiles } from './compiler-files.ts'
import { createCordonGuide } from './cordon.ts'
import { cancelCompile, handleCompileEvent } from './run-compile.ts'

/** Draws the cordon and handles the host's events. Disposing it ends the map's compile. */
export function watchCompile(session: MapSession): Disposable {
  const store = getCompileStore(session)
  const stack = new DisposableStack()
  stack.use(
    watchStores(
      () => store.getState().isCordoned && store.getState().cordonBox,
      (box) => showGuides(session, 'cordon', box ? [createCordonGuide(box)] : []),
    ),
  )
  stack.use(subscribeToHostEvent('compile', (event) => handleCompileEvent(session, event)))
  // The host aborts every run on a disconnect, however short, and sends no result.
  stack.use(
    subscribeToHostEvent('connection', () =>
      cancelCompile(session, 'The compile was ended, because the connection broke.'),
    ),
  )
  stack.defer(() => {
    cancelCompile(session)
    unloadCompilerFiles(session)
  })
  return stack
}
