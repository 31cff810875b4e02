import { toDisposable } from '#shared/base/store.ts'
import type { Bookmarks } from '#shared/protocol/bookmark-and-prefab-api.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { getCameras, restoreCameras } from '../../editor/views.ts'
import { host } from '../../platform/host.ts'
import { reportRejection, showNotice } from '../../platform/notices.ts'

const getBookmarkStore = defineSessionStore((): Bookmarks => ({}))

/** Loads the map's bookmarks, and stores them again when it is saved under another name. */
export function syncBookmarks(session: MapSession): Disposable {
  const store = getBookmarkStore(session)
  reportRejection(host.loadBookmarks(session.id).then((stored) => store.setState((added) => ({ ...stored, ...added }))))
  return toDisposable(
    getFileStore(session).subscribe(({ file }, previous) => {
      if (file?.handle !== previous.file?.handle && Object.keys(store.getState()).length > 0)
        reportRejection(host.saveBookmarks(session.id, store.getState()))
    }),
  )
}

export async function setBookmark(session: MapSession, digit: number): Promise<void> {
  const store = getBookmarkStore(session)
  store.setState({ [digit]: getCameras(session) })
  showNotice('info', `Bookmark ${digit} is set.`)
  await host.saveBookmarks(session.id, store.getState())
}

export function goToBookmark(session: MapSession, digit: number): void {
  const cameras = getBookmarkStore(session).getState()[digit]
  if (!cameras) return showNotice('info', `Bookmark ${digit} is not set. View › Bookmarks sets it.`)
  restoreCameras(session, cameras)
}
