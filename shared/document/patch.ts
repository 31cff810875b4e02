import type { Brush } from './brush.ts'
import { getBrushIds, type MapDocument } from './document.ts'
import type { Entity } from './entity.ts'
import type { Id, IdTable } from './id-table.ts'

/** A change to a document: the objects that it adds or replaces, and the ids that it removes. Each id stands once. */
export interface Patch {
  readonly brushes: readonly Brush[]
  readonly entities: readonly Entity[]
  readonly removed: readonly Id[]
}

export const EMPTY_PATCH: Patch = { brushes: [], entities: [], removed: [] }

export const getPatchedIds = ({ brushes, entities, removed }: Patch): Id[] => [
  ...entities.map((entity) => entity.id),
  ...brushes.map((brush) => brush.id),
  ...removed,
]

/** The patch that gives `ids` the state that they have in `doc`. */
export function createSnapshot(doc: MapDocument, ids: Iterable<Id>): Patch {
  const patch = { brushes: [] as Brush[], entities: [] as Entity[], removed: [] as Id[] }
  for (const id of ids) {
    const brush = doc.brushes.get(id)
    const entity = doc.entities.get(id)
    if (brush) patch.brushes.push(brush)
    else if (entity) patch.entities.push(entity)
    else patch.removed.push(id)
  }
  return patch
}

export function applyPatch(doc: MapDocument, change: Partial<Patch>): MapDocument {
  const patch = { ...EMPTY_PATCH, ...change }
  let nextId = doc.nextId
  for (const objects of [patch.brushes, patch.entities]) for (const { id } of objects) nextId = Math.max(nextId, id + 1)
  return {
    ...doc,
    brushes: patchTable(doc.brushes, patch.brushes, patch.removed),
    entities: patchTable(doc.entities, patch.entities, patch.removed),
    members: patchMembers(doc, patch),
    nextId,
  }
}

function patchTable<T extends { id: Id }>(
  table: IdTable<T>,
  objects: readonly T[],
  removed: readonly Id[],
): IdTable<T> {
  // The removed ids run past the end of `objects`, and so take `undefined`.
  return table.with([...objects.map(({ id }) => id), ...removed.filter((id) => table.get(id))], objects)
}

function patchMembers(doc: MapDocument, patch: Patch): MapDocument['members'] {
  const moves = new Map<Id, { joined: Id[]; left: Set<Id> }>()
  const getMoves = (entity: Id) => moves.getOrInsertComputed(entity, () => ({ joined: [], left: new Set() }))
  for (const id of patch.removed) {
    const old = doc.brushes.get(id)
    if (old) getMoves(old.entity).left.add(id)
  }
  for (const { id, entity } of patch.brushes) {
    const old = doc.brushes.get(id)
    if (old?.entity === entity) continue
    if (old) getMoves(old.entity).left.add(id)
    getMoves(entity).joined.push(id)
  }
  const lists = Array.from(moves, ([entity, { joined, left }]) => {
    const before = getBrushIds(doc, entity)
    const ids = (left.size ? before.filter((id) => !left.has(id)) : before).concat(joined)
    const appended = ids.length - joined.length
    if (joined.some((id, index) => id < (ids[appended + index - 1] ?? -1))) ids.sort((a, b) => a - b)
    return ids.length ? ids : undefined
  })
  return doc.members.with([...moves.keys()], lists)
}
