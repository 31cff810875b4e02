import type { Brush } from '../document/brush.ts'
import { getOwner, type MapDocument } from '../document/document.ts'
import { getClassname, getNumbers, isWorldspawn, type Entity } from '../document/entity.ts'
import type { GameRef } from '../games/game.ts'
import { getProfile } from '../games/profiles.ts'
import type { Contents, TextureRule } from '../games/texture-rules.ts'
import { getTextureRule, getToolKind } from '../games/tool-textures.ts'
import { CONTENTS, hasContents } from './quake2-flags.ts'

/** The rule of the face that decides the brush's contents. */
export function getDecidingRule(map: GameRef, { slab: { textures }, firstFace, faceCount }: Brush): TextureRule {
  let deciding = getTextureRule(map, faceCount ? textures[firstFace]! : '')
  for (let face = firstFace + 1; face < firstFace + faceCount; face++) {
    const rule = getTextureRule(map, textures[face]!)
    if ((rule.priority ?? 0) > (deciding.priority ?? 0)) deciding = rule
  }
  return deciding
}

/** What the brush's textures make of it, whichever entity holds it. */
export const getBrushContents = (map: GameRef, brush: Brush): Contents => getDecidingRule(map, brush).contents

/** Whether the game's compiler builds the world's hull from this entity's brushes. */
export const isHullEntity = (map: GameRef, entity: Entity): boolean =>
  getProfile(map).solidity.hullClasses.test(getClassname(entity)) &&
  (isWorldspawn(entity) || !getNumbers(entity, 'zhlt_detaillevel')[0])

/** Whether the entity's brushes are part of the compiled world, as structure or as detail. */
export const isWorldEntity = (map: GameRef, entity: Entity): boolean =>
  getProfile(map).solidity.worldClasses.test(getClassname(entity))

/** What a brush may stop. `sight` is for brushes that are something to see or stand behind, drawn or not. */
export type BlockedThing = 'void' | 'player' | 'light' | 'sight'

type EntityBlocking = Readonly<Record<BlockedThing, boolean>>

function computeEntityBlocking(map: GameRef, entity: Entity): EntityBlocking {
  const { passableClasses, castsShadows } = getProfile(map).solidity
  const className = getClassname(entity)
  return {
    void: isHullEntity(map, entity),
    player: !passableClasses.test(className),
    light: castsShadows((key) => getNumbers(entity, key)[0] ?? 0, isWorldEntity(map, entity), className),
    sight: !/^trigger_/i.test(className),
  }
}

const entityBlockingCache = new WeakMap<Entity, GameRef & EntityBlocking>()

function getEntityBlocking(map: GameRef, entity: Entity): EntityBlocking {
  const cached = entityBlockingCache.get(entity)
  if (cached?.game === map.game) return cached
  const blocking = { game: map.game, ...computeEntityBlocking(map, entity) }
  entityBlockingCache.set(entity, blocking)
  return blocking
}

const QUAKE2_PASSABLE = CONTENTS.lava | CONTENTS.slime | CONTENTS.water | CONTENTS.mist | CONTENTS.areaPortal
const QUAKE2_UNSEEN = QUAKE2_PASSABLE | CONTENTS.clip | CONTENTS.origin
const QUAKE2_TRANSPARENT = QUAKE2_UNSEEN | CONTENTS.window | CONTENTS.translucent

/** The bits of Quake 2's contents that let each thing pass. */
const QUAKE2_OPEN_CONTENTS: Readonly<Record<BlockedThing, number>> = {
  void: QUAKE2_TRANSPARENT,
  player: QUAKE2_PASSABLE | CONTENTS.origin,
  light: QUAKE2_TRANSPARENT,
  sight: QUAKE2_UNSEEN,
}

function hasTriggerFace(map: GameRef, { slab: { textures }, firstFace, faceCount }: Brush): boolean {
  for (let face = firstFace; face < firstFace + faceCount; face++)
    if (getToolKind(map, textures[face]!) === 'trigger') return true
  return false
}

/** Whether `brush` stops `thing`, by its entity, its textures and its flags. Sky and NODRAW stop everything. */
export function isBlocking(doc: MapDocument, brush: Brush, thing: BlockedThing): boolean {
  if (!getEntityBlocking(doc, getOwner(doc, brush))[thing]) return false
  if (hasContents(doc, brush, QUAKE2_OPEN_CONTENTS[thing])) return false
  const { contents, passesPlayer } = getDecidingRule(doc, brush)
  if (contents !== 'solid') return contents === 'clip' && thing === 'player' && !passesPlayer
  if (thing === 'void') return !brush.detail
  return thing !== 'sight' || !hasTriggerFace(doc, brush)
}
