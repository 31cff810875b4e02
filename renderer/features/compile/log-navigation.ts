import { findObjectAtLocation } from '#shared/features/compile/compiled-copy.ts'
import type { LogLocation } from '#shared/features/compile/log-lines.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { goToObjects, goToPoint } from '../../editor/go-to.ts'
import { getEntityObjectIds } from '../../editor/selection-queries.ts'
import { showNotice } from '../../platform/notices.ts'
import { getCompileStore } from './compile-state.ts'

/** Goes to what a compiler's line names. The numbers are those of the compiled copy, whatever has been edited since. */
export async function goToLogLocation(session: MapSession, location: LogLocation): Promise<void> {
  if (location.kind === 'point') return goToPoint(session, location.point)
  const { copy } = getCompileStore(session).getState()
  if (!copy) return
  if (copy.doc.base.includes.length && location.kind === 'brush') {
    return showNotice('info', 'The compiler counts included maps too, so its numbers cannot be followed.')
  }
  const id = await session.query(() => findObjectAtLocation(copy, location), 'Finding the brush')
  if (id === null || copy !== getCompileStore(session).getState().copy) return
  if (id === undefined) return showNotice('info', 'The compiled copy has no such brush or entity.')
  if (id >= copy.firstAdded) return showNotice('info', 'That is part of the cordon, not of the map.')
  const { doc } = session.getState()
  if (!doc.brushes.get(id) && !doc.entities.get(id))
    return showNotice('info', 'That has been deleted since the compile.')
  goToObjects(session, getEntityObjectIds(doc, id))
}
