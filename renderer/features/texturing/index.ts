import type { MapSession } from '#shared/session/map-session.ts'
import { isActive } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { reportRejection } from '../../platform/notices.ts'
import type { Feature } from '../feature.ts'
import { FACE_COMMANDS } from './commands.ts'
import { FaceOptions } from './face-options.tsx'
import { FacePanel } from './face-panel.tsx'
import { loadHotspots } from './hotspots.ts'
import './texturing.css'

/** Selecting faces or activating the face tool switches the inspector from the Entity tab to the Face tab. */
function activate(session: MapSession): Disposable {
  function showFacePanel(): void {
    if (isActive(session) && useWorkspace.getState().inspectorTab === 'entity')
      useWorkspace.setState({ inspectorTab: 'face' })
  }
  getToolStore(session).subscribe(
    ({ tool }, previous) => tool === 'face' && previous.tool !== 'face' && showFacePanel(),
  )
  return session.subscribe(
    ({ selection }, previous) => selection.faces.size > 0 && selection !== previous.selection && showFacePanel(),
  )
}

export const TEXTURING_FEATURE = {
  commands: FACE_COMMANDS,
  start: () => reportRejection(loadHotspots()),
  activate,
  panels: { face: { title: 'Face', Panel: FacePanel } },
  toolOptions: { face: FaceOptions },
} satisfies Feature
