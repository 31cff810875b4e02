import { toDisposable } from '#shared/base/store.ts'
import { isWorldspawn, type Entity } from '#shared/document/entity.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { createBrushEntity } from '#shared/edit/entities/brush-entities.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { bindOperation, dispatchEdit, setSelection } from '../../editor/dispatch.ts'
import { getEntityObjectIds } from '../../editor/selection-queries.ts'
import { isActive } from '../../editor/sessions.ts'
import { showToolPreview } from '../../editor/tool-preview.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { getActivePane, paneElements } from '../../editor/views.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { activateTool, applyToolResult } from '../../tools/active-tool.ts'
import { startPlacementDrag, type NewEntity } from '../../tools/place-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import type { Drag } from '../../tools/tool.ts'
import { getPanePointer } from '../../viewport/pane-input.ts'

export const showProperties = (): void => useWorkspace.setState({ inspectorTab: 'entity' })

const focusView = (): void => getActivePane()?.focus()

export function startEntityPlacement(session: MapSession, entityClass: string): void {
  activateTool(session, 'entity', { entityClass })
  focusView()
}

export async function convertSelectionToEntity(session: MapSession, className: string): Promise<void> {
  if ('error' in (await dispatchEdit(session, bindOperation(createBrushEntity, className)))) return
  showProperties()
  focusView()
}

/** Worldspawn's page shows when nothing is selected, so its brushes are left out. */
export function selectEntities(session: MapSession, entities: readonly Entity[]): void {
  const { doc } = session.getState()
  setSelection(
    session,
    selectObjects(entities.flatMap((entity) => (isWorldspawn(entity) ? [] : getEntityObjectIds(doc, entity.id)))),
  )
  showProperties()
}

/** For a drag that has just started in the browser: lets the views show the entity, and take it. */
export function startEntityDrop(session: MapSession, entity: NewEntity): void {
  const abort = new AbortController()
  const { signal } = abort
  function end(): void {
    abort.abort()
    showToolPreview(session, null)
  }
  for (const [id, pane] of paneElements) {
    const createDrag = (event: DragEvent): Drag => {
      event.preventDefault()
      return startPlacementDrag(getToolContext(session, id), getPanePointer(pane, event), entity)
    }
    const drop = (event: DragEvent): void => {
      end()
      applyToolResult(session, createDrag(event).finish(getToolContext(session, id)))
      pane.focus()
    }
    for (const name of ['dragenter', 'dragover'] as const) {
      pane.addEventListener(name, (event) => showToolPreview(session, createDrag(event).preview, id), { signal })
    }
    pane.addEventListener('dragleave', () => showToolPreview(session, null), { signal })
    pane.addEventListener('drop', drop, { signal })
  }
  addEventListener('dragend', end, { signal })
}

/** The inspector shows the classes while the entity tool is active, and then the properties of what was placed. */
export const subscribeToEntityTool = (session: MapSession): Disposable =>
  toDisposable(
    getToolStore(session).subscribe(({ tool }, previous) => {
      if (tool === previous.tool || !isActive(session)) return
      if (tool === 'entity') useWorkspace.setState({ inspectorTab: 'classes' })
      else if (previous.tool === 'entity' && useWorkspace.getState().inspectorTab === 'classes') showProperties()
    }),
  )
