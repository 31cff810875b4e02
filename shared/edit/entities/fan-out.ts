// A link key holds one name. These edits let it fire a further entity, and keep what it fired before.
import { formatNumbers } from '../../base/numbers.ts'
import { getDefinition } from '../../document/definitions.ts'
import { getBrushIds, isPointEntity, type MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  getClassname,
  getProperty,
  getVector,
  isSameKey,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import type { Patch } from '../../document/patch.ts'
import { computeBounds } from '../../document/solids.ts'
import { findClass, findKey } from '../../games/definitions.ts'
import { getBoxCentre } from '../../geometry/box.ts'
import { snapPoint } from '../../geometry/grid.ts'
import { add, type Vec3 } from '../../geometry/vec3.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { findTargets } from '../../queries/links.ts'
import { getReferences, isMultiManager, isPathCorner } from '../../queries/references.ts'
import { generateUniqueName, getMultiManagerKey } from './names.ts'

/** Their target is a position, a vehicle or something that they change, so nothing can pass it on. */
const NON_FIRING_CLASS = new RegExp(
  `^(?:${[
    'path_|light|entity_light|momentary_|misc_tele|xen_plantlight',
    'func_(?:\\w*train|guntarget|tankcontrols)',
    'trigger_(?:teleport|camera|changetarget)',
    'info_(?:intermission|bigmomma|portal|sunlight)',
    'env_(?:beam|laser|lightning|render)',
    'game_(?:player_team|counter_set|team_set)',
  ].join('|')})`,
  'i',
)
const MANAGER_CLASS = 'multi_manager'
const RELAY_CLASS = 'trigger_relay'
const MAX_MANAGER_TARGETS = 16
/** Makes a relay send on or off. A `multi_manager` can only toggle. */
const STATE_KEY = 'triggerstate'
const TOGGLE_STATE = '2'

const isRelay = (entity: Entity): boolean => isSameKey(getClassname(entity), RELAY_CLASS)

/** Whether `key` of `source` already fires some entity, and could fire `target` as well. */
export function canFanOut(doc: MapDocument, source: Entity, key: string, target: Entity): boolean {
  const linked = findTargets(doc, source, key)
  return linked.length > 0 && !NON_FIRING_CLASS.test(getClassname(source)) && ![target, ...linked].some(isPathCorner)
}

/** Whether `key` of `source` is the only reference to its name, so that no other link changes with what that fires. */
export function isSoleReference(doc: MapDocument, source: Entity, key: string): boolean {
  const name = getProperty(source, key)!
  const ownReferences = getReferences(doc, source).filter((reference) => reference.name === name)
  return getLinkIndex(doc).referrers.get(name)?.size === 1 && ownReferences.length === 1
}

/** Whether `key` of `source` fires `name`, itself or through a manager or a relay. */
export const isFiring = (doc: MapDocument, source: Entity, key: string, name: string): boolean =>
  getProperty(source, key) === name ||
  findTargets(doc, source, key).some((linked) =>
    isMultiManager(linked)
      ? getReferences(doc, linked).some((reference) => reference.isInKey && reference.name === name)
      : isRelay(linked) && getProperty(linked, 'target') === name,
  )

/** The source's own position is inside the map, where a new entity causes no leak. */
function getAddedOrigin(doc: MapDocument, source: Entity, index: number): Vec3 {
  const box = isPointEntity(doc, source) ? null : computeBounds(doc, getBrushIds(doc, source.id))
  return add(box ? snapPoint(getBoxCentre(box), 1) : getVector(source, 'origin'), [0, 0, 4 * (index + 1)])
}

export interface FanOut extends Pick<Patch, 'entities'> {
  readonly addedEntities: readonly Entity[]
}

/**
 * Makes `key` of `source` fire `name` too: through the `multi_manager` that it alone fires, through a new one, or through
 * relays where a manager cannot serve.
 */
export function createFanOut(doc: MapDocument, source: Entity, key: string, name: string): FanOut {
  const oldName = getProperty(source, key)!
  const isSole = isSoleReference(doc, source, key)
  const state = findKey(getDefinition(doc, source), STATE_KEY) ? getProperty(source, STATE_KEY) || '0' : TOGGLE_STATE
  const canUseManager =
    findClass(doc.definitions, MANAGER_CLASS) && state === TOGGLE_STATE && !(oldName + name).includes('#')
  const withManagerTarget = (manager: Entity, targetName: string): Entity =>
    withProperty(manager, getMultiManagerKey(doc, manager, targetName), '0')

  const linkedEntities = findTargets(doc, source, key)
  const ownManager = linkedEntities.find(
    (linked) => isMultiManager(linked) && getReferences(doc, linked).length < MAX_MANAGER_TARGETS,
  )
  if (ownManager && isSole && !name.includes('#'))
    return { entities: [withManagerTarget(ownManager, name)], addedEntities: [] }

  function createEntity(className: string, targetname: string, index: number): Entity {
    const origin = formatNumbers(getAddedOrigin(doc, source, index))
    const keys = createKeyLines([
      ['classname', className],
      ['origin', origin],
      ['targetname', targetname],
    ])
    return { id: doc.nextId + index, position: doc.nextId + index, keys, source: null }
  }
  function createRelay(targetname: string, targetName: string, index: number): Entity {
    const relay = withProperty(createEntity(RELAY_CLASS, targetname, index), 'target', targetName)
    return findKey(getDefinition(doc, relay), STATE_KEY) ? withProperty(relay, STATE_KEY, state) : relay
  }
  // A relay that shared the name of any other target would also fire for later links to that target.
  if (isSole && linkedEntities.length > 1 && linkedEntities.every(isRelay))
    return { entities: [], addedEntities: [createRelay(oldName, name, 0)] }
  const newName = generateUniqueName(doc, canUseManager ? 'manager0' : 'relay0', new Set([name]))
  const addedEntities = canUseManager
    ? [[oldName, name].reduce(withManagerTarget, createEntity(MANAGER_CLASS, newName, 0))]
    : [oldName, name].map((targetName, index) => createRelay(newName, targetName, index))
  return { entities: [withProperty(source, key, newName)], addedEntities }
}
