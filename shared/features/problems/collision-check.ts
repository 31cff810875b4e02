import { formatNumbers } from '../../base/numbers.ts'
import type { Brush } from '../../document/brush.ts'
import { getClassAppearance } from '../../document/class-appearance.ts'
import { getOwner, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, getVector, withProperty, type Entity } from '../../document/entity.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { moveBox, type Box } from '../../geometry/box.ts'
import { getBoxPlanes, getMaxSignedDistance } from '../../geometry/plane.ts'
import { VERTEX_EPSILON } from '../../geometry/tolerances.ts'
import { equal, type Vec3 } from '../../geometry/vec3.ts'
import { findCollidingBrushes, findUnobstructedOrigin } from '../../queries/collision.ts'
import { isBlocking, isWorldEntity } from '../../queries/contents.ts'
import { validateValue } from '../../queries/value-types.ts'
import type { CheckContext, ProblemCheck } from './check.ts'
import { createEntityFix } from './fixes.ts'

/** What has to stand in the open. Logic and sounds work as well from inside a wall. */
const PLACED_CLASS =
  /^(?:info_(?:player_|ctfspawn|teleport_dest)|weapon_|ammo_|item_(?!generic|breakable|grapple)|monster_|enemy_|light(?:$|_spot))/i

const PLAYER_CLASS = /^info_(?:player_(?:start|deathmatch|coop)|ctfspawn)$/i

const isWorldBrush = (doc: MapDocument, brush: Brush): boolean => isWorldEntity(doc, getOwner(doc, brush))

function isOriginInSolid(entity: Entity, { doc, index }: CheckContext): boolean {
  const origin = getVector(entity, 'origin')
  return index.findNear(getBoxPlanes({ min: origin, max: origin }, 0)).some((id) => {
    const brush = doc.brushes.get(id)
    if (!brush || !isBlocking(doc, brush, 'sight') || !isBlocking(doc, brush, 'player')) return false
    return (
      isWorldBrush(doc, brush) && getMaxSignedDistance(getBrushSolid(doc, brush).getPlanes(), origin) < -VERTEX_EPSILON
    )
  })
}

/** Around its origin. Quake 2 lifts a player who appears, so mappers sink the spawn points to hide their pads. */
function getCollisionBox(doc: MapDocument, entity: Entity): Box {
  const isLifted = doc.dialect.extras === 'quake2' && PLAYER_CLASS.test(getClassname(entity))
  return moveBox(getClassAppearance(doc, getClassname(entity)).box, [0, 0, isLifted ? 10 : 0])
}

const findFreeOrigin = ({ doc, index }: CheckContext, entity: Entity): Vec3 =>
  findUnobstructedOrigin(doc, index, getCollisionBox(doc, entity), getVector(entity, 'origin'), 1)

const moveOutOfSolidFix = createEntityFix(
  'Move It Clear',
  (entity, _, scene) => withProperty(entity, 'origin', formatNumbers(findFreeOrigin(scene, entity))),
  (scene, { object }) => {
    const entity = scene.doc.entities.get(object!)!
    return !equal(findFreeOrigin(scene, entity), getVector(entity, 'origin'))
  },
)

function findCollisionError(entity: Entity, scene: CheckContext): string | undefined {
  const { doc, index } = scene
  if (!PLACED_CLASS.test(getClassname(entity)) || !isPointEntity(doc, entity)) return undefined
  if (validateValue('vector', getProperty(entity, 'origin') ?? '')) return undefined
  if (isOriginInSolid(entity, scene)) return 'Its origin lies inside a solid brush.'
  if (!PLAYER_CLASS.test(getClassname(entity))) return undefined
  const body = moveBox(getCollisionBox(doc, entity), getVector(entity, 'origin'))
  return findCollidingBrushes(doc, index, body).some((brush) => isWorldBrush(doc, brush))
    ? 'Its box reaches into a brush, where a player can be stuck.'
    : undefined
}

export const COLLISION_CHECK: ProblemCheck = {
  id: 'buried',
  title: 'Entity inside a wall',
  severity: 'warning',
  checkEntity: findCollisionError,
  fixes: [moveOutOfSolidFix],
}
