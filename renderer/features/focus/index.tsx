import { Crop } from 'lucide-react'
import type { ReactNode } from 'react'
import { getAllObjectIds } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { growBox, type Box } from '#shared/geometry/box.ts'
import { withAxis } from '#shared/geometry/vec3.ts'
import { findStorey } from '#shared/queries/storey.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { defineCommands, hasSelection } from '../../commands/command.ts'
import { runCommand } from '../../commands/registry.ts'
import { getSelectionBounds } from '../../editor/selection-queries.ts'
import { hasMap, useSessionStore } from '../../editor/sessions.ts'
import { DEFAULT_BOX, getToolStore } from '../../editor/tool-state.ts'
import { getCameraBasis } from '../../editor/view.ts'
import { getView } from '../../editor/views.ts'
import { showNotice } from '../../platform/notices.ts'
import { getVisibleIndex } from '../../tools/tool-context.ts'
import type { Feature } from '../feature.ts'

/** In units. It includes what touches the selection, and the brushes of a storey's floor. */
const MARGIN = 16

const getLastBoxRef = defineSessionValue((): { current: Box | null } => ({ current: null }))

const getFocusBox = (session: MapSession): Box | null => getToolStore(session).getState().focusBox

const setFocusBox = (session: MapSession, focusBox: Box | null): void => getToolStore(session).setState({ focusBox })

function computeMapBox(session: MapSession): Box {
  const { doc } = session.getState()
  return growBox(computeBounds(doc, getAllObjectIds(doc)) ?? DEFAULT_BOX, MARGIN)
}

function computeSelectionBox(session: MapSession): Box | null {
  const box = getSelectionBounds(session.getState())
  return box && growBox(box, MARGIN)
}

/** Turning it on restores the last box. The first is that of the selection, or of the whole map. */
function toggleFocusBox(session: MapSession): void {
  const [box, lastBox] = [getFocusBox(session), getLastBoxRef(session)]
  if (box) lastBox.current = box
  setFocusBox(session, box ? null : (lastBox.current ?? computeSelectionBox(session) ?? computeMapBox(session)))
}

function focusOnStorey(session: MapSession): void {
  const state = session.getState()
  const storey = findStorey(state.doc, getVisibleIndex(state), getCameraBasis(getView(session, '3d').camera).origin)
  if (!storey) return showNotice('info', 'There is no floor below the 3D camera.')
  const { min, max } = computeMapBox(session)
  setFocusBox(session, {
    min: withAxis(min, 2, Math.round(storey.floor) - MARGIN),
    max: withAxis(max, 2, Math.floor(storey.top + 1e-3)),
  })
}

const commands = defineCommands({
  'focus.toggle': {
    title: 'Focus Box',
    icon: Crop,
    enabled: hasMap,
    checked: (session) => getFocusBox(session) !== null,
    run: toggleFocusBox,
  },
  'focus.selection': {
    title: 'Focus on the Selection',
    enabled: hasSelection,
    run: (session) => setFocusBox(session, computeSelectionBox(session)),
  },
  'focus.storey': { title: 'Focus on the Camera’s Storey', enabled: hasMap, run: focusOnStorey },
})

function FocusStatus(): ReactNode {
  const hasFocusBox = useSessionStore(getToolStore, (state) => state.focusBox !== null)
  return (
    hasFocusBox && (
      <button
        className="status-warning"
        title="The 2D views show only what reaches into the focus box. Click to turn it off."
        onClick={() => runCommand('focus.toggle')}
      >
        <Crop aria-hidden /> Focus
      </button>
    )
  )
}

export const FOCUS_FEATURE = { commands, StatusItem: FocusStatus } satisfies Feature
