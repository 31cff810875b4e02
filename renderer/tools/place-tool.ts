import { memoize, partition, sortBy } from 'es-toolkit'
import { getClassAppearance } from '#shared/document/class-appearance.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import { computePlacementOrigin, createPointEntity, type KeyPairs } from '#shared/edit/entities/point-entities.ts'
import { isLightClass } from '#shared/games/angle-conventions.ts'
import { getBoxCentre, getBoxSize, moveBox, type Box } from '#shared/geometry/box.ts'
import { buildBoxSolid } from '#shared/geometry/build-solid.ts'
import { snapPoint, snapToGrid } from '#shared/geometry/grid.ts'
import { add, addScaled, dot, mapAxes, subtract, withAxis, ZERO, type Axis, type Vec3 } from '#shared/geometry/vec3.ts'
import { findFloor, findUnobstructedOrigin, type FloorHit } from '#shared/queries/collision.ts'
import { isBlocking } from '#shared/queries/contents.ts'
import { computeExposure, findGaps, type Interval } from '#shared/queries/interior.ts'
import type { Point, Pointer } from '../editor/view.ts'
import { formatVector } from '../ui/format.ts'
import { createOutlineMarks } from './marks.ts'
import { pickSupportSurface } from './picking.ts'
import { pickPlacementBase } from './placement.ts'
import { createEditPreview, getPointerStep, type Drag, type OverlayMark, type Tool, type ToolContext } from './tool.ts'

const UP: Vec3 = [0, 0, 1]
/** Above the floor, for a light. A lower room has it halfway up. */
const LIGHT_HEIGHT = 128

/** A room that is still being built counts as inside the map while it sees the void in at most this fraction of directions. */
export const MAX_ROOM_EXPOSURE = 0.2
/** Moves a probe off the grid, where its rays would run along faces and edges. */
export const PROBE_OFFSET: Vec3 = [0.13, 0.17, 0.19]

/** An entity that is to be placed. */
export interface NewEntity {
  readonly className: string
  readonly keys?: KeyPairs
  /** The bounds of a prop's model, by which it rests in place of its class's box. */
  readonly modelBox?: Box
}

/** One pointer position's context for placing one entity. `box` is relative to its origin. */
interface Placement {
  readonly context: ToolContext
  readonly box: Box
  readonly step: number
  readonly isLight?: boolean
}

/** To whole units, so that origins stay whole. Less than a quarter of a unit is ignored. */
export const roundBoxOutwards = ({ min, max }: Box): Box => ({
  min: mapAxes((axis) => Math.floor(min[axis] + 0.25)),
  max: mapAxes((axis) => Math.max(Math.ceil(max[axis] - 0.25), Math.floor(min[axis] + 0.25) + 1)),
})

/** Whether an entity can rest against the object: a brush, but not a trigger or the like. */
export function isSupport(doc: MapDocument, id: Id): boolean {
  const brush = doc.brushes.get(id)
  return brush !== undefined && (isBlocking(doc, brush, 'player') || isBlocking(doc, brush, 'sight'))
}

function restOnSurface({ context, box, step }: Placement, surface: Vec3, normal: Vec3): Vec3 {
  const origin = computePlacementOrigin(box, surface, normal, step)
  return findUnobstructedOrigin(context.doc, context.visibleIndex, box, origin, step)
}

/**
 * The origin at which the box rests against the surface at `screenPoint` of the 3D view; `null` if there is none.
 * Along the surface, the origin is `originToAnchor` away from the picked point.
 */
export function pickRestingOrigin(placement: Placement, screenPoint: Point, originToAnchor = ZERO): Vec3 | null {
  const { context } = placement
  const hit = pickSupportSurface(context, screenPoint, (id) => isSupport(context.doc, id))
  if (!hit) return null
  const { normal } = context.visibleIndex.getSolid(hit.id)!.getPlane(hit.face)
  const tangent = addScaled(originToAnchor, normal, -dot(originToAnchor, normal))
  return restOnSurface(placement, subtract(hit.point, tangent), normal)
}

/** Stands on `floor`, above or below `point`. A light hangs above it. */
function placeOnFloor(placement: Placement, point: Vec3, { level, normal, ceiling }: FloorHit): Vec3 {
  if (!placement.isLight) return restOnSurface(placement, withAxis(point, 2, level), normal)
  return withAxis(point, 2, Math.round(Math.min(level + LIGHT_HEIGHT, (level + ceiling) / 2)))
}

/** `preferred` if it is inside the map, else the nearest origin along `axis` that is, else `preferred` all the same. */
function findInteriorOrigin(placement: Placement, point: Vec3, axis: Axis, preferred: Vec3): Vec3 {
  const { context, box, step } = placement
  const { doc, index, visibleIndex } = context
  const getProbe = (origin: Vec3): Vec3 => add(add(origin, getBoxCentre(box)), PROBE_OFFSET)
  const getExposure = memoize((origin: Vec3) => computeExposure(doc, index, getProbe(origin)))
  if (getExposure(preferred) === 0) return preferred

  const size = getBoxSize(box)[axis]
  function placeInGap({ min, max }: Interval): Vec3 {
    if (axis !== 2 || max - min < size) {
      const centre = (min + max) / 2 - getBoxCentre(box)[axis]
      return withAxis(point, axis, snapToGrid(centre, max - min >= size + step ? step : 1))
    }
    const floor = findFloor(doc, visibleIndex, withAxis(point, 2, min + 1), min - 1)
    // On the line of a wall, that is the top of the wall.
    const isInGap = floor && Math.abs(floor.level - min) <= 1
    return placeOnFloor(placement, point, {
      ...(isInGap ? floor : { level: Math.round(min), normal: UP }),
      ceiling: max,
    })
  }
  const getDistance = ({ min, max }: Interval): number => Math.max(min - point[axis], point[axis] - max)
  const gaps = sortBy(findGaps(doc, visibleIndex, getProbe(point), axis), [getDistance])
  const [fitting, tooSmall] = partition(gaps, ({ min, max }) => max - min >= size)
  const candidates = fitting.map(placeInGap)
  return (
    [...candidates, ...tooSmall.map(placeInGap)].find((origin) => getExposure(origin) === 0) ??
    [preferred, ...candidates].find((origin) => getExposure(origin) <= MAX_ROOM_EXPOSURE) ??
    preferred
  )
}

/**
 * In 3D the entity rests against the brush under the pointer. In 2D it is level with the last selection: in the top
 * view it stands on the floor under that, if there is one. Where that is outside the map or in a wall, it goes to the
 * nearest room along the view's axis. Having found something to rest on, it steps out of any other brush.
 */
export function getPlacementOrigin(context: ToolContext, pointer: Pointer, className: string, modelBox?: Box): Vec3 {
  const { doc, visibleIndex, view } = context
  const step = getPointerStep(context, pointer)
  const box = modelBox ? roundBoxOutwards(modelBox) : getClassAppearance(doc, className).box
  const placement = { context, box, step, isLight: isLightClass(className) }
  const { point, axis, base, height } = pickPlacementBase(context, pointer)
  if (view.camera.kind === '3d') {
    return pickRestingOrigin(placement, pointer) ?? restOnSurface(placement, withAxis(point, axis, base), UP)
  }
  const middle = snapPoint(withAxis(point, axis, base + height / 2), step)
  const floor = axis === 2 && findFloor(doc, visibleIndex, withAxis(middle, 2, base + height + 1), base)
  return findInteriorOrigin(placement, middle, axis, floor ? placeOnFloor(placement, middle, floor) : middle)
}

export function getEntityBoxMarks({ doc, view }: ToolContext, className: string, origin: Vec3): OverlayMark[] {
  const box = moveBox(getClassAppearance(doc, className).box, origin)
  return createOutlineMarks(view, buildBoxSolid(box).getPolygons(), 'selection')
}

/** Shows the entity under the pointer, and places it on release. */
export function startPlacementDrag(context: ToolContext, pointer: Pointer, entity: NewEntity): Drag {
  const { className, keys, modelBox } = entity
  const origin = getPlacementOrigin(context, pointer, className, modelBox)
  const edit = createPointEntity(context.doc, className, origin, keys)
  return {
    preview: { readout: `${className} at ${formatVector(origin)}`, ...createEditPreview(edit) },
    moveTo: (now, to) => startPlacementDrag(now, to, entity),
    finish: () => ({ edit }),
  }
}

export const PLACE_TOOL: Tool = {
  hint: ({ entityClass }) => `Click to place ${entityClass}. Choose another class in the Classes tab.`,
  cursor: () => 'crosshair',
  hoverMarks: (context, pointer) =>
    getEntityBoxMarks(context, context.entityClass, getPlacementOrigin(context, pointer, context.entityClass)),
  click: (context, pointer) =>
    pointer.double ? null : startPlacementDrag(context, pointer, { className: context.entityClass }).finish(context),
  startDrag: (context, pointer) => startPlacementDrag(context, pointer, { className: context.entityClass }),
}
