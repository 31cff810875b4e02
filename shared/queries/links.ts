// The first of these calls on a map indexes all of its entities. Later ones cost only what has changed since.
import type { MapDocument } from '../document/document.ts'
import { getProperty, isSameKey, type Entity } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import { getLinkIndex, type LinkIndex } from './link-index.ts'
import { getTargetnames, isPathCorner, type NameReference } from './references.ts'

/** An arrow between two entities. For a brush entity, the id is the entity's and not that of a brush. */
export interface EntityLink {
  readonly from: Id
  readonly to: Id
  /** The key of `from` that makes the link, as it is spelt. */
  readonly key: string
  readonly kind: 'target' | 'killtarget' | 'master' | 'path'
}

/** A name that is used and that no entity has. */
export interface DanglingTarget {
  readonly from: Id
  readonly key: string
  readonly name: string
}

/** The games find these without an entity of that name. */
const BUILT_IN_NAME = /^(?:[!*]|player$)/

/** Whether a link to `name` would lead nowhere. */
export const isDangling = (doc: MapDocument, name: string): boolean =>
  !getLinkIndex(doc).idsByName.has(name) && !BUILT_IN_NAME.test(name)

function createLink(doc: MapDocument, from: Id, { key, isInKey }: NameReference, to: Id): EntityLink {
  if (isInKey) return { from, to, key, kind: 'target' }
  if (isSameKey(key, 'master')) return { from, to, key, kind: 'master' }
  if (/^killtarget/i.test(key)) return { from, to, key, kind: 'killtarget' }
  return { from, to, key, kind: isPathCorner(doc.entities.get(to)!) ? 'path' : 'target' }
}

function getOutgoingLinks(doc: MapDocument, index: LinkIndex, sources: Iterable<Id>): EntityLink[] {
  const links: EntityLink[] = []
  for (const from of sources) {
    for (const reference of index.references.get(from) ?? []) {
      for (const to of index.idsByName.get(reference.name) ?? []) links.push(createLink(doc, from, reference, to))
    }
  }
  return links
}

export function getAllLinks(doc: MapDocument): EntityLink[] {
  const index = getLinkIndex(doc)
  return getOutgoingLinks(doc, index, index.references.keys())
}

/** The links that start or end at the entities, such as `getKeyOwners` gives for the selection. */
export function getEntityLinks(doc: MapDocument, entities: readonly Entity[]): EntityLink[] {
  const index = getLinkIndex(doc)
  const ids = new Set(entities.map(({ id }) => id))
  const names = [...new Set(entities.flatMap(getTargetnames))]
  const sources = new Set([...ids, ...names.flatMap((name) => [...(index.referrers.get(name) ?? [])])])
  return getOutgoingLinks(doc, index, sources).filter(({ from, to }) => ids.has(from) || ids.has(to))
}

/** Every link that can be reached from the entities, with the arrows or against them. */
export function findConnectedLinks(doc: MapDocument, entities: readonly Entity[]): EntityLink[] {
  const index = getLinkIndex(doc)
  const reached = new Set(entities.map(({ id }) => id))
  const followed = new Set<string>()
  for (const id of reached) {
    const entity = doc.entities.get(id)
    const used = index.references.get(id)?.map(({ name }) => name) ?? []
    for (const name of entity ? [...getTargetnames(entity), ...used] : []) {
      const [holders, referrers] = [index.idsByName.get(name), index.referrers.get(name)]
      if (!holders || !referrers || followed.has(name)) continue
      followed.add(name)
      for (const others of [holders, referrers]) for (const other of others) reached.add(other)
    }
  }
  return getOutgoingLinks(doc, index, reached)
}

/** The entities that the value of `key` names, in order of id. */
export function findTargets(doc: MapDocument, entity: Entity, key: string): Entity[] {
  const name = getProperty(entity, key)
  const ids = name ? [...(getLinkIndex(doc).idsByName.get(name) ?? [])] : []
  return ids.sort((a, b) => a - b).map((id) => doc.entities.get(id)!)
}

/** In order of id. */
export function findDanglingTargets(doc: MapDocument): DanglingTarget[] {
  const { references } = getLinkIndex(doc)
  const dangling: DanglingTarget[] = []
  for (const [from, own] of references) {
    for (const { key, name, isOptional } of own)
      if (!isOptional && isDangling(doc, name)) dangling.push({ from, key, name })
  }
  return dangling.sort((a, b) => a.from - b.from)
}

/**
 * Names that hold `typed`, in any case, with those that start with it first. A link key is offered the names that
 * entities have, and `targetname` those that are used but that nothing has.
 */
export function completeName(doc: MapDocument, typed: string, purpose: 'link' | 'name', limit = 50): string[] {
  const { idsByName, referrers } = getLinkIndex(doc)
  const requested = typed.toLowerCase()
  const [starting, holding]: [string[], string[]] = [[], []]
  for (const name of (purpose === 'link' ? idsByName : referrers).keys()) {
    const at = purpose === 'name' && idsByName.has(name) ? -1 : name.toLowerCase().indexOf(requested)
    if (at >= 0) (at === 0 ? starting : holding).push(name)
  }
  return (starting.length >= limit ? starting.sort() : [...starting.sort(), ...holding.sort()]).slice(0, limit)
}
