import type { FileRef } from '#shared/protocol/host-api.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { getDrawnDrafts } from './tool-state.ts'

export interface FileState {
  readonly name: string
  /** `null` until an untitled map is saved. */
  readonly file: FileRef | null
  /** The revision of the history that the file holds; `null` if it holds none of them. */
  readonly savedRevision: symbol | null
  /** What another program did to the file. While that is `pending`, a reload may yet resolve it without a banner. */
  readonly diskChange: {
    readonly status: 'changed' | 'missing'
    readonly banner: 'pending' | 'shown' | 'dismissed'
  } | null
}

export const getFileStore = defineSessionStore((session): FileState => ({
  name: '',
  file: null,
  savedRevision: session.getState().history.revision,
  diskChange: null,
}))

export const hasUnsavedEdits = (session: MapSession): boolean =>
  session.getState().history.revision !== getFileStore(session).getState().savedRevision

/** Whether a reload of the file would lose edits or drafts. */
export const hasLocalChanges = (session: MapSession): boolean =>
  hasUnsavedEdits(session) || getDrawnDrafts(session).length > 0

/** Also true while another program's change has left the file without the open version. */
export const hasUnsavedWork = (session: MapSession): boolean =>
  hasLocalChanges(session) || (getFileStore(session).getState().diskChange?.banner ?? 'pending') !== 'pending'

/** For when the file is not known to hold any revision of the map. */
export const markUnsaved = (session: MapSession): void => getFileStore(session).setState({ savedRevision: null })
