import { getTextCodec } from '#shared/base/text-codec.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { isActive } from '../../editor/sessions.ts'
import type { Point, ViewId } from '../../editor/view.ts'
import { paneElements } from '../../editor/views.ts'
import { useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage, reportRejection } from '../../platform/notices.ts'
import { getPanePointer } from '../../viewport/pane-input.ts'
import { pasteAtPointer, pasteConverted, serializeSelection } from '../editing/paste.ts'

export async function loadPrefab(path: string): Promise<MapDocument> {
  try {
    return readMap(await host.readPrefab(path), useApp.getState().settings.encoding)
  } catch (error) {
    throw error instanceof MapSyntaxError ? new Error(error.describe(path)) : error
  }
}

/** Without `position`, the prefab goes to the middle of the view. */
export async function insertPrefab(session: MapSession, path: string, view: ViewId, position?: Point): Promise<void> {
  const source = loadPrefab(path).then(
    ({ base }) => getTextCodec(base.encoding).decode(base.bytes),
    (error: unknown) => ({ error: getErrorMessage(error) }),
  )
  await pasteConverted(session, source, (text) => pasteAtPointer(session, text, view, position))
  if (isActive(session)) paneElements.get(view)?.focus()
}

/** For a drag that has just started in the panel: lets the views take the prefab. */
export function startPrefabDrop(session: MapSession, path: string): void {
  const abort = new AbortController()
  for (const [id, pane] of paneElements) {
    for (const name of ['dragenter', 'dragover'] as const)
      pane.addEventListener(name, (event) => event.preventDefault(), abort)
    pane.addEventListener(
      'drop',
      (event) => reportRejection(insertPrefab(session, path, id, getPanePointer(pane, event))),
      abort,
    )
  }
  addEventListener('dragend', () => abort.abort(), abort)
}

export function saveSelectionAsPrefab(
  session: MapSession,
  path: string,
  overwrite: boolean,
): Promise<'saved' | 'exists'> {
  const text = serializeSelection(session.getState(), false)
  // With the mark, it reads the same under every encoding setting.
  const mark = /\P{ASCII}/u.test(text) ? '\uFEFF' : ''
  return host.savePrefab(path, new TextEncoder().encode(mark + text), overwrite)
}
