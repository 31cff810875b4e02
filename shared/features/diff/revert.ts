import { getFaces, packBrushes, type Brush, type BrushDraft } from '../../document/brush.ts'
import { getBrushIds, isPointEntity } from '../../document/document.ts'
import { isSameKey, isWorldspawn, type Entity, type KeyLine } from '../../document/entity.ts'
import type { Face } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { groupByOwner, selectObjects } from '../../document/selection.ts'
import { createTransaction, type EditError, type Transaction } from '../../document/transaction.ts'
import { getGroupKind } from '../../document/trenchbroom-keys.ts'
import { isKeptWhenEmpty } from '../../edit/delete.ts'
import { validateEncodableText } from '../../formats/map/storable.ts'
import { getAfterId, type MatchedMaps, type ObjectChange } from './changes.ts'
import { ALIGNMENT_BIT, areDialectsCompatible, diffFaces, PLANE_BIT, TILTED_BIT } from './compare-brushes.ts'
import { compareKeys } from './compare-keys.ts'
import {
  findLinkedContentChanges,
  getParentEntityId,
  renumberKeyGroups,
  reparentCommentMembers,
  reparentKeyMembers,
  restoreCommentGroups,
  withGroupId,
  withGroupList,
} from './revert-groups.ts'
import { findOrphanedKeys, findRenameReverts, updateNewReferences, updateRestoredReferences } from './revert-links.ts'
import { GROUP_IDENTITY_KEYS, MEMBERSHIP_KEYS } from './split-change.ts'

export interface RevertTransaction extends Transaction {
  /** The objects that were brought back: their ids in the earlier map, and now. */
  readonly restored: ReadonlyMap<Id, Id>
}

/**
 * Reverts `changes` in the later map, with whatever else its links, layers and groups need to stay valid. Of a changed
 * entity it reverts only the listed keys, so `changes` may come from `splitChange`.
 */
export function revertChanges(maps: MatchedMaps, changes: readonly ObjectChange[]): RevertTransaction | EditError {
  /** Both are states of the open map, so that old objects can come back with their ids and their text. */
  const isSameFile = maps.before.base === maps.after.base
  const entitiesById = new Map<Id, Entity>()
  const brushesById = new Map<Id, Brush>()
  const draftsById = new Map<Id, BrushDraft>()
  const removedIds = new Set<Id>()
  const restored = new Map<Id, Id>()
  /** For each entity whose membership keys were reverted, the `func_group` that they name. */
  const parentIds = new Map<Id, Id | undefined>()
  let { nextId } = maps.after

  function revertChange({ object, before, after, keys, how }: ObjectChange): void {
    if (before === null) {
      removedIds.add(after!)
      for (const id of getBrushIds(maps.after, after!)) {
        const earlier = maps.before.brushes.get(maps.matches.getBeforeId(id) ?? -1)
        if (earlier) restoreOwner(id, earlier)
        else removedIds.add(id)
      }
    } else if (object === 'brush') restoreBrush(maps.before.brushes.get(before)!)
    else if (after !== null) {
      const keyNames = keys.map(({ key }) => key)
      revertKeys(before, keyNames)
      if (!how.includes('regrouped')) return
      const { group, groups } = maps.before.entities.get(before)!
      entitiesById.set(after, withGroupList(withGroupId(getEntity(after), group), groups))
    } else {
      resolveOwner(before)
      for (const id of getBrushIds(maps.before, before)) {
        const later = getAfterId(maps, id)
        if (later === null) restoreBrush(maps.before.brushes.get(id)!)
        else restoreOwner(later, maps.before.brushes.get(id)!)
      }
    }
  }

  function resolveId(before: Id): Id {
    const known = getAfterId(maps, before) ?? restored.get(before)
    if (known !== undefined) return known
    const id = isSameFile ? before : nextId++
    restored.set(before, id)
    return id
  }

  /** An entity of the earlier map as the later one has it. It is brought back if it is gone. */
  function resolveOwner(before: Id): Id {
    const isGone = getAfterId(maps, before) === null && !restored.has(before)
    if (isGone) restoreEntity(maps.before.entities.get(before)!)
    return resolveId(before)
  }

  function getEntity(id: Id): Entity {
    return entitiesById.get(id) ?? maps.after.entities.get(id)!
  }

  function restoreEntity(old: Entity): void {
    const id = resolveId(old.id)
    const position = isWorldspawn(old) ? -1 : id
    entitiesById.set(
      id,
      isSameFile && id === old.id ? old : { ...old, id, keys: old.keys.map(withoutSource), position, source: null },
    )
    restoreParent(old.id)
  }

  /** Gives `keys` the lines that they have in entity `beforeId` of the earlier map. */
  function revertKeys(beforeId: Id, keys: readonly string[]): void {
    const old = maps.before.entities.get(beforeId)!
    const entity = getEntity(resolveOwner(beforeId))
    const isReverted = (name: string): boolean => keys.some((key) => isSameKey(key, name))
    const hasOwnSource = isSameFile && entity.id === old.id
    const reverted = { ...entity, keys: revertKeyLines(old.keys, entity.keys, isReverted, hasOwnSource) }
    // Once no key differs, the original lines restore the order and the spelling too.
    const isOriginal = hasOwnSource && compareKeys(old, reverted).length === 0
    if (compareKeys(entity, reverted).length > 0)
      entitiesById.set(entity.id, isOriginal ? { ...entity, keys: old.keys } : reverted)
    if (MEMBERSHIP_KEYS.some(isReverted)) restoreParent(beforeId)
    // A layer has no parent, so a change between layer and group includes the membership keys.
    else if (getGroupKind(entity) !== getGroupKind(reverted)) revertKeys(beforeId, MEMBERSHIP_KEYS)
  }

  /** Makes the TrenchBroom layer or group of entity `beforeId` exist under its earlier id, outside that entity. */
  function restoreParent(beforeId: Id): void {
    const id = resolveId(beforeId)
    if (parentIds.has(id)) return
    const { before } = maps
    const oldParentId = getParentEntityId(before, beforeId)
    parentIds.set(id, undefined)
    if (oldParentId === undefined) return
    revertKeys(oldParentId, GROUP_IDENTITY_KEYS)
    parentIds.set(id, resolveId(oldParentId))
    const visitedIds = new Set<Id>()
    let ancestorId: Id | undefined = oldParentId
    while (ancestorId !== undefined && !visitedIds.has(ancestorId) && hasParentCycle(id)) {
      visitedIds.add(ancestorId)
      revertKeys(ancestorId, MEMBERSHIP_KEYS)
      ancestorId = getParentEntityId(before, ancestorId)
    }
  }

  function hasParentCycle(startId: Id): boolean {
    const visitedIds = new Set<Id>()
    let id: Id | undefined = startId
    while (id !== undefined && !visitedIds.has(id)) {
      visitedIds.add(id)
      id = parentIds.has(id) ? parentIds.get(id) : getParentEntityId(maps.after, id)
    }
    return id !== undefined
  }

  function restoreOwner(id: Id, old: Brush): void {
    if (draftsById.has(id) || brushesById.has(id)) return
    brushesById.set(id, {
      ...maps.after.brushes.get(id)!,
      entity: resolveOwner(old.entity),
      group: old.group,
    })
  }

  function restoreBrush(old: Brush): void {
    const entity = resolveOwner(old.entity)
    const id = resolveId(old.id)
    if (isSameFile && id === old.id) return void brushesById.set(id, entity === old.entity ? old : { ...old, entity })
    const now = maps.after.brushes.get(id)
    const faces = now ? revertFaces(old, now, maps.after.dialect.storesAxes) : getFaces(old).map(withoutSource)
    brushesById.delete(id)
    draftsById.set(id, { id, entity, detail: old.detail, group: old.group, source: now?.source ?? null, faces })
  }

  function createRevertTransaction(label: string): RevertTransaction | EditError {
    const { before, after: doc } = maps
    const drafts = [...draftsById.values()]
    if (drafts.length > 0 && !areDialectsCompatible(before.dialect, doc.dialect)) {
      return {
        error: `The other map is ${before.dialect.title}. Convert it to ${doc.dialect.title} to take brushes from it.`,
      }
    }
    const brushes = [...brushesById.values(), ...packBrushes(drafts)]
    const filled = new Set(brushes.map(({ entity }) => entity))
    const leaving = [...removedIds, ...brushes.map(({ id }) => id)].flatMap((id) => doc.brushes.get(id) ?? [])
    for (const { owner, whole } of groupByOwner(doc, leaving)) {
      if (whole && !filled.has(owner.id) && !isKeptWhenEmpty(owner)) removedIds.add(owner.id)
    }
    const entities = [...entitiesById.values()].filter(({ id }) => !removedIds.has(id))
    const words = new Set([
      ...entities.flatMap(({ keys }) => keys.flatMap(({ key, value }) => [key, value])),
      ...drafts.flatMap(({ faces }) => faces.flatMap(({ texture, material }) => [texture, material])),
    ])
    const validationError = words
      .values()
      .map((word) => validateEncodableText(doc, word))
      .find(Boolean)
    if (validationError) return validationError
    let transaction = createTransaction(doc, label, { brushes, entities, removed: [...removedIds] }, selectObjects([]))
    const shown = [...brushes, ...entities.filter((entity) => isPointEntity(transaction.doc, entity))]

    transaction = updateNewReferences(maps, updateRestoredReferences(maps, transaction, restored))
    transaction = reparentCommentMembers(maps, restoreCommentGroups(maps, transaction))
    transaction = reparentKeyMembers(maps, renumberKeyGroups(maps, transaction), new Set(parentIds.keys()), restored)
    return { ...transaction, selection: selectObjects(shown.map(({ id }) => id)), restored }
  }

  const allChanges = changes.flatMap((change) => [change, ...findLinkedContentChanges(maps, change)])
  for (const change of allChanges) revertChange(change)
  for (const { beforeId, keys } of findRenameReverts(maps, allChanges)) revertKeys(beforeId, keys)
  for (const { id, key } of findOrphanedKeys(maps, removedIds)) {
    const beforeId = maps.matches.getBeforeId(id)
    const entity = getEntity(id)
    if (beforeId !== undefined) revertKeys(beforeId, [key])
    else entitiesById.set(id, { ...entity, keys: entity.keys.filter((line) => !isSameKey(line.key, key)) })
  }
  return createRevertTransaction(changes.length === 1 ? 'Revert Change' : 'Revert Changes')
}

const withoutSource = <Line extends Face | KeyLine>(line: Line): Line => ({ ...line, source: null })

/**
 * `lines`, with the keys for which `isReverted` holds as in `oldLines`. A line that exists keeps its text, and so its
 * comments. A missing one is inserted after its old predecessor, with its old text if `canReuseSource`.
 */
function revertKeyLines(
  oldLines: readonly KeyLine[],
  lines: readonly KeyLine[],
  isReverted: (key: string) => boolean,
  canReuseSource: boolean,
): KeyLine[] {
  const missingLines = oldLines.filter(({ key }) => isReverted(key))
  const result = lines.flatMap((line) => {
    if (!isReverted(line.key)) return line
    const index = missingLines.findIndex(({ key }) => isSameKey(key, line.key))
    return index < 0 ? [] : { ...line, value: missingLines.splice(index, 1)[0]!.value }
  })
  for (const line of missingLines) {
    const predecessors = oldLines.slice(0, oldLines.indexOf(line))
    const index = result.findLastIndex(({ key }) => predecessors.some((other) => isSameKey(other.key, key)))
    // A renamed key keeps the source of its old line.
    const isSourceFree = canReuseSource && !result.some(({ source }) => source?.[0] === line.source?.[0])
    result.splice(index + 1, 0, isSourceFree ? line : withoutSource(line))
  }
  return result
}

/** The old faces in the present order. One that did not change keeps its line as it is. */
function revertFaces(old: Brush, now: Brush, storesAxes: boolean): Face[] {
  const { pairs, parts, added, offset } = diffFaces(now, old, storesAxes)
  const olds = getFaces(old)
  const kept = getFaces(now).flatMap((face, at) => {
    const [was, changed] = [olds[pairs[at]!], parts[at]! | (offset ? PLANE_BIT : 0)]
    if (!was || !changed) return was ? [face] : []
    const { projection } = changed & (ALIGNMENT_BIT | TILTED_BIT) ? was : face
    return [{ ...was, points: (changed & PLANE_BIT ? was : face).points, projection, source: face.source }]
  })
  return [...kept, ...added.map((at) => withoutSource(olds[at]!))]
}
