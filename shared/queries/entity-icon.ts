import { memoizeByName } from '../base/memoize-by-name.ts'
import type { MapDocument } from '../document/document.ts'
import { getClassname, type Entity } from '../document/entity.ts'
import { isPlayerStart } from './entity-category.ts'
import { getLightDirection, getLightKey } from './lights.ts'

export type IconKind = 'light' | 'spotlight' | 'sun' | 'sound' | 'camera' | 'path' | 'target' | 'effect' | 'logic'

/** The width and height of an icon, in units. */
export const ICON_SIZE = 20

/** The first match counts. */
const ICON_RULES: readonly (readonly [RegExp, IconKind])[] = [
  [/^(?:light_environment|info_sunlight)$/i, 'sun'],
  [/^ambient_|_(?:sound|cdaudio|noisemaker|sentence)$|speaker$/i, 'sound'],
  [/_(?:camera|intermission|overview_point)$/i, 'camera'],
  [/^(?:path_|info_node)/i, 'path'],
  [/^info_(?:null|notnull|target|landmark|teleport_destination)$/i, 'target'],
  [/^(?:env_(?!global)|trap_|gibshooter$|air_bubbles$|infodecal$)/i, 'effect'],
  [/^(?:trigger_|multi|game_|logic_|target_|player_|event_|env_|info_|(?:ai)?scripted_|monstermaker$)/i, 'logic'],
]

const findClassIcon = memoizeByName((className) => ICON_RULES.find(([classes]) => classes.test(className))?.[1] ?? null)

/** The icon of a point entity that has no body in the game. `null` for pickups, monsters, props and player starts. */
export function getIconKind(doc: MapDocument, entity: Entity): IconKind | null {
  if (isPlayerStart(entity)) return null
  const kind = findClassIcon(getClassname(entity))
  if (kind || !getLightKey(doc, entity)) return kind
  return getLightDirection(doc, entity) ? 'spotlight' : 'light'
}
