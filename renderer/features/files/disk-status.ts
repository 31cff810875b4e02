import type { MapFileStatus } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore, hasLocalChanges } from '../../editor/map-file.ts'

/** Records what another program did to the map's file. A change that costs no local work waits for a reload. */
export function setDiskStatus(session: MapSession, status: MapFileStatus): void {
  const banner = status === 'changed' && !hasLocalChanges(session) ? 'pending' : 'shown'
  getFileStore(session).setState({ diskChange: status === 'unchanged' ? null : { status, banner } })
}

export function setDiskBanner(session: MapSession, banner: 'shown' | 'dismissed'): void {
  getFileStore(session).setState(({ diskChange }) => ({ diskChange: diskChange && { ...diskChange, banner } }))
}
