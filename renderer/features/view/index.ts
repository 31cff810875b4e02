import { watchStores } from '#shared/base/store.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { updateView } from '../../editor/views.ts'
import { useApp } from '../../platform/app-state.ts'
import type { Feature } from '../feature.ts'
import { VIEW_COMMANDS } from './commands.ts'
import { CURSOR_COMMANDS } from './cursor-commands.ts'

const syncFieldOfView = (session: MapSession): Disposable =>
  watchStores(
    () => useApp.getState().settings.fieldOfView,
    (fieldOfView) => updateView(session, '3d', { fieldOfView }),
  )

export const VIEW_FEATURE = {
  commands: { ...VIEW_COMMANDS, ...CURSOR_COMMANDS },
  activate: syncFieldOfView,
} satisfies Feature
