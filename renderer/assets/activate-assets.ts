import type { MapSession } from '#shared/session/map-session.ts'
import { activateCatalogue } from './catalogue.ts'
import { activateDefinitions } from './definitions.ts'
import { watchEntityFiles } from './entity-files.ts'
import { watchManualSizes } from './sizes.ts'

export { watchFgds as startAssets } from './definitions.ts'

/** Keeps the map's assets up to date while its tab is shown. A hidden tab keeps those that it has loaded. */
export function activateAssets(session: MapSession): Disposable {
  const stack = new DisposableStack()
  for (const activate of [activateCatalogue, activateDefinitions, watchEntityFiles, watchManualSizes]) {
    stack.use(activate(session))
  }
  return stack
}
