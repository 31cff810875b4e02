import { waitFor } from '#shared/base/run-task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { readMapTask } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import type { Backup, FileRef, MapId } from '#shared/protocol/host-api.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { getFileStore, hasUnsavedEdits } from '../../editor/map-file.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage } from '../../platform/notices.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { formatTime } from '../../ui/format-time.ts'
import { showMessage } from '../../ui/question-dialog.tsx'
import { showChangesPanel, startComparison, type Baseline } from './comparison.ts'

const SAVED_BASELINE: Baseline = { name: 'the saved file', isSaved: true }

/** The document that the map's file holds, if known. Comparing with it needs no parsing and no object matching. */
const getSavedVersion = defineSessionValue((): { doc: MapDocument | null } => ({ doc: null }))

export function recordSavedDocument(session: MapSession): void {
  getSavedVersion(session).doc = hasUnsavedEdits(session) ? null : session.getState().doc
}

async function compareWithBytes(
  session: MapSession,
  baseline: Baseline,
  name: string,
  read: () => Promise<Uint8Array>,
): Promise<void> {
  try {
    await startComparison(session, baseline, function* () {
      return yield* readMapTask(yield* waitFor(read()), session.getState().doc.base.encoding)
    })
  } catch (error) {
    await showMessage(
      `${name} could not be compared`,
      error instanceof MapSyntaxError ? error.describe(name) : getErrorMessage(error),
    )
  }
}

const readFileBytes = async ({ handle }: FileRef): Promise<Uint8Array> => (await host.readFile(handle)).bytes

async function readAndCloseMap(opening: Promise<{ map: MapId; bytes: Uint8Array }>): Promise<Uint8Array> {
  const { map, bytes } = await opening
  await host.closeMap(map)
  return bytes
}

export async function compareWithSaved(session: MapSession): Promise<void> {
  const { file } = getFileStore(session).getState()
  const { doc } = getSavedVersion(session)
  if (!file) return
  await (doc
    ? startComparison(session, SAVED_BASELINE, () => doc)
    : compareWithBytes(session, SAVED_BASELINE, file.name, () => readFileBytes(file)))
}

export async function compareWithChosenFile(session: MapSession): Promise<void> {
  const file = await chooseFile('open')
  if (!file) return
  showChangesPanel()
  await compareWithBytes(session, { name: file.name, isSaved: false }, file.name, () => readFileBytes(file))
}

export function compareWithBackup(session: MapSession, file: FileRef, { id, time }: Backup): Promise<void> {
  showChangesPanel()
  const baseline = { name: `the save of ${formatTime(time)}`, isSaved: false }
  return compareWithBytes(session, baseline, 'The earlier save', () =>
    readAndCloseMap(host.openBackup(file.handle, id, 'copy')),
  )
}
