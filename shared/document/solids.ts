import type { Definitions } from '../games/definitions.ts'
import { createEmptyBounds, expandBounds, moveBox, unpackBounds, type Box } from '../geometry/box.ts'
import { buildBoxSolid, buildSolid } from '../geometry/build-solid.ts'
import type { Solid } from '../geometry/solid.ts'
import type { Brush } from './brush.ts'
import { defineDocumentCache } from './caches.ts'
import { getClassAppearance } from './class-appearance.ts'
import { isPointEntity, type MapDocument } from './document.ts'
import { getClassname, getVector, type Entity } from './entity.ts'
import { FACE_SIZE } from './face-slab.ts'
import type { Id } from './id-table.ts'

/**
 * For each id, the solids of the two most recently used objects, at 2 × id and the next index: enough for a preview and
 * the first undo. Storing solids here, and not on the objects, keeps them out of the undo history.
 */
class SolidCache {
  readonly #objects: (Brush | Entity | undefined)[] = []
  readonly #solids: (Solid | undefined)[] = []

  get(object: Brush | Entity): Solid | undefined {
    const index = object.id * 2
    if (index >= this.#objects.length) return undefined
    if (this.#objects[index] === object) return this.#solids[index]
    return this.#objects[index + 1] === object ? this.set(object, this.#solids[index + 1]!) : undefined
  }

  set(object: Brush | Entity, solid: Solid): Solid {
    const objects = this.#objects
    const solids = this.#solids
    const index = object.id * 2
    while (objects.length < index + 2) {
      objects.push(undefined)
      solids.push(undefined)
    }
    objects[index + 1] = objects[index]
    solids[index + 1] = solids[index]
    objects[index] = object
    solids[index] = solid
    return solid
  }
}

const getSolidCache = defineDocumentCache(() => new SolidCache())
/** The definitions from which a point entity's box was built. */
const definitionsBySolid = new WeakMap<Solid, Definitions>()

/** Builds the solid without caching it. */
export const buildBrushSolid = (brush: Brush): Solid =>
  buildSolid(brush.slab.numbers, brush.firstFace * FACE_SIZE, FACE_SIZE, brush.faceCount)

/** `doc` selects the cache: it is any version of the map that `brush` belongs to, or is about to be added to. */
export function getBrushSolid(doc: MapDocument, brush: Brush): Solid {
  const cache = getSolidCache(doc)
  return cache.get(brush) ?? cache.set(brush, buildBrushSolid(brush))
}

/** The solid of a brush or the box of a point entity. Other ids have no shape. */
export function getObjectSolid(doc: MapDocument, id: Id): Solid | undefined {
  const brush = doc.brushes.get(id)
  if (brush) return getBrushSolid(doc, brush)
  const entity = doc.entities.get(id)
  if (!entity || !isPointEntity(doc, entity)) return undefined
  const cache = getSolidCache(doc)
  const cached = cache.get(entity)
  if (cached && definitionsBySolid.get(cached) === doc.definitions) return cached
  const solid = buildBoxSolid(moveBox(getClassAppearance(doc, getClassname(entity)).box, getVector(entity, 'origin')))
  definitionsBySolid.set(solid, doc.definitions)
  return cache.set(entity, solid)
}

/** The box around the objects; `null` if none of them has a shape. */
export function computeBounds(doc: MapDocument, ids: Iterable<Id>): Box | null {
  const bounds = createEmptyBounds()
  for (const id of ids) {
    const solid = getObjectSolid(doc, id)
    if (solid) expandBounds(bounds, solid.data, solid.offset)
  }
  return unpackBounds(bounds)
}
