import { findEntity, type MapDocument } from '../document/document.ts'
import { getClassname, getProperty, isWorldspawn, type Entity } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'

function formatEntityName(entity: Entity): string {
  const name = getProperty(entity, 'targetname') || getProperty(entity, '_tb_name')
  return (getClassname(entity) || 'entity') + (name ? ` "${name}"` : '')
}

/** Such as `brush`, `brush of func_door "gate"` or `light`. */
export function formatObjectName(doc: MapDocument, id: Id): string {
  const brush = doc.brushes.get(id)
  const entity = findEntity(doc, id)!
  return !brush ? formatEntityName(entity) : isWorldspawn(entity) ? 'brush' : `brush of ${formatEntityName(entity)}`
}
