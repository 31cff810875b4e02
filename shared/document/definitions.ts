import { findClass, findKey, type Definitions } from '../games/definitions.ts'
import type { EntityClass } from '../games/entity-class.ts'
import { equal } from '../geometry/vec3.ts'
import { getClassAppearance } from './class-appearance.ts'
import { isPointEntity, type MapDocument } from './document.ts'
import { getClassname, type Entity } from './entity.ts'
import type { Id } from './id-table.ts'

export const getDefinition = (doc: MapDocument, entity: Entity): EntityClass | undefined =>
  findClass(doc.definitions, getClassname(entity), isPointEntity(doc, entity) ? 'point' : 'solid')

function getModelPaths(doc: MapDocument, entity: Entity): string {
  const definition = getDefinition(doc, entity)
  return [definition?.model, definition?.sprite, findKey(definition, 'model')?.default].join()
}

/**
 * The same map under other definitions or another game. `changed` has the point entities whose box, colour or model
 * differs, and for another game all brushes, whose textures may mean something else. This is no edit: pass `changed` to
 * the spatial index and the scene, but not to history or the journal. Undo keeps the definitions and the game.
 */
export function withDefinitions(
  before: MapDocument,
  definitions: Definitions,
  game = before.game,
): { doc: MapDocument; changed: Id[] } {
  const doc = { ...before, definitions, game }
  const changed = doc.entities.values().filter((entity) => {
    if (!isPointEntity(doc, entity)) return false
    if (getModelPaths(before, entity) !== getModelPaths(doc, entity)) return true
    const [old, now] = [getClassAppearance(before, getClassname(entity)), getClassAppearance(doc, getClassname(entity))]
    return old.colour !== now.colour || !equal(old.box.min, now.box.min) || !equal(old.box.max, now.box.max)
  })
  const brushes = game === before.game ? [] : doc.brushes.values()
  return { doc, changed: [...changed, ...brushes].map(({ id }) => id) }
}
