// Compilers count entities, and each entity's brushes, from 0 in the order of the file.
import { getBrushIds, getEntitiesInOrder, type MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'

export interface ObjectNumbers {
  readonly entity: number
  /** `null` for the entity itself. */
  readonly brush: number | null
}

/** The id of the entity or brush that has these numbers in the saved map, if any has. */
export function findIdByNumbers(doc: MapDocument, { entity, brush }: ObjectNumbers): Id | undefined {
  const owner = getEntitiesInOrder(doc)[entity]?.id
  return owner === undefined || brush === null ? owner : getBrushIds(doc, owner)[brush]
}

/** Gives the numbers of any entity or brush of the document. It counts the entities once, and each one's brushes once. */
export function createNumberLookup(doc: MapDocument): (id: Id) => ObjectNumbers {
  const entities = new Map(getEntitiesInOrder(doc).map(({ id }, number) => [id, number]))
  const brushes = new Map<Id, number>()
  return (id) => {
    const owner = doc.brushes.get(id)?.entity
    if (owner === undefined) return { entity: entities.get(id)!, brush: null }
    if (!brushes.has(id)) getBrushIds(doc, owner).forEach((member, number) => brushes.set(member, number))
    return { entity: entities.get(owner)!, brush: brushes.get(id)! }
  }
}

export const describeNumbers = ({ entity, brush }: ObjectNumbers): string =>
  `Entity ${entity}${brush === null ? '' : `, Brush ${brush}`}`
