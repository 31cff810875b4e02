// Keeps the links between entities intact across a revert.
import type { MapDocument } from '../../document/document.ts'
import { isSameKey, withProperty, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { applyPatch } from '../../document/patch.ts'
import { joinTransactions, type Transaction } from '../../document/transaction.ts'
import { rewriteReferences, updateRenamedReferences } from '../../edit/entities/names.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { getReferences, getTargetname, type NameReference } from '../../queries/references.ts'
import type { MatchedMaps, ObjectChange } from './changes.ts'
import { findNamedIds, findRenamedReferences, getLaterEntity } from './renames.ts'
import { appendPatch } from './revert-groups.ts'

/** Keys to revert in the entity `beforeId` of the earlier map. */
export interface KeyRevert {
  readonly beforeId: Id
  readonly keys: readonly string[]
}

/**
 * A rename is reverted whole, whether `changes` holds a `targetname` or a reference that followed it. Returns the keys of
 * all entities that were renamed together, and of the references that followed them.
 */
export function findRenameReverts(maps: MatchedMaps, changes: readonly ObjectChange[]): KeyRevert[] {
  const usedNames = new Set(getLinkIndex(maps.after).referrers.keys())
  const renames = new Map<string, { oldName: string; newName: string }>()
  for (const { before, keys } of changes) {
    if (keys.length === 0) continue
    const isReverted = (name: string): boolean => keys.some(({ key }) => isSameKey(key, name))
    const ownRename = {
      oldName: getTargetname(maps.before.entities.get(before!)!),
      newName: getTargetname(getLaterEntity(maps, before!)!),
    }
    const found = [
      ...findRenamedReferences(maps, before!).filter(({ oldKey, newKey }) => isReverted(oldKey) || isReverted(newKey)),
      ...(isReverted('targetname') && usedNames.has(ownRename.newName) ? [ownRename] : []),
    ]
    for (const rename of found) renames.set(`${rename.oldName}\n${rename.newName}`, rename)
  }
  return [...renames.values()].flatMap(({ oldName, newName }) => {
    const renamedIds = findNamedIds(maps.before, oldName).filter((id) => {
      const entity = getLaterEntity(maps, id)
      return entity && getTargetname(entity) === newName
    })
    const referrerIds = [...(getLinkIndex(maps.before).referrers.get(oldName) ?? [])]
    return [
      ...renamedIds.map((beforeId) => ({ beforeId, keys: ['targetname'] })),
      ...referrerIds.flatMap((beforeId) =>
        findRenamedReferences(maps, beforeId)
          .filter((reference) => reference.oldName === oldName && reference.newName === newName)
          .map(({ oldKey, newKey }) => ({ beforeId, keys: [oldKey, newKey] })),
      ),
    ]
  })
}

/** The keys, in the later map, that name only the added entities `removedIds`. */
export function findOrphanedKeys({ after }: MatchedMaps, removedIds: ReadonlySet<Id>): { id: Id; key: string }[] {
  const { idsByName, referrers, references } = getLinkIndex(after)
  const names = new Set([...removedIds].flatMap((id) => after.entities.get(id) ?? []).map(getTargetname))
  return [...names]
    .filter((name) => idsByName.get(name)?.isSubsetOf(removedIds))
    .flatMap((name) =>
      [...(referrers.get(name)?.difference(removedIds) ?? [])].flatMap((id) =>
        references.get(id)!.flatMap((reference) => (reference.name === name ? { id, key: reference.key } : [])),
      ),
    )
}

const hasReference = (doc: MapDocument, id: Id | undefined, { key, name }: NameReference): boolean => {
  const entity = doc.entities.get(id ?? -1)
  return !!entity && getReferences(doc, entity).some((other) => isSameKey(other.key, key) && other.name === name)
}

/** Adds to `revert` the references made since the earlier map to the names that it reverts. */
export function updateNewReferences({ before, after, matches }: MatchedMaps, revert: Transaction): Transaction {
  const unrenamedEntities = revert.changed.flatMap((id) => {
    const [oldEntity, entity] = [after.entities.get(id), revert.doc.entities.get(id)]
    return oldEntity && entity && getTargetname(oldEntity) !== getTargetname(entity)
      ? withProperty(entity, 'targetname', getTargetname(oldEntity))
      : []
  })
  if (unrenamedEntities.length === 0) return revert
  const renameStep = updateRenamedReferences(
    applyPatch(revert.doc, { entities: unrenamedEntities }),
    { ...revert, changed: unrenamedEntities.map(({ id }) => id) },
    (id, reference) => !after.entities.get(id) || hasReference(before, matches.getBeforeId(id), reference),
  )
  return joinTransactions(revert.label, [revert, renameStep])
}

/** Adds to `revert` the current names of the targets of the references that it restores, if those were renamed since. */
export function updateRestoredReferences(
  maps: MatchedMaps,
  revert: Transaction,
  restored: ReadonlyMap<Id, Id>,
): Transaction {
  const { doc, changed } = revert
  function getCurrentName(oldName: string): string {
    const names = new Set(
      findNamedIds(maps.before, oldName)
        .flatMap((id) => doc.entities.get(restored.get(id) ?? maps.matches.getAfterId(id) ?? -1) ?? [])
        .map(getTargetname),
    )
    return (names.size === 1 && [...names][0]) || oldName
  }
  const entities = changed.flatMap((id): Entity | [] => {
    const entity = doc.entities.get(id)
    if (!entity) return []
    const references = getReferences(doc, entity).filter(
      (reference) => !hasReference(maps.after, id, reference) && getCurrentName(reference.name) !== reference.name,
    )
    if (references.length === 0) return []
    return rewriteReferences(
      doc,
      entity,
      references,
      new Map(references.map(({ name }) => [name, getCurrentName(name)])),
    )
  })
  return appendPatch(revert, { entities })
}
