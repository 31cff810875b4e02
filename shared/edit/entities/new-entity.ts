import type { MapDocument } from '../../document/document.ts'
import { createKeyLines, isSameKey, type KeyLine } from '../../document/entity.ts'
import type { EditError } from '../../document/transaction.ts'
import { validateStorableText } from '../../formats/map/storable.ts'
import { findClass } from '../../games/definitions.ts'
import type { EntityClass } from '../../games/entity-class.ts'
import { applyTeamColours } from './teams.ts'

export const SECOND_WORLD_ERROR: EditError = { error: 'A map has only one worldspawn. Choose another class.' }

/** A class that is not defined may be of either kind. */
export function validateNewEntity(doc: MapDocument, className: string, kind: EntityClass['kind']): EditError | null {
  if (!className.trim()) return { error: 'Choose a class for the entity.' }
  if (isSameKey(className, 'worldspawn')) return SECOND_WORLD_ERROR
  if (kind === 'point' && isSameKey(className, 'func_group')) return createKindError(className, 'solid')
  return validateClassKind(doc, className, kind) ?? validateStorableText(doc, className)
}

export function validateClassKind(doc: MapDocument, className: string, kind: EntityClass['kind']): EditError | null {
  const known = findClass(doc.definitions, className, kind)?.kind
  return known === undefined || known === kind ? null : createKindError(className, known)
}

function createKindError(className: string, known: EntityClass['kind']): EditError {
  return {
    error:
      known === 'solid'
        ? `A ${className} is made of brushes. Select some, and turn them into one.`
        : `A ${className} has no brushes. Place it in a view instead.`,
  }
}

/** The class, then its defaults that are not empty and that the map can hold. Default-on flags are among them. */
export function createDefaultKeys(doc: MapDocument, className: string, kind: EntityClass['kind']): KeyLine[] {
  const definition = findClass(doc.definitions, className, kind)
  const defaults = (definition?.keys ?? [])
    .filter(({ name }) => !isSameKey(name, 'classname') && !isSameKey(name, 'origin'))
    .filter((key) => key.default.trim() && !validateStorableText(doc, key.name + key.default))
    .map((key) => [key.name, key.default] as const)
  const keys = createKeyLines([['classname', definition?.name ?? className], ...defaults])
  // Gearcraft's defaults give one team's base the other's look.
  return [...applyTeamColours({ id: 0, position: 0, source: null, keys }).keys]
}
