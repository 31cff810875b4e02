import { getDefinition } from '#shared/document/definitions.ts'
import { isPointEntity } from '#shared/document/document.ts'
import { withProperty, type Entity } from '#shared/document/entity.ts'
import { changeEntities } from '#shared/edit/entities/keys.ts'
import { findPropClass } from '#shared/edit/entities/props.ts'
import { getModelKey, hasModelKey, isSpritePath } from '#shared/queries/model-reference.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { getSelectedEntities, memoizeBySelection } from '../../editor/selection-queries.ts'
import { applyToolResult } from '../../tools/active-tool.ts'
import { startPlacementDrag, type NewEntity } from '../../tools/place-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { startEntityDrop } from '../entities/actions.ts'
import { getCachedPreview } from './model-previews.ts'

/** The selected entities that choose their model by a key. */
export const findSelectedProps = memoizeBySelection((doc, selection): readonly Entity[] =>
  getSelectedEntities({ doc, selection }).filter((entity) => isPointEntity(doc, entity) && hasModelKey(doc, entity)),
)

/** Gives the model at `path` to the selected props. Returns whether there are any. */
export function applyModel(session: MapSession, path: string): boolean {
  if (findSelectedProps(session.getState()).length === 0) return false
  void dispatchEdit(session, (state) =>
    changeEntities(state.doc, state.selection, findSelectedProps(state), 'Set Model', (entity) =>
      withProperty(entity, getModelKey(getDefinition(state.doc, entity)), path),
    ),
  )
  return true
}

function createNewProp(session: MapSession, path: string): NewEntity {
  const prop = findPropClass(session.getState().doc, path)
  const preview = getCachedPreview(session, path)
  const hasModelBox = prop.keys.length > 0 && !isSpritePath(path) && preview && 'box' in preview
  return { ...prop, modelBox: hasModelBox ? preview.box : undefined }
}

export const startModelDrop = (session: MapSession, path: string): void =>
  startEntityDrop(session, createNewProp(session, path))

/** Places the model at `path` on the surface in the middle of the 3D view. */
export function placeModel(session: MapSession, path: string): void {
  const context = getToolContext(session, '3d')
  const pointer = { x: context.view.width / 2, y: context.view.height / 2, shift: false, ctrl: false, alt: false }
  applyToolResult(session, startPlacementDrag(context, pointer, createNewProp(session, path)).finish(context))
}
