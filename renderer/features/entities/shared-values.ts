import type { MapDocument } from '#shared/document/document.ts'
import type { Entity } from '#shared/document/entity.ts'
import { getKeyOwners } from '#shared/edit/entities/keys.ts'
import type { Operation } from '#shared/session/map-session.ts'
import type { NumberChange } from '../../ui/number-field.tsx'

/** The value that all of the items have; `null` if they differ. */
export function getCommonValue<Item, Value>(items: readonly Item[], getValue: (item: Item) => Value): Value | null {
  const first = getValue(items[0]!)
  return items.every((item) => getValue(item) === first) ? first : null
}

/**
 * Applies `change` to the number that the selected entities share when the operation runs, and gives `createEdit` the
 * result. A relative change of mixed values is an error.
 */
export const changeCommonNumber =
  (
    getValue: (doc: MapDocument, entity: Entity) => number | null,
    change: NumberChange,
    createEdit: (value: number) => Operation,
  ): Operation =>
  (state) => {
    const value = getCommonValue(getKeyOwners(state.doc, state.selection), (entity) => getValue(state.doc, entity))
    if (value === null && change(0) !== change(1)) return { error: 'The values differ. Type one for all.' }
    return createEdit(change(value ?? 0))(state)
  }
