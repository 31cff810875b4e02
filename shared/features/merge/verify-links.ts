import { getProperty, type Entity } from '../../document/entity.ts'
import type { MapAlignment, ThreeWayMatch } from './align.ts'
import { getKeyMarker, getObjectMarker } from './conflicts.ts'
import type { CombinedMap, EntityKey, ForcedConflict } from './forced-conflicts.ts'
import type { MergeSide } from './markers.ts'
import { sanitizeCommentText } from './merge-keys.ts'
import { buildNameTable, getNameTables, includesUse, listUses, NO_USES, type NameTable } from './name-table.ts'
import { CAPITALIZED_PRONOUNS, getOtherSide, MERGE_SIDES, PRONOUNS, type ThreeWay, mapSides } from './versions.ts'

interface LinkContext extends ThreeWay<NameTable> {
  readonly merged: NameTable
  /** The merged version of each entity that the merged map has. */
  readonly mergedEntities: ReadonlyMap<ThreeWayMatch<Entity>, Entity>
  /** Whether the key or its entity is marked already, so that its value depends on the user's choice. */
  readonly isUnresolved: (use: EntityKey) => boolean
}

/** Finds the links of either side that the join broke, or widened to further entities. */
export function findLinkConflicts(maps: MapAlignment, { doc, entities }: CombinedMap): ForcedConflict[] {
  const tables = getNameTables(maps)
  const mergedEntities = new Map(Array.from(entities, ([id, match]) => [match, doc.entities.get(id)!]))
  const context: LinkContext = {
    ...tables,
    merged: buildNameTable(doc, (id) => entities.get(id)!),
    mergedEntities,
    isUnresolved({ entity, key }) {
      const merged = mergedEntities.get(entity)
      if (!merged) return false
      return (
        !!getObjectMarker(doc, merged) ||
        merged.keys.some((line) => line.key.toLowerCase() === key && getKeyMarker(doc, line))
      )
    },
  }
  return MERGE_SIDES.flatMap((side) =>
    [...tables[side].references.keys()]
      .filter((name) => tables[side].definitions.has(name))
      .flatMap(
        (name) =>
          checkAddedReferences(context, side, name) ??
          checkAddedTargets(context, side, name) ??
          (side === 'ours' ? checkSharedReferences(context, name) : null) ??
          [],
      ),
  )
}

/** Marks each of `uses`, or its whole entity if the join dropped that. */
function createConflict({ mergedEntities }: LinkContext, message: string, uses: readonly EntityKey[]): ForcedConflict {
  return {
    message,
    keys: uses.filter(({ entity }) => mergedEntities.has(entity)),
    entities: uses.map(({ entity }) => entity).filter((entity) => !mergedEntities.has(entity)),
  }
}

/** Both sides' versions of the references that followed the renames of `definitions`, which one choice must cover. */
function findFollowedReferences(context: LinkContext, definitions: readonly EntityKey[]): EntityKey[] {
  const getReferences = (side: MergeSide): EntityKey[] => {
    const names = new Set(definitions.map(({ entity, key }) => entity[side] && getProperty(entity[side], key)))
    return [...names].flatMap((name = '') =>
      listUses(context[side].references.get(name)).filter(
        (use) => !includesUse(context[getOtherSide(side)].references.get(name), use),
      ),
    )
  }
  const { ours, theirs } = mapSides(getReferences)
  const followers = new Set(ours.map(({ entity }) => entity)).intersection(new Set(theirs.map(({ entity }) => entity)))
  return [...ours, ...theirs].filter(({ entity }) => followers.has(entity))
}

/** A reference that only `side` has must reach the entities that it reaches there, less those that were deleted. */
function checkAddedReferences(context: LinkContext, side: MergeSide, name: string): ForcedConflict | null {
  const { merged, mergedEntities, isUnresolved } = context
  const other = getOtherSide(side)
  const references = listUses(context[side].references.get(name)).filter((use) => {
    // The merged table omits an uncertain reference whose name is gone.
    const isMerged = use.isUncertain
      ? mergedEntities.has(use.entity) && getProperty(mergedEntities.get(use.entity)!, use.key) === name
      : includesUse(merged.references.get(name), use)
    const isShared =
      includesUse(context.base.references.get(name), use) || includesUse(context[other].references.get(name), use)
    return isMerged && !isShared && !isUnresolved(use)
  })
  if (references.length === 0) return null
  const expected = context[side].definitions.get(name)!
  const actual = merged.definitions.get(name) ?? NO_USES
  const missing = listUses(expected).filter((use) => !actual.has(use.entity) && !isUnresolved(use))
  const renamed = missing.filter(({ entity }) => mergedEntities.has(entity))
  const describe = (change: string): string =>
    `${CAPITALIZED_PRONOUNS[side]} linked to "${sanitizeCommentText(name)}", and ${PRONOUNS[other]} ${change}.`
  if (renamed.length > 0) {
    const followed = findFollowedReferences(context, renamed)
    return createConflict(context, describe('renamed its target'), [...renamed, ...references, ...followed])
  }
  if (missing.length === listUses(expected).length) {
    return createConflict(context, describe('deleted its target'), [...missing, ...references])
  }
  const added = listUses(actual).filter((use) => !expected.has(use.entity) && !isUnresolved(use))
  if (added.length === 0) return null
  const followed = findFollowedReferences(context, added)
  return createConflict(context, describe('gave that name to another entity'), [...added, ...followed])
}

/** An entity that `side` gave the name must still be reached by one of the references that reach it there. */
function checkAddedTargets(context: LinkContext, side: MergeSide, name: string): ForcedConflict | null {
  const { base, merged, isUnresolved } = context
  const other = getOtherSide(side)
  const references = listUses(context[side].references.get(name))
  const hasAddedTarget = listUses(context[side].definitions.get(name)).some(
    (use) =>
      includesUse(merged.definitions.get(name), use) &&
      [base, context[other]].every(({ definitions }) => !includesUse(definitions.get(name), use)),
  )
  if (!hasAddedTarget || references.some((use) => includesUse(merged.references.get(name), use) || isUnresolved(use)))
    return null
  const message = `${CAPITALIZED_PRONOUNS[side]} named an entity "${sanitizeCommentText(name)}", and ${PRONOUNS[other]} removed the link to that name.`
  return createConflict(context, message, references)
}

/** A reference that resolves on both sides must resolve in the merged map. */
function checkSharedReferences(context: LinkContext, name: string): ForcedConflict | null {
  const { ours, theirs, merged, isUnresolved } = context
  if (merged.definitions.has(name) || !theirs.definitions.has(name) || !merged.references.has(name)) return null
  const definitions = [ours, theirs].flatMap((table) => listUses(table.definitions.get(name)))
  if (definitions.some(isUnresolved)) return null
  const message = `Each side removed some entities named "${sanitizeCommentText(name)}", so that the links to that name have no target.`
  return createConflict(context, message, definitions)
}
