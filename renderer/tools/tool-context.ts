import type { GroupScope } from '#shared/document/group-scope.ts'
import type { FaceDefaults } from '#shared/edit/create.ts'
import type { GameRef } from '#shared/games/game.ts'
import { getProfile } from '#shared/games/profiles.ts'
import type { SpatialIndex } from '#shared/geometry/spatial-index.ts'
import type { Settings } from '#shared/protocol/settings.ts'
import { isSelectable } from '#shared/queries/visibility.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { getPlacedMesh, getUnloadedModelName } from '../assets/entity-meshes.ts'
import { getTextureSize } from '../assets/sizes.ts'
import { getCurrentTextureSet } from '../assets/texture-sets.ts'
import { getFlightKeys, getMouseMap } from '../commands/bindings.ts'
import { intersectsFocusBox } from '../editor/focus-box.ts'
import { getToolStore } from '../editor/tool-state.ts'
import type { ViewId } from '../editor/view.ts'
import { getView } from '../editor/views.ts'
import { getSnapStep, useWorkspace } from '../editor/workspace.ts'
import { useApp } from '../platform/app-state.ts'
import type { ToolContext } from './tool.ts'

/** The scale setting applies to the games whose textures have no one scale. */
export const getDefaultTextureScale = (map: GameRef, settings: Settings): number =>
  getProfile(map).textures.fixedScale ?? settings.textureScale

export function getFaceDefaults(session: MapSession): FaceDefaults {
  const scale = getDefaultTextureScale(session.getState().doc, useApp.getState().settings)
  return { texture: getToolStore(session).getState().texture, scale, textureSet: getCurrentTextureSet(session) }
}

/** The objects that are drawn, the locked ones too. */
export const getVisibleIndex = ({ space, visibility }: MapState): SpatialIndex =>
  space.index.withFilter((id) => !visibility.hidden.has(id))

export const getGroupScope = ({ openGroup }: MapState): GroupScope => ({
  openGroup,
  ignoreGroups: useWorkspace.getState().ignoreGroups,
})

export function getToolContext(session: MapSession, view: ViewId = useWorkspace.getState().activeView): ToolContext {
  const state = session.getState()
  const { doc, selection, space, visibility, openGroup } = state
  const workspace = useWorkspace.getState()
  const { settings } = useApp.getState()
  const toolState = getToolStore(session).getState()
  const focusBox = view === '3d' ? null : toolState.focusBox
  function isInFocus(id: number): boolean {
    const solid = focusBox && space.index.getSolid(id)
    return !solid || selection.objects.has(id) || intersectsFocusBox(solid, focusBox)
  }
  const isIdSelectable = (id: number): boolean => isSelectable(visibility, id) && isInFocus(id)
  return {
    ...workspace,
    ...toolState,
    doc,
    selection,
    openGroup,
    getTextureSize: (name) => getTextureSize(session, name),
    getMesh: (entity) => getPlacedMesh(session, doc, entity),
    getUnloadedModelName: (entity) => getUnloadedModelName(session, doc, entity),
    mouse: getMouseMap(settings),
    flight: getFlightKeys(settings),
    isSelectable: isIdSelectable,
    index: space.index.withFilter(isIdSelectable),
    visibleIndex: getVisibleIndex(state),
    fullIndex: space.index,
    view: getView(session, view),
    step: getSnapStep(workspace),
    faceDefaults: getFaceDefaults(session),
  }
}
