import type { EntityFiles } from '#shared/games/asset-catalogue.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { watchActive } from '../editor/sessions.ts'
import { useApp } from '../platform/app-state.ts'
import { host } from '../platform/host.ts'
import { getErrorMessage } from '../platform/notices.ts'

const NO_ENTITY_FILES: EntityFiles = { studio: [], sprite: [], sound: [], sky: [], problems: [] }

/** The models, sprites, sounds and skies of the map's game. */
export const getEntityFileStore = defineSessionStore(() => NO_ENTITY_FILES)

/** Lists the files again when the map's game or that game's directories change. */
export function watchEntityFiles(session: MapSession): Disposable {
  let latest: Promise<EntityFiles>
  function readRequest() {
    const { game } = session.getState().doc
    return { game, directories: useApp.getState().settings.games[game] }
  }
  async function listFiles({ game, directories }: ReturnType<typeof readRequest>): Promise<void> {
    const isConfigured = directories.gameFolder ?? directories.modFolder
    const listing = (latest = isConfigured
      ? host.openEntityFiles(session.id, game, directories)
      : Promise.resolve(NO_ENTITY_FILES))
    const files = await listing.catch((error: unknown) => ({ ...NO_ENTITY_FILES, problems: [getErrorMessage(error)] }))
    if (latest === listing && !session.disposables.disposed) getEntityFileStore(session).setState(files, true)
  }
  return watchActive(session, readRequest, (request) => void listFiles(request))
}
