import { getBrushIds, type MapDocument } from '../document/document.ts'
import { getProperty, isWorldspawn } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import { computeBounds } from '../document/solids.ts'
import type { ObjectWarning } from '../document/transaction.ts'
import { getBoxCentre } from '../geometry/box.ts'
import { formatObjectName } from './object-names.ts'

/** Such as `func_door "gate" at 0 64 48`. */
function describeObject(doc: MapDocument, id: Id): string {
  const entity = doc.entities.get(id)
  const name = formatObjectName(doc, id)
  if (entity && isWorldspawn(entity)) return name
  const brushIds = entity ? getBrushIds(doc, id) : [id]
  const bounds = computeBounds(doc, brushIds)
  const position = bounds ? getBoxCentre(bounds).map(Math.round).join(' ') : entity && getProperty(entity, 'origin')
  return position ? `${name} at ${position}` : name
}

export const formatObjectWarning = (doc: MapDocument, { id, reason }: ObjectWarning): string =>
  `Check ${describeObject(doc, id)}: ${reason}.`

const MAX_LISTED_WARNINGS = 3

/** The first few of `warnings`, and the count of the rest. Empty if there are none. */
export function summarizeObjectWarnings(doc: MapDocument, warnings: readonly ObjectWarning[] = []): string {
  const sentences = warnings.slice(0, MAX_LISTED_WARNINGS).map((warning) => formatObjectWarning(doc, warning))
  const omittedCount = warnings.length - sentences.length
  return [...sentences, ...(omittedCount > 0 ? [`And ${omittedCount} more.`] : [])].join(' ')
}
