import type { MapSession } from '#shared/session/map-session.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { selectFaces } from '#shared/document/selection.ts'
import { withAxis } from '#shared/geometry/vec3.ts'
import { defineCommands } from '../../commands/command.ts'
import { showContextMenu } from '../../editor/context-menu.ts'
import { setSelection } from '../../editor/dispatch.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getPickRay, type Camera3D } from '../../editor/view.ts'
import { getActivePane, getCursorOrCentre, getView, moveCamera } from '../../editor/views.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { applyToolResult } from '../../tools/active-tool.ts'
import { pickFace } from '../../tools/click-face.ts'
import { startPlacementDrag } from '../../tools/place-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { openViewMenu } from '../../viewport/pane-input.ts'

function placeEntityAtCursor(session: MapSession): void {
  const context = getToolContext(session)
  applyToolResult(
    session,
    startPlacementDrag(context, getCursorOrCentre(session), { className: context.entityClass }).finish(context),
  )
}

function selectFaceAtCursor(session: MapSession): void {
  const ref = pickFace(getToolContext(session), getCursorOrCentre(session))?.ref
  if (ref) setSelection(session, selectFaces([ref]))
  else showNotice('info', 'There is no face under the cursor. Point at a brush first.')
}

/** Along the axis that the view cannot show, the camera stays where it is. */
function moveCameraToCursor(session: MapSession): void {
  const { view } = getToolContext(session)
  if (view.camera.kind !== '2d') return
  const depth = view.camera.axes[2]
  const camera = getView(session, '3d').camera as Camera3D
  moveCamera(session, '3d', () => ({
    ...camera,
    eye: withAxis(getPickRay(view, getCursorOrCentre(session)).origin, depth, camera.eye[depth]),
  }))
}

/** For the focused list or UV editor, else for the active view. */
function openContextMenu(session: MapSession): void {
  const focused = document.activeElement
  if (focused instanceof HTMLCanvasElement) {
    const at = { x: focused.clientWidth / 2, y: focused.clientHeight / 2 }
    return showContextMenu({ source: 'uv', owner: focused, at })
  }
  const row = document.getElementById(focused?.getAttribute('aria-activedescendant') ?? '')
  if (row?.closest('[data-has-menu]')) {
    const { x, y, width, height } = row.getBoundingClientRect()
    const position = { clientX: x + width / 2, clientY: y + height / 2 }
    row.dispatchEvent(new MouseEvent('contextmenu', { ...position, bubbles: true, cancelable: true }))
  } else openViewMenu(session, useWorkspace.getState().activeView, getActivePane()!, getCursorOrCentre(session))
}

/** These act where the cursor is, or where a context menu was opened. */
export const CURSOR_COMMANDS = defineCommands({
  'entity.place': {
    title: 'Place Entity',
    subject: (session) => `(${getToolStore(session).getState().entityClass})`,
    enabled: hasMap,
    run: placeEntityAtCursor,
  },
  'select.face': { title: 'Select Face under the Cursor', enabled: hasMap, run: selectFaceAtCursor },
  'go.cursor': {
    title: 'Bring the 3D Camera Here',
    enabled: (session) => hasMap(session) && useWorkspace.getState().activeView !== '3d',
    run: moveCameraToCursor,
  },
  'view.menu': { title: 'Context Menu', enabled: hasMap, run: openContextMenu },
})
