import { watchStores } from '#shared/base/store.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getActiveSession } from '../editor/sessions.ts'
import { getSceneLink } from '../scene/scene-lighting.ts'
import { throttleToFrame } from '../ui/canvas.ts'

/** Calls `draw` for the active session in the frame after `readInputs` changes its result or a font loads. */
export function redrawOnChange(
  readInputs: (session: MapSession) => unknown[],
  draw: (session: MapSession) => void,
  signal: AbortSignal,
): void {
  let isPostponed = false
  const redraw = throttleToFrame(() => {
    const session = getActiveSession()
    isPostponed = !isPostponed && getSceneLink(session).shouldPostponeFrame()
    if (isPostponed) redraw()
    else draw(session)
  }, signal)
  signal.addEventListener('abort', watchStores(() => readInputs(getActiveSession()), redraw)[Symbol.dispose])
  document.fonts.addEventListener('loadingdone', redraw, { signal })
}
