import { Eye, SunMedium } from 'lucide-react'
import { watchStores } from '#shared/base/store.ts'
import { isPointEntity, type MapDocument } from '#shared/document/document.ts'
import { getVector, isWorldspawn, type Entity } from '#shared/document/entity.ts'
import { add, addScaled, distance, type Vec3 } from '#shared/geometry/vec3.ts'
import { getArrowDirection } from '#shared/queries/entity-appearance.ts'
import { findSun, getLightDirection, getLightKey, isAimable, isSun } from '#shared/queries/lights.ts'
import { computeOrientation, getOrientation } from '#shared/queries/orientation.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { createCondition, defineCommands } from '../../commands/command.ts'
import { getEntityCentre, getSelectedEntities } from '../../editor/selection-queries.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getToolStore, type ToolId } from '../../editor/tool-state.ts'
import { getPickRay, type Camera3D } from '../../editor/view.ts'
import { getView, getViewStore, moveCamera, paneElements } from '../../editor/views.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { activateTool, confirmDraft } from '../../tools/active-tool.ts'
import { findSelectedLight, findSurfacePoint } from '../../tools/aim-drag.ts'
import { getEyeOffset } from '../../tools/look-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import type { Feature } from '../feature.ts'

const DOWN: Vec3 = [0, 0, -1]
/** The sun's arrow starts at this share of the distance to the surface ahead, and no further than `MAX_ARROW_DISTANCE`. */
const ARROW_DISTANCE_SHARE = 0.7
const MAX_ARROW_DISTANCE = 512

const isAimTool = (tool: ToolId): boolean => tool === 'aim' || tool === 'look'
const getCamera = (session: MapSession): Camera3D => getView(session, '3d').camera as Camera3D
const getDraftKind = (session: MapSession): string | undefined => getToolStore(session).getState().draft?.kind

function findSunToAim(session: MapSession): Entity | undefined {
  const state = session.getState()
  const selected = findSelectedLight(state)
  const sun = selected && isSun(state.doc, selected) ? selected : findSun(state.doc)
  if (!sun) showNotice('info', 'This map has no sun. Add a light_environment or, in Quake, set _sunlight on the world.')
  return sun
}

/** The sun has no position that matters, so its arrow starts in open space, in the upper half of the 3D view. */
function aimSun(session: MapSession): void {
  if (getDraftKind(session) === 'aim') return activateTool(session, 'select')
  const sun = findSunToAim(session)
  if (!sun) return
  const context = getToolContext(session, '3d')
  const ray = getPickRay(context.view, { x: context.view.width / 2, y: context.view.height / 4 })
  const surfacePoint = findSurfacePoint(context, ray)
  const openDistance = surfacePoint ? distance(ray.origin, surfacePoint) * ARROW_DISTANCE_SHARE : Infinity
  const from = addScaled(ray.origin, ray.direction, Math.min(openDistance, MAX_ARROW_DISTANCE))
  activateTool(session, 'aim', { draft: { kind: 'aim', entityId: sun.id, from } })
}

/** The selected entity, if it is the only one, and is a light or has a direction. */
function findSelectedAimable(state: MapState): Entity | undefined {
  const [entity, other] = getSelectedEntities(state)
  return entity && !other && (getLightKey(state.doc, entity) || getArrowDirection(state.doc, entity))
    ? entity
    : undefined
}

/** `null` for the sun, whose position does not matter. */
function getEyePosition(doc: MapDocument, entity: Entity): Vec3 | null {
  if (isSun(doc, entity)) return null
  return isPointEntity(doc, entity)
    ? add(getVector(entity, 'origin'), getEyeOffset(doc, entity))
    : getEntityCentre(doc, entity.id)
}

/** With nothing selected, the entity is the sun. */
function lookThroughEntity(session: MapSession): void {
  if (getDraftKind(session) === 'look') return confirmDraft(session)
  const state = session.getState()
  const { doc } = state
  const entity = (getDraftKind(session) !== 'aim' && findSelectedAimable(state)) || findSunToAim(session)
  if (!entity) return
  const isLight = isWorldspawn(entity) || getLightKey(doc, entity)
  if (isLight && !isAimable(doc, entity))
    return showNotice('info', 'This light shines in all directions. Select a light_spot.')
  const oldCamera = getCamera(session)
  const { pitch, yaw } = isLight
    ? computeOrientation(getLightDirection(doc, entity) ?? DOWN)
    : getOrientation(doc, entity)
  const camera: Camera3D = { kind: '3d', eye: getEyePosition(doc, entity) ?? oldCamera.eye, pitch, yaw }
  useWorkspace.setState(({ maximisedView }) => ({ activeView: '3d', maximisedView: maximisedView && '3d' }))
  paneElements.get('3d')?.focus()
  activateTool(session, 'look', { draft: { kind: 'look', entityId: entity.id, camera, oldCamera } })
}

const commands = defineCommands({
  'tool.look': {
    title: 'Aim by Looking through the Entity',
    icon: Eye,
    enabled: createCondition('Select one entity that has a direction first, or nothing for the sun.', (session) => {
      const state = session.getState()
      const isAiming = isAimTool(getToolStore(session).getState().tool)
      return (
        hasMap(session) && (isAiming || state.selection.objects.size === 0 || findSelectedAimable(state) !== undefined)
      )
    }),
    checked: (session) => getDraftKind(session) === 'look',
    run: lookThroughEntity,
  },
  'tool.aim': {
    title: 'Aim the Sun',
    icon: SunMedium,
    enabled: (session) => hasMap(session) && getDraftKind(session) !== 'look',
    checked: (session) => getDraftKind(session) === 'aim',
    run: aimSun,
  },
})

/** Puts the 3D camera at the entity while it is looked through, and leaves the tool when there is nothing to aim. */
function activate(session: MapSession): Disposable {
  const stack = new DisposableStack()
  const toolStore = getToolStore(session)
  toolStore.subscribe(({ draft }, { draft: oldDraft }) => {
    if (draft?.kind === 'look' && oldDraft?.kind !== 'look') moveCamera(session, '3d', () => draft.camera)
    else if (draft?.kind !== 'look' && oldDraft?.kind === 'look') moveCamera(session, '3d', () => oldDraft.oldCamera)
  })
  getViewStore(session).subscribe(() => {
    const { draft } = toolStore.getState()
    const camera = getCamera(session)
    if (draft?.kind === 'look' && draft.camera !== camera) toolStore.setState({ draft: { ...draft, camera } })
  })
  function isToolIdle(): boolean {
    const { tool, draft } = toolStore.getState()
    return isAimTool(tool) && !(draft && 'entityId' in draft && session.getState().doc.entities.get(draft.entityId))
  }
  stack.use(watchStores(isToolIdle, (isIdle) => isIdle && activateTool(session, 'select')))
  return stack
}

export const LIGHT_AIM_FEATURE = { commands, activate } satisfies Feature
