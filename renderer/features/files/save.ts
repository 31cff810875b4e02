import { applySplice } from '#shared/formats/map/splice.ts'
import { writeVerifiedMapTask } from '#shared/formats/map/write-verified-map.ts'
import type { FileRef } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { getDrawnDrafts } from '../../editor/tool-state.ts'
import { addRecentFile, useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage, reportRejection, showNotice, useNotices } from '../../platform/notices.ts'
import { commitDraft } from '../../tools/active-tool.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { askQuestion } from '../../ui/question-dialog.tsx'
import { findSessionOfFile } from './open.ts'

/** The browser may ask where to put a download before it reads it. */
const LINK_LIFETIME_MS = 10 * 60_000

/** Each of these resolves to whether the map was saved. */
export function saveMap(session: MapSession): Promise<boolean> {
  const { file } = getFileStore(session).getState()
  return file ? saveToFile(session, file, false) : saveMapAs(session)
}

export async function saveMapAs(session: MapSession): Promise<boolean> {
  const file = await chooseFile('save', getFileStore(session).getState().name)
  if (!file) return false
  if ((findSessionOfFile(file) ?? session) === session) return saveToFile(session, file, true)
  return showSaveError(session, file, 'That file is open in another tab. Close that tab, or choose another name.')
}

/** Returns a phrase such as "the unconfirmed hull and clip", or `null` if there is no draft. */
export function describeDrafts(session: MapSession): string | null {
  const kinds = getDrawnDrafts(session).map(({ kind }) => kind)
  return kinds.length ? `the unconfirmed ${new Intl.ListFormat('en-GB').format(kinds)}` : null
}

/** Commits the draft and serializes the map. Resolves to `null` if that is cancelled. */
function serializeMap(session: MapSession, title: string) {
  commitDraft(session)
  return session.query(function* ({ doc, history }) {
    return { splice: yield* writeVerifiedMapTask(doc), revision: history.revision }
  }, title)
}

/** The queue orders the serializations, and the host writes in the order of arrival, so the last save wins. */
async function saveToFile(session: MapSession, file: FileRef, overwrite: boolean): Promise<boolean> {
  const store = getFileStore(session)
  try {
    const serialized = await serializeMap(session, `Saving ${file.name}`)
    if (!serialized) return false
    const status = await host.saveMap(session.id, file.handle, serialized.splice, overwrite)
    if (status === 'changed-on-disk') return await confirmOverwrite(session, file)
    if (file.handle !== store.getState().file?.handle) reportRejection(addRecentFile(file))
    // The revision is the one that was written: edits made meanwhile stay unsaved.
    store.setState({ name: file.name, file, savedRevision: serialized.revision, diskChange: null })
  } catch (error) {
    return showSaveError(session, file, error)
  }
  const drafts = describeDrafts(session)
  if (drafts)
    showNotice('warning', `${file.name} was written without ${drafts}. Confirm or discard that, then save again.`)
  else showNotice('info', `Saved ${file.name}`)
  return true
}

async function showSaveError(session: MapSession, file: FileRef, error: unknown): Promise<boolean> {
  const answer = await askQuestion({
    title: `${file.name} was not saved`,
    message: `${getErrorMessage(error)}\n\nYour changes are still open.`,
    answers: [
      ...(useNotices.getState().hasHost ? (['Save As…'] as const) : []),
      ...(useApp.getState().nativeDialogs ? [] : (['Download a Copy'] as const)),
      'Close',
    ],
  })
  if (answer === 'Download a Copy') await downloadCopy(session)
  return answer === 'Save As…' && saveMapAs(session)
}

async function confirmOverwrite(session: MapSession, file: FileRef): Promise<boolean> {
  const answer = await askQuestion({
    title: `${file.name} was changed by another program`,
    message: 'If you overwrite it, that version is kept under File › Earlier Saves.',
    answers: ['Save As…', 'Overwrite', 'Cancel'],
  })
  return answer === 'Overwrite' ? saveToFile(session, file, true) : answer === 'Save As…' && saveMapAs(session)
}

/** Hands the map to the browser as a download, which needs no host. */
export async function downloadCopy(session: MapSession): Promise<void> {
  const { name } = getFileStore(session).getState()
  const serialized = await serializeMap(session, `Copying ${name}`)
  if (!serialized) return
  const bytes = applySplice(session.getState().doc.base.bytes, serialized.splice)
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME_MS)
}
