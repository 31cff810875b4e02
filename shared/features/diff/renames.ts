import type { MapDocument } from '../../document/document.ts'
import { isSameKey, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { getReferences, getTargetname } from '../../queries/references.ts'
import { getAfterId, type MatchedMaps } from './changes.ts'

/** The entities of `before` whose `targetname` is `name`. */
export const findNamedIds = (before: MapDocument, name: string): Id[] =>
  [...(getLinkIndex(before).idsByName.get(name) ?? [])].filter((id) => getTargetname(before.entities.get(id)!) === name)

/** The version in `maps.after` of entity `beforeId`, unless it was deleted. */
export const getLaterEntity = (maps: MatchedMaps, beforeId: Id): Entity | undefined =>
  maps.after.entities.get(getAfterId(maps, beforeId) ?? -1)

/** A reference that changed along with the name of its target. The keys differ in a `multi_manager` only. */
export interface RenamedReference {
  readonly oldName: string
  readonly newName: string
  readonly oldKey: string
  readonly newKey: string
}

/** The references of entity `beforeId` that followed a rename between the two maps. */
export function findRenamedReferences(maps: MatchedMaps, beforeId: Id): RenamedReference[] {
  const entity = getLaterEntity(maps, beforeId)
  const references = entity ? getReferences(maps.after, entity) : []
  if (references.length === 0) return []
  const oldReferences = getReferences(maps.before, maps.before.entities.get(beforeId)!)
  const listUnmatched = (own: typeof references, other: typeof references): typeof references =>
    own.filter(({ key, name }) => !other.some((match) => isSameKey(match.key, key) && match.name === name))
  const addedReferences = listUnmatched(references, oldReferences)
  return listUnmatched(oldReferences, references).flatMap(({ name: oldName, key: oldKey, isInKey }) => {
    const newNames = findNamedIds(maps.before, oldName)
      .flatMap((id) => getLaterEntity(maps, id) ?? [])
      .map(getTargetname)
    const index = addedReferences.findIndex(
      (added) =>
        added.name !== oldName &&
        newNames.includes(added.name) &&
        (isInKey ? added.isInKey : isSameKey(added.key, oldKey)),
    )
    if (index < 0) return []
    const { name: newName, key: newKey } = addedReferences.splice(index, 1)[0]!
    return { oldName, newName, oldKey, newKey }
  })
}
