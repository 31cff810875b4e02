import { formatNumbers } from '../../base/numbers.ts'
import type { Task } from '../../base/task.ts'
import type { Brush } from '../../document/brush.ts'
import { getBrushIds, getEntityBrushes, isPointEntity, type MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  getClassname,
  getVector,
  ownsWorldBrushes,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { ObjectBuilder } from '../../document/object-builder.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import { selectObjects } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { EditError } from '../../document/transaction.ts'
import { createFace } from '../../edit/create.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { getProfile } from '../../games/profiles.ts'
import { getTextureContents, getToolKind } from '../../games/tool-textures.ts'
import { createBoxFromCorners, getBoxCentre, moveBox, type Box } from '../../geometry/box.ts'
import { getBoxSides } from '../../geometry/plane.ts'
import { AXES, equal, mapAxes, withAxis, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { getBrushContents, isBlocking } from '../../queries/contents.ts'
import { countTextureUsage } from '../../queries/texture-usage.ts'
import { containsBox, doBoxesOverlap, findPlayerStart } from './player-start.ts'

/** Thicker than the 16 units by which compilers nudge a player start. */
const WALL_THICKNESS = 32

const PLAYER_START_CLASS = /^info_(?:player_start|player_deathmatch|ctfspawn)$/i
/** These act on the whole map from wherever they stand. */
const GLOBAL_ENTITY_CLASS =
  /^(?:light_environment|env_fog|game_player_equip|info_(?:texlights|compile_parameters|ctfdetect))$/i

export interface Cordon {
  readonly box: Box
  /** The player starts here, if the box has no start of its own and there is room. */
  readonly eye: Vec3 | null
}

const containsPoint = (box: Box, point: Vec3): boolean =>
  AXES.every((axis) => box.min[axis] < point[axis] && point[axis] < box.max[axis])

/** On whole units, and with room for the walls inside the world. */
function computeCordonBounds(doc: MapDocument, box: Box): Box {
  const { min, max } = createBoxFromCorners(box.min, box.max)
  const extent = getProfile(doc).limits.worldExtent - 2 * WALL_THICKNESS
  return {
    min: mapAxes((axis) => Math.max(-extent, Math.floor(min[axis]))),
    max: mapAxes((axis) => Math.min(extent, Math.ceil(max[axis]))),
  }
}

function overlapsBounds(doc: MapDocument, room: Box, brush: Brush): boolean {
  const { box } = getBrushSolid(doc, brush)
  return box !== null && doBoxesOverlap(box, room)
}

/** The entity's objects that go. A door stays or goes whole, and goes if its origin is outside, where it would leak. */
function findExcludedIds(doc: MapDocument, entity: Entity, room: Box): readonly Id[] {
  const className = getClassname(entity)
  const origin = getVector(entity, 'origin')
  if (isPointEntity(doc, entity)) {
    const stays = PLAYER_START_CLASS.test(className)
      ? containsBox(room, moveBox(getProfile(doc).playerHull, origin))
      : containsPoint(room, origin)
    return stays || GLOBAL_ENTITY_CLASS.test(className) ? [] : [entity.id]
  }
  const brushes = getEntityBrushes(doc, entity)
  if (ownsWorldBrushes(entity) || /^func_detail/i.test(className)) {
    return brushes.filter((brush) => !overlapsBounds(doc, room, brush)).map(({ id }) => id)
  }
  const pivot = brushes.find((brush) => getBrushContents(doc, brush) === 'origin')
  const pivotBox = pivot && getBrushSolid(doc, pivot).box
  const pivotPoint = pivotBox ? getBoxCentre(pivotBox) : origin
  const isAnchored = [origin, pivotPoint].every((point) => equal(point, ZERO) || containsPoint(room, point))
  const stays = isAnchored && brushes.some((brush) => overlapsBounds(doc, room, brush))
  return stays ? [] : getBrushIds(doc, entity.id)
}

const isObstacle = (doc: MapDocument, brush: Brush): boolean =>
  isBlocking(doc, brush, 'player') && getBrushSolid(doc, brush).volume > 0

/** The map's own textures are sure to be at hand. Its sky, if it has one, lets the sun in. */
function chooseWallTextures(doc: MapDocument): { floor: string; walls: string } {
  const names = [...countTextureUsage(doc).values()].sort((a, b) => b.faces - a.faces).map(({ name }) => name)
  const isSky = (name: string): boolean => getToolKind(doc, name) === 'sky'
  const isPlain = (name: string): boolean =>
    !getToolKind(doc, name) && getTextureContents(doc, name) === 'solid' && !/^(?:$|\{|sky|special\/)/i.test(name)
  const floor = names.find(isPlain) ?? getProfile(doc).textures.toolNames.nodraw
  return { floor, walls: names.find(isSky) ?? floor }
}

/** Six boxes around the room that do not overlap. */
function createWallBoxes({ min, max }: Box): Box[] {
  return AXES.flatMap((axis) => {
    const low = mapAxes((other) => min[other] - (other <= axis ? WALL_THICKNESS : 0))
    const high = mapAxes((other) => max[other] + (other <= axis ? WALL_THICKNESS : 0))
    return [
      { min: low, max: withAxis(high, axis, min[axis]) },
      { min: withAxis(low, axis, max[axis]), max: high },
    ]
  })
}

/**
 * The part of the map in the cordon's box, walled in, with each kind of player start that the whole has. What stays
 * keeps its id. Brushes are not cut: whatever of them lies beyond the walls is in the void, which compilers discard.
 */
export function* applyCordon(doc: MapDocument, { box, eye }: Cordon): Task<MapDocument | EditError> {
  const room = computeCordonBounds(doc, box)
  const excludedIds = doc.entities.values().flatMap((entity) => findExcludedIds(doc, entity, room))
  yield 0
  const part = deleteObjects(doc, selectObjects(excludedIds)).doc
  const points = part.entities.values().filter((entity) => isPointEntity(part, entity))
  const starts = points.filter((entity) => PLAYER_START_CLASS.test(getClassname(entity)))
  const hints = [...(eye ? [eye] : []), ...points.map((entity) => getVector(entity, 'origin'))]
  const obstacles = part.brushes.values().filter((brush) => isObstacle(part, brush))
  const startPoint = starts[0]
    ? getVector(starts[0], 'origin')
    : yield* findPlayerStart(
        room,
        getProfile(doc).playerHull,
        obstacles.map((brush) => getBrushSolid(doc, brush)),
        hints.filter((hint) => containsPoint(room, hint)),
      )
  if (!startPoint) return { error: 'There is no room for a player in the cordon. Make it larger, or move it.' }
  const origin = formatNumbers(startPoint)

  const objects = new ObjectBuilder(part)
  const { floor, walls } = chooseWallTextures(doc)
  for (const wall of createWallBoxes(room)) {
    // A large scale keeps down the faces and lightmaps of walls that nobody looks at.
    const defaults = { texture: wall.max[2] === room.min[2] ? floor : walls, scale: 4 }
    const faces = getBoxSides(wall).map((side) => createFace(doc.dialect, side, defaults))
    objects.addBrush(objects.getWorldId(), faces, false)
  }
  const getStartClasses = (entities: readonly Entity[]): Set<string> =>
    new Set(
      entities.map((entity) => getClassname(entity).toLowerCase()).filter((name) => PLAYER_START_CLASS.test(name)),
    )
  for (const className of getStartClasses(doc.entities.values())
    .add('info_player_start')
    .difference(getStartClasses(starts))) {
    objects.addPointEntity(createKeyLines(Object.entries({ classname: className, origin })))
  }
  const moved = points
    .filter((entity) => !containsPoint(room, getVector(entity, 'origin')))
    .map((entity) => withProperty(entity, 'origin', origin))
  return applyPatch(objects.toTransaction('Cordon').doc, { ...EMPTY_PATCH, entities: moved })
}
