// Dragging point entities over the surfaces of the 3D view.
import { isPointEntity } from '#shared/document/document.ts'
import { getVector, type Entity } from '#shared/document/entity.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import { getBoxCentre, getBoxCorners, getBoxSize, moveBox, type Box } from '#shared/geometry/box.ts'
import { roundFloatError } from '#shared/geometry/tolerances.ts'
import {
  add,
  addScaled,
  createAxisVector,
  mapAxes,
  scale,
  subtract,
  withAxis,
  ZERO,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import { getIconKind } from '#shared/queries/entity-icon.ts'
import { computeModelBox, transformModelBox } from '#shared/queries/model-geometry.ts'
import { getModelReference } from '#shared/queries/model-reference.ts'
import { includesModifiers } from '../commands/mouse-map.ts'
import { getSelectedEntities } from '../editor/selection-queries.ts'
import { createProjector, type Pointer } from '../editor/view.ts'
import type { DragConstraint } from './drag-constraint.ts'
import { isSupport, pickRestingOrigin, roundBoxOutwards } from './place-tool.ts'
import { getPointerStep, type ToolContext } from './tool.ts'

/** A box that is this near to a surface rests against it. */
const CONTACT_DISTANCE = 1.5
/** An entity that floats at most this high is held by the point of the floor below it. */
const MAX_FLOOR_DISTANCE = 64
/** Floors first. */
// prettier-ignore
const CONTACT_DIRECTIONS = [[2, -1], [0, -1], [0, 1], [1, -1], [1, 1], [2, 1]] as const

/** In the world. A prop rests by its model, and any other entity by its class's box, as in the game. */
function getRestingBox({ doc, getMesh }: ToolContext, entity: Entity): Box {
  const placed = getModelReference(doc, entity)?.pathKey ? getMesh?.(entity) : null
  if (!placed || placed.mesh.facing) return getObjectSolid(doc, entity.id)!.box!
  return moveBox(
    roundBoxOutwards(transformModelBox(placed.mesh.box, { ...placed.placement, offset: ZERO })),
    placed.placement.offset,
  )
}

/** The point of the first surface from the centre of `box` along a direction, within `maxGap` of the box. */
function findContact(
  { doc, visibleIndex }: ToolContext,
  box: Box,
  [axis, sign]: (typeof CONTACT_DIRECTIONS)[number],
  maxGap: number,
): Vec3 | null {
  const ray = { origin: getBoxCentre(box), direction: createAxisVector(axis, sign) }
  const hit = visibleIndex.findFirstHit(ray, (id) => isSupport(doc, id))
  return hit && hit.distance <= getBoxSize(box)[axis] / 2 + maxGap
    ? addScaled(ray.origin, ray.direction, hit.distance)
    : null
}

/**
 * Rests the selection on the surface under the pointer, if it holds only point entities. Lights and other icons that
 * touch no surface keep their height. `null` then, and in 2D. `moveInPlane` takes over where there
 * is no surface, and while an axis is locked.
 */
export function createSlideConstraint(
  start: ToolContext,
  pressed: Pointer,
  moveInPlane: DragConstraint,
): DragConstraint | null {
  const { doc, selection, view } = start
  const entities = getSelectedEntities(start).filter((entity) => isPointEntity(doc, entity))
  if (view.camera.kind !== '3d' || pressed.alt || entities.length < selection.objects.size) return null
  const worldBox = computeModelBox(entities.flatMap((entity) => getBoxCorners(getRestingBox(start, entity)).flat()))
  const contact = CONTACT_DIRECTIONS.map((direction) => findContact(start, worldBox, direction, CONTACT_DISTANCE)).find(
    Boolean,
  )
  if (!contact && entities.every((entity) => getIconKind(doc, entity))) return null
  const anchor =
    contact ??
    findContact(start, worldBox, CONTACT_DIRECTIONS[0], MAX_FLOOR_DISTANCE) ??
    withAxis(getBoxCentre(worldBox), 2, worldBox.min[2])
  const anchorOnScreen = createProjector(view)(anchor) ?? pressed
  const origin = getVector(entities[0]!, 'origin')
  const box = moveBox(worldBox, scale(origin, -1))
  const originToAnchor = subtract(anchor, origin)
  /** The last offset on a surface, less that of `moveInPlane` at the time. */
  let correction = ZERO

  return (context, pointer) => {
    const step = getPointerStep(context, pointer)
    const planeOffset = moveInPlane(context, pointer)
    if (includesModifiers(context.mouse, 'axisLock', pointer)) return planeOffset
    const point = { x: pointer.x + anchorOnScreen.x - pressed.x, y: pointer.y + anchorOnScreen.y - pressed.y }
    const resting = pointer.alt ? null : pickRestingOrigin({ context, box, step }, point, originToAnchor)
    if (resting) correction = subtract(subtract(resting, origin), planeOffset)
    return mapAxes((axis) => roundFloatError(add(planeOffset, correction)[axis]))
  }
}
