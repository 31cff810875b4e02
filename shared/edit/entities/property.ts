import type { MapDocument } from '../../document/document.ts'
import { isSameKey, withProperty, type Entity } from '../../document/entity.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import { validateKeyValue, validateStorableText } from '../../formats/map/storable.ts'
import type { KeyDefinition } from '../../games/entity-class.ts'
import { changeEntities, getKeyOwners } from './keys.ts'
import { applyTeamColours, TEAM_KEY } from './teams.ts'

type PropertySpec = Pick<KeyDefinition, 'name' | 'type' | 'label'>

/** Sets a key as the inspector's fields do: an empty value removes the key, and a team brings its colours. */
export function setProperty(doc: MapDocument, selection: Selection, property: PropertySpec, value: string): EditResult {
  const { name, label, type } = property
  const validationError = validateStorableText(doc, name) ?? validateKeyValue(doc, value)
  if (validationError) return validationError
  function change(entity: Entity): Entity {
    if (isSameKey(name, TEAM_KEY)) return applyTeamColours(withProperty(entity, name, value))
    const isRemoval = !value.trim() && type !== 'choices' && !isSameKey(name, 'origin')
    return isRemoval ? withoutKeys(entity, name) : withProperty(entity, name, value)
  }
  return changeEntities(doc, selection, getKeyOwners(doc, selection), `Set ${label}`, change)
}
