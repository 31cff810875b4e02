import { defineDocumentCache } from '../document/caches.ts'
import type { MapDocument } from '../document/document.ts'
import type { Entity } from '../document/entity.ts'
import { IdTable, type Id } from '../document/id-table.ts'
import type { Definitions } from '../games/definitions.ts'
import { getReferences, getTargetnames, type NameReference } from './references.ts'

/** Who has which name, and who uses it. It changes in place: use it at once, and do not keep it. */
export interface LinkIndex {
  readonly idsByName: ReadonlyMap<string, ReadonlySet<Id>>
  readonly referrers: ReadonlyMap<string, ReadonlySet<Id>>
  /** Only of the entities that have some. */
  readonly references: ReadonlyMap<Id, readonly NameReference[]>
}

class IncrementalLinkIndex implements LinkIndex {
  readonly idsByName = new Map<string, Set<Id>>()
  readonly referrers = new Map<string, Set<Id>>()
  readonly references = new Map<Id, readonly NameReference[]>()
  readonly definitions: Definitions
  #entities = new IdTable<Entity>()

  constructor(definitions: Definitions) {
    this.definitions = definitions
  }

  update(doc: MapDocument): void {
    for (const id of doc.entities.diffIds(this.#entities)) {
      const old = this.#entities.get(id)
      for (const name of old ? getTargetnames(old) : []) removeFromMultimap(this.idsByName, name, id)
      for (const { name } of this.references.get(id) ?? []) removeFromMultimap(this.referrers, name, id)

      const entity = doc.entities.get(id)
      const references = entity ? getReferences(doc, entity) : []
      for (const name of entity ? getTargetnames(entity) : []) addToMultimap(this.idsByName, name, id)
      for (const { name } of references) addToMultimap(this.referrers, name, id)
      if (references.length) this.references.set(id, references)
      else if (old) this.references.delete(id)
    }
    this.#entities = doc.entities
  }
}

function addToMultimap(sets: Map<string, Set<Id>>, name: string, id: Id): void {
  sets.set(name, (sets.get(name) ?? new Set<Id>()).add(id))
}

function removeFromMultimap(sets: Map<string, Set<Id>>, name: string, id: Id): void {
  const ids = sets.get(name)
  if (ids?.delete(id) && ids.size === 0) sets.delete(name)
}

const getLinkIndexCache = defineDocumentCache((): { index?: IncrementalLinkIndex } => ({}))

/**
 * Each open map has one index, which catches up with whichever of its documents it is asked about, at the cost of the
 * entities that changed. Edits ask about documents that no transaction has announced yet, so it finds those ids itself.
 */
export function getLinkIndex(doc: MapDocument): LinkIndex {
  const cache = getLinkIndexCache(doc)
  if (cache.index?.definitions !== doc.definitions) cache.index = new IncrementalLinkIndex(doc.definitions)
  cache.index.update(doc)
  return cache.index
}
