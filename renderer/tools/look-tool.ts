import { isPointEntity, type MapDocument } from '#shared/document/document.ts'
import { getVector, type Entity } from '#shared/document/entity.ts'
import { aimEntity, type Aim } from '#shared/edit/entities/aim-entity.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { add, addScaled, equal, mapAxes, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import { isPlayerStart } from '#shared/queries/entity-category.ts'
import { findLightTarget, getLightKey, isSun } from '#shared/queries/lights.ts'
import { formatFlightKeys } from '../commands/flight-keys.ts'
import { getCameraBasis } from '../editor/view.ts'
import { createAimPreview, findSurfacePoint } from './aim-drag.ts'
import type { Tool, ToolContext, ToolResult } from './tool.ts'

/** The distance of the target of an entity that looks at no surface. */
const TARGET_DISTANCE = 256

/** From an entity's origin to the camera that looks through it. */
export const getEyeOffset = (doc: MapDocument, entity: Entity): Vec3 =>
  isPlayerStart(entity) ? [0, 0, getProfile(doc).movement.eyeHeight] : ZERO

/** The draft's entity with the aim of the draft's camera. `null` if the entity is gone. */
function findCameraAim(context: ToolContext): { entity: Entity; aim: Aim } | null {
  const { doc, draft } = context
  if (draft?.kind !== 'look') return null
  const entity = doc.entities.get(draft.entityId)
  if (!entity) return null
  const { origin: eye, forward: direction } = getCameraBasis(draft.camera)
  const movesEntity = isPointEntity(doc, entity) && !isSun(doc, entity)
  const [origin, eyeOffset] = [getVector(entity, 'origin'), getEyeOffset(doc, entity)]
  const from = equal(eye, add(origin, eyeOffset))
    ? origin
    : mapAxes((axis) => Math.round(eye[axis] - eyeOffset[axis]) + 0)
  const hasTarget = movesEntity && getLightKey(doc, entity) && findLightTarget(doc, entity)
  const surfacePoint = hasTarget && findSurfacePoint(context, { origin: from, direction })
  return { entity, aim: { from, to: surfacePoint || addScaled(from, direction, TARGET_DISTANCE), movesEntity } }
}

function confirmAim(context: ToolContext): ToolResult {
  const found = findCameraAim(context)
  const edit = found ? aimEntity(context.doc, context.selection, found.entity, found.aim) : undefined
  return { edit, set: { tool: 'select' }, draft: null }
}

/** The draft's entity follows the 3D camera, until that is confirmed as one edit. */
export const LOOK_TOOL: Tool = {
  hint: ({ flight }) => `Right-drag aims, ${formatFlightKeys(flight)} moves. Enter or a click confirms, Esc cancels.`,
  cursor: () => 'default',
  marks: ({ view: { camera, width, height } }) =>
    camera.kind === '3d' ? [{ kind: 'cross', colour: 'handle', at: { x: width / 2, y: height / 2 } }] : [],
  draftPreview(context) {
    const found = findCameraAim(context)
    return found && createAimPreview(context, found.entity, found.aim)
  },
  confirm: confirmAim,
  click: confirmAim,
  startDrag: () => null,
}
