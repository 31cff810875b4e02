import { getBrushIds } from '../../document/document.ts'
import { getClassname, getProperty, isWorldspawn, type Entity } from '../../document/entity.ts'
import { computeKeySimilarity } from './compare-keys.ts'
import { hashKeys, type MapFingerprints } from './fingerprints.ts'
import type { ObjectMatches } from './matches.ts'

const getOwnerName = (entity: Entity): string | undefined =>
  getProperty(entity, 'targetname') || getProperty(entity, '_tb_name')

/** Pairs the entities that hold brushes, once their brushes are paired. */
export function matchOwners(before: MapFingerprints, after: MapFingerprints, matches: ObjectMatches): void {
  const isFree = (a: Entity, b: Entity): boolean =>
    matches.getAfterId(a.id) === undefined && matches.getBeforeId(b.id) === undefined
  const pairBy = (getKey: (entity: Entity) => unknown, alwaysSure: boolean): void => {
    const earlier = before.owners.filter(({ id }) => matches.getAfterId(id) === undefined)
    const later = after.owners.filter(({ id }) => matches.getBeforeId(id) === undefined)
    const laterByKey = Map.groupBy(later, getKey)
    for (const [key, group] of Map.groupBy(earlier, getKey)) {
      const partners = (key ? laterByKey.get(key) : undefined) ?? []
      group.slice(0, partners.length).forEach((entity, at) => {
        const isEmpty = !before.doc.members.get(entity.id) && !after.doc.members.get(partners[at]!.id)
        const isKnown = alwaysSure || isEmpty || (!!getOwnerName(entity) && group.length + partners.length === 2)
        matches.pair(entity.id, partners[at]!.id, isKnown ? 'sure' : 'guess')
      })
    }
  }
  pairBy(isWorldspawn, true)

  const getSuccessor = (id: number) => after.doc.brushes.get(matches.getAfterId(id) ?? -1)
  const options = before.owners.flatMap((a) => {
    const survivingIds = getBrushIds(before.doc, a.id).filter((id) => getSuccessor(id))
    return [...Map.groupBy(survivingIds, (id) => getSuccessor(id)!.entity)].map(([ownerId, ids]) => {
      const b = after.doc.entities.get(ownerId)!
      const isSure = ids.some((id) => matches.getConfidence(id) !== 'guess')
      return { a, b, similarity: computeKeySimilarity(a, b), count: ids.length, isSure }
    })
  })
  // Brushes move between entities, so like keys count for more than the number of brushes.
  options.sort((x, y) => y.similarity - x.similarity || y.count - x.count)
  const pairByBrushes = (fits: (option: (typeof options)[number]) => boolean): void => {
    for (const { a, b, isSure } of options.filter(fits)) {
      if (isFree(a, b) && !isWorldspawn(a) && !isWorldspawn(b))
        matches.pair(a.id, b.id, isSure || (getOwnerName(a) && getOwnerName(a) === getOwnerName(b)) ? 'sure' : 'guess')
    }
  }
  pairByBrushes(({ similarity }) => similarity === 1)
  // A layer may have handed all its brushes to another, and still be there.
  pairBy((entity) => getProperty(entity, '_tb_id') && hashKeys(entity), true)
  pairByBrushes(() => true)
  pairBy((entity) => getOwnerName(entity) && `${getClassname(entity)} ${getOwnerName(entity)}`, false)
  pairBy(
    (entity) => getProperty(entity, '_tb_id') && `${getProperty(entity, '_tb_type')} ${getProperty(entity, '_tb_id')}`,
    false,
  )
  pairBy(hashKeys, false)
}
