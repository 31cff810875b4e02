import { getDefinition } from '../../document/definitions.ts'
import { findEntity, type MapDocument } from '../../document/document.ts'
import {
  getClassname,
  getProperty,
  isSameKey,
  ownsWorldBrushes,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import type { Selection } from '../../document/selection.ts'
import {
  appendPatch,
  createTransaction,
  joinTransactions,
  type EditError,
  type EditResult,
  type Transaction,
} from '../../document/transaction.ts'
import { findKey } from '../../games/definitions.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { getReferences, getTargetname, isLinkKey, isMultiManager, isPathCorner } from '../../queries/references.ts'
import { canFanOut, createFanOut, isFiring, isSoleReference } from './fan-out.ts'
import { validateKeyName } from './keys.ts'
import { generateUniqueName, getMultiManagerKey } from './names.ts'
import { createPointEntity } from './point-entities.ts'

const NOT_ENTITY_ERROR: EditError = { error: 'World brushes cannot be linked. Turn them into an entity first.' }

/** The entity that has this id or this brush, unless it is the world. */
function findLinkableEntity(doc: MapDocument, id: Id): Entity | undefined {
  const entity = findEntity(doc, id)
  return entity && !ownsWorldBrushes(entity) ? entity : undefined
}

/** `target`, unless the class lacks it and has another key for what it fires. */
function getDefaultLinkKey(doc: MapDocument, entity: Entity): string {
  const definition = getDefinition(doc, entity)
  if (findKey(definition, 'target')) return 'target'
  const fires = (key: string): boolean =>
    isLinkKey(definition, key) && !/^(?:master|killtarget|light_origin)/i.test(key)
  return definition?.keys.find(({ name }) => fires(name))?.name ?? 'target'
}

/** `door1` for a `func_door`. */
const generateTargetname = (doc: MapDocument, entity: Entity): string =>
  generateUniqueName(doc, `${getClassname(entity).replace(/^(?:func|trigger|info|env|item|path)_/i, '')}0`)

const createConnectTransaction = (doc: MapDocument, selection: Selection, entities: readonly Entity[]): Transaction =>
  createTransaction(
    doc,
    'Connect',
    { entities: entities.filter((entity) => entity !== doc.entities.get(entity.id)) },
    selection,
  )

/** Makes `source` name `target`, which has a name. */
function addLink(doc: MapDocument, selection: Selection, source: Entity, target: Entity, key?: string): Transaction {
  const name = getTargetname(target)
  if (key === undefined && isMultiManager(source)) {
    return createConnectTransaction(doc, selection, [withProperty(source, getMultiManagerKey(doc, source, name), '0')])
  }
  const linkKey = key ?? getDefaultLinkKey(doc, source)
  const oldName = getProperty(source, linkKey)
  if (key === undefined && canFanOut(doc, source, linkKey, target)) {
    if (isFiring(doc, source, linkKey, name)) return createConnectTransaction(doc, selection, [])
    const { entities, addedEntities } = createFanOut(doc, source, linkKey, name)
    const transaction = createConnectTransaction(doc, selection, [...entities, ...addedEntities])
    if (addedEntities.length === 0) return transaction
    const addedClass = getClassname(addedEntities[0]!)
    const added = addedEntities.length === 1 ? `a ${addedClass}` : `${addedEntities.length} ${addedClass} entities`
    const warning = `Added ${added}, so that ${getClassname(source)} fires both ${oldName} and ${name}.`
    return { ...transaction, addedIds: addedEntities.map(({ id }) => id), warning }
  }
  const transaction = createConnectTransaction(doc, selection, [withProperty(source, linkKey, name)])
  if (!oldName || oldName === name) return transaction
  return { ...transaction, warning: `The ${linkKey} of ${getClassname(source)} was ${oldName}, and is now ${name}.` }
}

/** The name that the only source fires already, if `target` can take it without being fired by anything else. */
function findShareableName(doc: MapDocument, [source, other]: readonly Entity[], target: Entity): string | undefined {
  if (!source || other || isMultiManager(source)) return undefined
  const key = getDefaultLinkKey(doc, source)
  const isShareable = canFanOut(doc, source, key, target) && isSoleReference(doc, source, key)
  return isShareable ? getProperty(source, key) : undefined
}

/**
 * Makes each of `from` name `to`, which gets a name if it has none. Ids are those of entities or of their brushes.
 * Without a `key`, a source keeps what it fired before: see `createFanOut`. With one, or where the link is to a position,
 * the new link replaces the old, and the warning says so.
 */
export function connectEntities(
  doc: MapDocument,
  selection: Selection,
  from: readonly Id[],
  to: Id,
  key?: string,
): EditResult {
  const target = findLinkableEntity(doc, to)
  const linkables = new Set(from.flatMap((id) => findLinkableEntity(doc, id) ?? []))
  if (!target || linkables.size === 0) return NOT_ENTITY_ERROR
  const sources = [...linkables].filter((entity) => entity !== target)
  if (sources.length === 0) return { error: 'Choose another entity as the target.' }
  if (key !== undefined && /^(?:classname|targetname|origin)$/i.test(key)) {
    return { error: `${key} cannot hold a link. Use a key such as target.` }
  }
  const validationError = key === undefined ? null : validateKeyName(doc, key)
  if (validationError) return validationError
  const sharedName = key === undefined ? findShareableName(doc, sources, target) : undefined
  const name = getTargetname(target) || (sharedName ?? generateTargetname(doc, target))
  if (key === undefined && name.includes('#') && sources.some(isMultiManager)) {
    return { error: `A multi_manager cannot fire a name with "#" in it. Rename ${name} first.` }
  }

  const named = withProperty(target, 'targetname', name)
  const steps = [createConnectTransaction(doc, selection, [named])]
  for (const { id } of sources) {
    const current = steps.at(-1)!.doc
    steps.push(addLink(current, selection, current.entities.get(id)!, named, key))
  }
  return joinTransactions('Connect', steps)
}

/** Makes `from` fire every entity of `targets`, as one undo step. */
export function connectToEntities(
  doc: MapDocument,
  selection: Selection,
  from: Id,
  targets: readonly Id[],
): EditResult {
  const steps: Transaction[] = []
  for (const to of targets) {
    const step = connectEntities(steps.at(-1)?.doc ?? doc, selection, [from], to)
    if ('error' in step) return step
    steps.push(step)
  }
  return steps.length
    ? joinTransactions('Connect', steps)
    : { error: 'Select the entity that fires, and then its targets.' }
}

/**
 * Places a corner, and selects it. With `after`, the id of a corner or of a train or its brush, the new corner comes
 * next on the path, before any that came next until now. Close a loop with `connectEntities`.
 */
export function appendPathCorner(doc: MapDocument, after: Id | null, origin: Vec3): EditResult {
  const previous = after === null ? null : findLinkableEntity(doc, after)
  if (previous === undefined) return NOT_ENTITY_ERROR
  const continues = previous !== null && isPathCorner(previous)
  const onTrack = previous !== null && isSameKey(getClassname(previous), 'func_tracktrain')
  const className = continues ? getClassname(previous) : onTrack ? 'path_track' : 'path_corner'
  const placed = createPointEntity(doc, className, origin)
  if ('error' in placed) return placed

  const [id] = placed.selection.objects
  let corner = placed.doc.entities.get(id!)!
  const name =
    continues && getTargetname(previous)
      ? generateUniqueName(doc, getTargetname(previous))
      : generateTargetname(doc, corner)
  corner = withProperty(corner, 'targetname', name)
  const next = previous && getReferences(doc, previous).find(({ key }) => isSameKey(key, 'target'))
  if (next) corner = withProperty(corner, 'target', next.name)
  const entities = previous ? [corner, withProperty(previous, 'target', name)] : [corner]
  return appendPatch({ ...placed, label: 'Add Path Corner' }, { entities })
}
