import { createEmptyMapBytes } from '#shared/edit/create.ts'
import { validateMapSize } from '#shared/formats/map/limits.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import type { GameId } from '#shared/games/game.ts'
import type { Backup, FileRef } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { markUnsaved } from '../../editor/map-file.ts'
import { showSession } from '../../editor/sessions.ts'
import { addRecentFile } from '../../platform/app-state.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { bridge, host } from '../../platform/host.ts'
import { getErrorMessage, reportRejection } from '../../platform/notices.ts'
import { askQuestion } from '../../ui/question-dialog.tsx'
import { BackupsDialog } from './backups-dialog.tsx'
import { closeInHost, confirmClose } from './close.ts'
import { findSessionOfFile, openMap, type OpenRequest } from './open.ts'
import { fetchSample } from './warm-up.ts'

export const showBackups = (file: FileRef): void => showDialog(BackupsDialog, { file, openBackupCopy, restoreBackup })

async function showOpenError({ name, file }: OpenRequest, error: unknown): Promise<void> {
  const backups = file ? await host.listBackups(file.handle).catch(() => []) : []
  const answer = await askQuestion({
    title: `${name} could not be opened`,
    message: error instanceof MapSyntaxError ? error.describe(name) : getErrorMessage(error),
    answers: backups.length ? ['OK', 'Earlier Saves…'] : ['OK'],
  })
  if (answer === 'Earlier Saves…') showBackups(file!)
}

/** As `openMap`, but shows the error and resolves to `null`. */
export async function tryOpenMap(request: OpenRequest): Promise<MapSession | null> {
  try {
    const session = await openMap(request)
    if (session && request.file && !request.isInBackground) reportRejection(addRecentFile(request.file))
    return session
  } catch (error) {
    reportRejection(showOpenError(request, error))
    return null
  }
}

/** Opens another version of a file. If the file has a tab, it takes that, once unsaved work there has been dealt with. */
export async function openVersion(request: OpenRequest): Promise<MapSession | null> {
  const replaced = findSessionOfFile(request.file)
  if (replaced && !(await confirmClose(replaced))) return null
  const session = await tryOpenMap({ ...request, replaced })
  if (session && replaced) reportRejection(closeInHost(replaced))
  return session
}

export const createFileRequest = (file: FileRef): OpenRequest => ({
  name: file.name,
  file,
  fetchMap: () => host.openMap(file.handle),
})

export const openFile = (file: FileRef): Promise<MapSession | null> => tryOpenMap(createFileRequest(file))

/** Opens the tabs that the window starts with, in their order, and shows that of `activeFile`. */
export async function openStartFiles(files: readonly FileRef[], activeFile: FileRef | null): Promise<void> {
  const opening = files.map((file) =>
    tryOpenMap({ ...createFileRequest(file), isInBackground: file.handle !== activeFile?.handle }),
  )
  const last = (await Promise.all(opening)).findLast((session) => session !== null)
  if (last && !findSessionOfFile(activeFile)) showSession(last)
}

function openUntitled(name: string, readBytes: () => Promise<Uint8Array>): Promise<MapSession | null> {
  async function fetchMap() {
    const bytes = await readBytes()
    return { map: await host.createMap(name, bytes), bytes }
  }
  return tryOpenMap({ name, file: null, fetchMap })
}

export const openNewMap = (game: GameId): Promise<unknown> =>
  openUntitled('untitled.map', () => Promise.resolve(createEmptyMapBytes(game)))

export const openSample = (): Promise<unknown> => openUntitled('dm_monastery.map', fetchSample)

/** A browser does not say where a dropped file came from, so there it opens untitled. */
export async function openDroppedFile(dropped: File): Promise<void> {
  const file = await bridge.droppedFile(dropped)
  await (file ? openFile(file) : openUntitled(dropped.name, () => readDroppedFile(dropped)))
}

function readDroppedFile(dropped: File): Promise<Uint8Array> {
  const problem = validateMapSize(dropped.size)
  if (problem) throw new Error(`Could not open ${dropped.name}: ${problem}.`)
  return dropped.bytes()
}

const openBackupCopy = (file: FileRef, { id }: Backup): Promise<unknown> =>
  tryOpenMap({ name: file.name, file: null, fetchMap: () => host.openBackup(file.handle, id, 'copy') })

/** Makes the backup the map's unsaved content. The file changes on Save, which keeps a backup of it in turn. */
function restoreBackup(file: FileRef, { id }: Backup): Promise<unknown> {
  const fetchMap = async () => ({ ...(await host.openBackup(file.handle, id, 'restore')), prepare: () => markUnsaved })
  return openVersion({ name: file.name, file, fetchMap })
}
