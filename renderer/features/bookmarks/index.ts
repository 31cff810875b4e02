import type { MapSession } from '#shared/session/map-session.ts'
import type { Feature } from '../feature.ts'
import { syncBookmarks } from './bookmarks.ts'
import { persistCameras } from './cameras.ts'
import { BOOKMARK_COMMANDS } from './commands.ts'

function activate(session: MapSession): Disposable {
  const stack = new DisposableStack()
  stack.use(syncBookmarks(session))
  stack.use(persistCameras(session))
  return stack
}

export const BOOKMARKS_FEATURE = { commands: BOOKMARK_COMMANDS, activate } satisfies Feature
