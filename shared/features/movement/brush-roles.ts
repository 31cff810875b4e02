import type { Brush } from '../../document/brush.ts'
import { getOwner, type MapDocument } from '../../document/document.ts'
import { getClassname, getNumbers, type Entity } from '../../document/entity.ts'
import { isOmitted } from '../../document/group-tree.ts'
import { getProfile } from '../../games/profiles.ts'
import { getDecidingRule, isBlocking, isWorldEntity } from '../../queries/contents.ts'
import { CONTENTS, hasContents } from '../../queries/quake2-flags.ts'

/** What a brush does to a player. */
export type BrushRole = 'solid' | 'liquid' | 'ladder' | 'teleporter' | 'pusher'

const DOOR_CLASS = /^(?:func_door|momentary_door$)/i
const ROLES_BY_CLASS: ReadonlyMap<string, BrushRole> = new Map([
  ['func_water', 'liquid'],
  ['func_ladder', 'ladder'],
  ['trigger_teleport', 'teleporter'],
  ['trigger_push', 'pusher'],
])
const ROLES_BY_SKIN: ReadonlyMap<number, BrushRole> = new Map([
  [-3, 'liquid'],
  [-4, 'liquid'],
  [-5, 'liquid'],
  [-16, 'ladder'],
])

export const hasSpawnFlag = (entity: Entity, flag: number): boolean =>
  ((getNumbers(entity, 'spawnflags')[0] ?? 0) & flag) !== 0

/** `null` if the player passes through `brush` unaffected, as through a door or a layer that compiles leave out. */
export function getBrushRole(doc: MapDocument, brush: Brush): BrushRole | null {
  const { contents, tool } = getDecidingRule(doc, brush)
  if (contents === 'origin' || isOmitted(doc, brush.id)) return null
  const owner = getOwner(doc, brush)
  if (isWorldEntity(doc, owner)) {
    if (isBlocking(doc, brush, 'player')) return 'solid'
    const isLiquid = contents === 'liquid' || hasContents(doc, brush, CONTENTS.water | CONTENTS.slime | CONTENTS.lava)
    return isLiquid ? 'liquid' : null
  }
  const className = getClassname(owner)
  const { nonSolidClasses, hasSkinContents } = getProfile(doc).movement
  const isPassable =
    DOOR_CLASS.test(className) ||
    // A mod's volume may have any class name, but has the trigger texture.
    (!/^func_/i.test(className) && tool === 'trigger') ||
    nonSolidClasses.some(({ classes, flag }) => classes.test(className) && (!flag || hasSpawnFlag(owner, flag)))
  if (!isPassable && isBlocking(doc, brush, 'player')) return 'solid'
  const skinRole = hasSkinContents ? ROLES_BY_SKIN.get(getNumbers(owner, 'skin')[0] ?? 0) : undefined
  return skinRole ?? ROLES_BY_CLASS.get(className.toLowerCase()) ?? null
}
