import { getDefinition } from '../document/definitions.ts'
import { isPointEntity, type MapDocument } from '../document/document.ts'
import { getClassname, isWorldspawn, type Entity } from '../document/entity.ts'
import { mergeAppearances, type EntityClass } from '../games/entity-class.ts'

/** The entities whose class has no definition, by classname in lower case. */
export const groupByUndefinedClass = (doc: MapDocument): Map<string, Entity[]> =>
  Map.groupBy(
    doc.entities
      .values()
      .filter((entity) => getClassname(entity) && !isWorldspawn(entity) && !getDefinition(doc, entity)),
    (entity) => getClassname(entity).toLowerCase(),
  )

/** The defined classes, followed by a definition without keys for each other class and kind that the map uses. */
export function listAvailableClasses(doc: MapDocument): EntityClass[] {
  const inferred = [...groupByUndefinedClass(doc).values()].flatMap((entities) =>
    Array.from(
      new Set(entities.map((entity) => (isPointEntity(doc, entity) ? 'point' : 'solid'))),
      (kind): EntityClass => ({
        name: getClassname(entities[0]!),
        kind,
        description: 'This map uses it, but no FGD defines it.',
        keys: [],
        ...mergeAppearances({ category: 'In this map' }),
      }),
    ),
  )
  return [...doc.definitions.classes, ...inferred.sort((a, b) => a.name.localeCompare(b.name))]
}
