import { getDefinition } from '../../document/definitions.ts'
import type { MapDocument } from '../../document/document.ts'
import { hasKey, withKeyLine, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { appendPatch, type Transaction } from '../../document/transaction.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import {
  getReferences,
  getTargetname,
  getTargetnames,
  isManagerTarget,
  isNameKey,
  isPathCorner,
  type NameReference,
} from '../../queries/references.ts'

/** A name after `like` that no entity has or uses: `door2` after `door` or `door1`, `stop08` after `stop07`. */
export function generateUniqueName(doc: MapDocument, like: string, alsoTaken?: ReadonlySet<string>): string {
  const { idsByName, referrers } = getLinkIndex(doc)
  const digits = /\d{1,9}$/.exec(like)?.[0] ?? ''
  const stem = like.slice(0, like.length - digits.length)
  const formatName = (number: number): string => stem + String(number).padStart(digits.length, '0')
  const isTaken = (name: string): boolean => idsByName.has(name) || referrers.has(name) || Boolean(alsoTaken?.has(name))
  // Strides that double and then halve find the end of a long series without visiting all of it.
  let taken = Number(digits || 1)
  let stride = 1
  for (; isTaken(formatName(taken + stride)); stride *= 2) taken += stride
  for (stride /= 2; stride >= 1; stride /= 2) if (isTaken(formatName(taken + stride))) taken += stride
  return formatName(taken + 1)
}

/** The key by which a `multi_manager` can fire `name`: `requested` if that will do, or else the first free `name#n`. */
export function getMultiManagerKey(doc: MapDocument, manager: Entity, name: string, requested = name): string {
  const definition = getDefinition(doc, manager)
  let key = requested
  for (let count = 1; hasKey(manager, key) || (key === name && !isManagerTarget(definition, key)); count++) {
    key = `${name}#${count}`
  }
  return key
}

/** Rewrites those `references` of `entity` whose names are keys of `renames`. */
export function rewriteReferences(
  doc: MapDocument,
  entity: Entity,
  references: readonly NameReference[],
  renames: ReadonlyMap<string, string>,
): Entity {
  return references.reduce((changed, { name, key, line, isInKey }) => {
    const renamed = renames.get(name)
    if (renamed === undefined) return changed
    const others = { ...changed, keys: changed.keys.toSpliced(line, 1) }
    const change = isInKey
      ? { key: getMultiManagerKey(doc, others, renamed, renamed + key.slice(name.length)) }
      : { value: renamed }
    return withKeyLine(changed, line, change)
  }, entity)
}

/**
 * Adds to an edit of `before` the references to the entities that it renamed. They follow when every holder of a name
 * has taken the same new one. Otherwise they stay with the old name, and the warning says so. A reference of entity `id`
 * for which `isPinned` is true never follows.
 */
export function updateRenamedReferences(
  before: MapDocument,
  transaction: Transaction,
  isPinned?: (id: Id, reference: NameReference) => boolean,
): Transaction {
  const { doc, changed } = transaction
  const getOldName = (id: Id): string => {
    const entity = before.entities.get(id)
    return entity ? getTargetname(entity) : ''
  }
  const getNewName = (id: Id): string => getTargetname(doc.entities.get(id)!)
  const oldNames = new Set(changed.filter((id) => getOldName(id) !== getNewName(id)).map(getOldName))
  oldNames.delete('')
  if (oldNames.size === 0) return transaction

  const { idsByName, referrers } = getLinkIndex(before)
  const renames = new Map<string, string>()
  let warning: string | undefined
  for (const old of oldNames) {
    if (!referrers.has(old)) continue
    const names = new Set(Array.from(idsByName.get(old)!, (id) => (getOldName(id) === old ? getNewName(id) : old)))
    const [name] = names
    if (names.has(old)) warning ??= `Other entities are still named ${old}, so the links to that name stay with them.`
    else if (!name || names.size > 1) warning ??= `The links to ${old} now lead nowhere.`
    else {
      renames.set(old, name)
      if (name.includes('#')) warning ??= `A multi_manager cannot fire ${name}. Use a name without "#".`
      if (idsByName.has(name) && !oldNames.has(name))
        warning ??= `Other entities are named ${name} too, and fire with it.`
    }
  }

  const ids = new Set([...renames.keys()].flatMap((old) => [...referrers.get(old)!]))
  const entities = Array.from(ids, (id) => {
    const entity = doc.entities.get(id)!
    const oldLines = new Set(before.entities.get(id)!.keys)
    // A line that the edit wrote itself already says what was meant.
    const untouched = getReferences(doc, entity).filter(
      (reference) => oldLines.has(entity.keys[reference.line]!) && !isPinned?.(id, reference),
    )
    return rewriteReferences(doc, entity, untouched, renames)
  }).filter((entity) => entity !== doc.entities.get(entity.id))
  return appendPatch({ ...transaction, ...(warning && { warning }) }, { entities })
}

/**
 * Unties the copies that `transaction` adds from their originals. A name that the copies both have and use is replaced
 * among them, if another entity has it too. Links to and from other entities stay. A path can have only one corner of
 * a name, so a corner's is always replaced if it is taken.
 */
export function renameInnerLinks(transaction: Transaction): Transaction {
  const { doc, changed } = transaction
  const copies = changed.flatMap((id) => doc.entities.get(id) ?? [])
  if (!copies.some((copy) => getTargetnames(copy).length > 0)) return transaction

  const { idsByName, references } = getLinkIndex(doc)
  const ids = new Set(copies.map(({ id }) => id))
  const used = new Set(copies.flatMap(({ id }) => references.get(id)?.map(({ name }) => name) ?? []))
  const renames = new Map<string, string>()
  const given = new Set<string>()
  for (const copy of copies) {
    for (const name of getTargetnames(copy)) {
      if (renames.has(name) || !(used.has(name) || isPathCorner(copy)) || idsByName.get(name)!.isSubsetOf(ids)) continue
      const fresh = generateUniqueName(doc, name, given)
      renames.set(name, fresh)
      given.add(fresh)
    }
  }
  const entities = copies.map((copy) => {
    const keys = copy.keys.map((line) =>
      isNameKey(line.key) && renames.has(line.value) ? { ...line, value: renames.get(line.value)! } : line,
    )
    return rewriteReferences(doc, { ...copy, keys }, references.get(copy.id) ?? [], renames)
  })
  return appendPatch(transaction, { entities })
}
