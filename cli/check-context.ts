import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { CheckContext } from '#shared/features/problems/check.ts'
import { createGameContext } from '#shared/features/problems/game-context.ts'
import type { GameId } from '#shared/games/game.ts'
import { getModelReference } from '#shared/queries/model-reference.ts'
import { findEntityFiles, findModelErrors } from '../electron/services/assets/entity-files.ts'
import { getDataDirectory } from '../electron/services/host/data-directory.ts'
import { createHost } from '../electron/services/host/host.ts'
import { loadDefinitions } from './definitions.ts'
import { loadFgdFile } from './fgd-file.ts'
import { openMapCatalogue } from './map-textures.ts'

/** The map among the definitions and files that the editor would give it. An FGD that is named must be readable. */
export async function loadCheckContext(
  read: MapDocument,
  file: string,
  game: GameId,
  fgdFile?: string,
): Promise<CheckContext> {
  const host = createHost(getDataDirectory())
  const settings = await host.settings.read()
  const { games, fgdFiles } = settings
  const path = fgdFile ?? fgdFiles[game]
  const own = path === null ? undefined : await loadFgdFile(path, fgdFile !== undefined)
  const doc = await loadDefinitions({ ...read, game }, own)

  const textures = await openMapCatalogue(file, doc, settings).initial
  const entityFiles = await findEntityFiles(game, games[game])
  const modelPaths = doc.entities.values().flatMap((entity) => getModelReference(doc, entity)?.path ?? [])
  const modelErrors = await findModelErrors(entityFiles, modelPaths)
  const facts = createGameContext(
    game,
    Boolean(own?.classes.length),
    textures.listing,
    entityFiles.listing,
    modelErrors,
  )
  return { ...facts, doc, index: runToCompletion(buildDocumentIndexTask(doc)).index }
}
