import { memoizeByName } from '../base/memoize-by-name.ts'
import type { MapDocument } from '../document/document.ts'
import { getClassname, getProperty, type Entity } from '../document/entity.ts'
import { getLightKey } from './lights.ts'

export type EntityCategory = 'lights' | 'props' | 'pickups' | 'monsters' | 'starts' | 'logic'

/** The first match applies. */
const CATEGORY_RULES: readonly (readonly [RegExp, EntityCategory])[] = [
  [/^(?:info_player_(?!intermission)|(?:info_ctfspawn|testplayerstart)$)/i, 'starts'],
  [/^(?:entity_)?light/i, 'lights'],
  [
    /^(?:item_(?:generic|breakable)|monster_furniture|env_(?:model|sprite|glow)|misc_(?:explobox2?|\w*model))$/i,
    'props',
  ],
  [/^(?:cycler|prop_|physics_|xen_)/i, 'props'],
  [/^(?:weapon|ammo_|item_|key_|world_items$)/i, 'pickups'],
  [/^(?:monster|enemy|npc)_/i, 'monsters'],
]

const findClassCategory = memoizeByName(
  (className) => CATEGORY_RULES.find(([classes]) => classes.test(className))?.[1] ?? null,
)

export const isPlayerStart = (entity: Entity): boolean => findClassCategory(getClassname(entity)) === 'starts'

/** `entity` is a point entity. One of an unlisted class is a prop if it names a model, and otherwise logic. */
export function getEntityCategory(doc: MapDocument, entity: Entity): EntityCategory {
  const category = findClassCategory(getClassname(entity))
  if (category) return category
  if (getLightKey(doc, entity)) return 'lights'
  return /\.(?:mdl|md2|sp[rz2])$/i.test(getProperty(entity, 'model') ?? '') ? 'props' : 'logic'
}

/** Whether the game draws anything for the point entity `entity`. Torches, flames and globes are lights with a model. */
export function isPointEntityDrawn(doc: MapDocument, entity: Entity): boolean {
  const category = getEntityCategory(doc, entity)
  if (category === 'lights') return /torch|flame|globe/i.test(getClassname(entity))
  return category !== 'logic' && category !== 'starts'
}
