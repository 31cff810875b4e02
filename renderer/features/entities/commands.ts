import { Cable, Globe, PackageMinus, PackagePlus, Package, Table2, TextSearch } from 'lucide-react'
import { isPointEntity } from '#shared/document/document.ts'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { addToEntity, moveToWorld } from '#shared/edit/entities/brush-entities.ts'
import { connectEntities, connectToEntities } from '#shared/edit/entities/connect.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { defineCommands, hasObjects } from '../../commands/command.ts'
import { createChoiceCommand, createToggleCommand } from '../../commands/workspace-commands.ts'
import { bindOperation, dispatchEdit, setSelection } from '../../editor/dispatch.ts'
import { getSelectedEntities } from '../../editor/selection-queries.ts'
import { hasMap } from '../../editor/sessions.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { activateTool } from '../../tools/active-tool.ts'
import { showProperties } from './actions.ts'
import { BrushEntityDialog } from './class-browser.tsx'
import { showClassBrowser } from './class-search.ts'
import { EntityReport } from './entity-report.tsx'

/** The entity that was selected last is the target. Without two, the eyedropper asks for it. */
function connectSelection(session: MapSession): void {
  const ids = getSelectedEntities(session.getState()).map(({ id }) => id)
  if (ids.length < 2) activateTool(session, 'connect')
  else void dispatchEdit(session, bindOperation(connectEntities, ids.slice(0, -1), ids.at(-1)!))
}

/** The entity that was selected first is the source. */
function connectFirstToOthers(state: MapState): EditResult {
  const [from = -1, ...targets] = getSelectedEntities(state).map(({ id }) => id)
  return connectToEntities(state.doc, state.selection, from, targets)
}

function addBrushes(state: MapState): EditResult {
  const { doc, selection } = state
  const target = getSelectedEntities(state).findLast((entity) => !isPointEntity(doc, entity))
  return target ? addToEntity(doc, selection, target.id) : { error: 'Select the brushes, and then the entity too.' }
}

function showWorldspawn(session: MapSession): void {
  setSelection(session, EMPTY_SELECTION)
  showProperties()
}

export const ENTITY_COMMANDS = defineCommands({
  'entity.browse': { title: 'Browse Classes', enabled: hasMap, run: showClassBrowser },
  'entity.make': {
    title: 'Turn into Entity…',
    icon: Package,
    enabled: hasObjects,
    run: () => showDialog(BrushEntityDialog),
  },
  'entity.add': {
    title: 'Add to Entity',
    icon: PackagePlus,
    enabled: hasObjects,
    run: (session) => dispatchEdit(session, addBrushes),
  },
  'entity.toWorld': {
    title: 'Move to World',
    icon: PackageMinus,
    enabled: hasObjects,
    run: (session) => dispatchEdit(session, bindOperation(moveToWorld)),
  },
  'entity.connect': { title: 'Connect', icon: Cable, enabled: hasMap, run: connectSelection },
  'entity.connectAll': {
    title: 'Connect First to All Others',
    enabled: hasObjects,
    run: (session) => dispatchEdit(session, connectFirstToOthers),
  },
  'entity.properties': { title: 'Entity Properties', enabled: hasMap, run: showProperties },
  'entity.world': { title: 'Map Properties', icon: Globe, enabled: hasMap, run: showWorldspawn },
  'entity.rawKeys': createToggleCommand('Raw Keys', Table2, 'rawKeys'),
  'entity.report': {
    title: 'Entity Report…',
    icon: TextSearch,
    enabled: hasMap,
    run: () => showDialog(EntityReport),
  },
  'links.all': createChoiceCommand('All Links', undefined, 'linkMode', 'all'),
  'links.connected': createChoiceCommand('Connected Links', undefined, 'linkMode', 'connected'),
  'links.selection': createChoiceCommand('Direct Links', undefined, 'linkMode', 'selection'),
  'links.none': createChoiceCommand('No Links', undefined, 'linkMode', 'none'),
})
