// How entities name each other. Names match with their case, as they do in the games.
import { getDefinition } from '../document/definitions.ts'
import type { MapDocument } from '../document/document.ts'
import {
  findKeyIndex,
  getClassname,
  getProperty,
  isSameKey,
  ownsWorldBrushes,
  type Entity,
} from '../document/entity.ts'
import { findKey } from '../games/definitions.ts'
import type { EntityClass } from '../games/entity-class.ts'

/** One line of an entity that names others. */
export interface NameReference {
  readonly name: string
  /** As it is spelt. */
  readonly key: string
  /** An index into the entity's keys. */
  readonly line: number
  /** A `multi_manager` has the name as the key, and a delay as the value. */
  readonly isInKey: boolean
  /** The value may instead be a classname or a name in another map, so an unresolved one is no error. */
  readonly isOptional?: boolean
}

const NAME_KEY = /^targetname\d*$/i
const LINK_KEY = /^(?:(?:kill)?target\d*|master|(?:path|combat|death)target)$/i
/** Link keys of Half-Life's and Nightfire's classes. Their FGDs declare many as strings, and may not be loaded. */
const GAME_LINK_KEY = new RegExp(
  `^(?:${[
    '(?:trigger|laser|in|out|use|alarm|broken|locked|reach|first|last|m_iszNew)target',
    'pathtarget\\d',
    'm_isz[XY]Controller',
    'lightning(?:start|end)',
    '(?:top|bottom)track',
    '(?:in|out)count',
    '(?:view|target)ent',
    'altpath|moveto|laserentity|light_origin',
  ].join('|')})$`,
  'i',
)
/** Matches `classname.key` for keys that are links in some classes only, or that accept other values too. */
const OPTIONAL_LINK_KEY = new RegExp(
  `^(?:${[
    '(?:path_corner|path_track|func_guntarget)[.]message',
    '(?:func_door\\w*|func_water|momentary_door|path_corner|path_track|monster_bigmomma)[.]netname',
    'scripted_sentence[.](?:entity|listener)',
    'func_track(?:auto)?change[.]train',
    'func_rot_button[.]changetarget',
    'trigger_changelevel[.]landmark',
    'particle_emitter[.]target_(?:origin|direction)',
    '(?:path_rotate[.]event|func_rotate_train[.]path)',
    '\\w+[.](?:m_iszEntity|target_trigger|trigger_brush|clip_model(?:_shut)?)',
  ].join('|')})$`,
  'i',
)
const MANAGER_SETTING = /^(?:classname|targetname|origin|angles?|spawnflags|wait|_tb_.*|)$/i

export const getTargetname = (entity: Entity): string => getProperty(entity, 'targetname') ?? ''

export const isMultiManager = (entity: Entity): boolean => isSameKey(getClassname(entity), 'multi_manager')

export const isPathCorner = (entity: Entity): boolean => /^path_/i.test(getClassname(entity))

/** Some mods give an entity further names, as `targetname2`. */
export const isNameKey = (key: string): boolean => NAME_KEY.test(key)

export function getTargetnames(entity: Entity): string[] {
  return entity.keys
    .filter(({ key, value }, line) => value && isNameKey(key) && findKeyIndex(entity, key) === line)
    .map(({ value }) => value)
}

/** Whether the value of `key` names other entities. FGDs use `target_source` for that too. */
export function isLinkKey(definition: EntityClass | undefined, key: string): boolean {
  if (LINK_KEY.test(key) || GAME_LINK_KEY.test(key)) return true
  return Boolean(findKey(definition, key)?.type.startsWith('target_')) && !isNameKey(key)
}

/** Whether a `multi_manager` takes `key` for the name of a target. */
export const isManagerTarget = (definition: EntityClass | undefined, key: string): boolean =>
  !MANAGER_SETTING.test(key) && !LINK_KEY.test(key) && !findKey(definition, key)

export function getReferences(doc: MapDocument, entity: Entity): NameReference[] {
  if (ownsWorldBrushes(entity)) return []
  const definition = getDefinition(doc, entity)
  const classname = getClassname(entity)
  const manages = isMultiManager(entity)
  const references: NameReference[] = []
  entity.keys.forEach(({ key, value }, line) => {
    // `door#1` lets a manager have a second key for the same door.
    if (manages && isManagerTarget(definition, key)) {
      references.push({ name: key.split('#', 1)[0]!, key, line, isInKey: true })
    } else if (value) {
      const isOptional = !isLinkKey(definition, key)
      if ((isOptional && !OPTIONAL_LINK_KEY.test(`${classname}.${key}`)) || findKeyIndex(entity, key) !== line) return
      references.push({ name: value, key, line, isInKey: false, ...(isOptional && { isOptional }) })
    }
  })
  return references
}
