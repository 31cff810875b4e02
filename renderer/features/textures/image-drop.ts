import { isImageFile } from '#shared/base/file-kinds.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getActiveSession, hasMap } from '../../editor/sessions.ts'
import { paneElements } from '../../editor/views.ts'
import { reportRejection, showNotice } from '../../platform/notices.ts'
import { pickFace } from '../../tools/click-face.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { getPanePointer } from '../../viewport/pane-input.ts'

function findFaceUnderDrop(session: MapSession, event: DragEvent): FaceRef | undefined {
  const target = event.target as Element
  const [viewId, pane] = paneElements.entries().find(([, element]) => element.contains(target)) ?? []
  // The UV editor can cover a pane.
  if (!pane || target.closest('.uv-panel')) return undefined
  return pickFace(getToolContext(session, viewId), getPanePointer(pane, event))?.ref
}

/** Imports the images that are dropped on the window. The files feature opens all other files. */
export function addImageDropListener(): void {
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])].filter(isImageFile)
    const session = getActiveSession()
    if (files.length === 0) return
    if (!hasMap(session)) return showNotice('info', 'Open a map first: an image becomes a texture of that map’s game.')
    const { doc } = session.getState()
    const face = findFaceUnderDrop(session, event)
    const target = face && { brush: doc.brushes.get(face.brush)!, face: face.face }
    reportRejection(import('./import-images.ts').then(({ importImages }) => importImages(session, files, target)))
  })
}
