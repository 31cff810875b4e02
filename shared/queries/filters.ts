import { getTextureName, type Brush } from '../document/brush.ts'
import { getEntityBrushes, type MapDocument } from '../document/document.ts'
import { getClassname, ownsWorldBrushes, type Entity } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import type { Contents, ToolKind } from '../games/texture-rules.ts'
import { getToolKind } from '../games/tool-textures.ts'
import { getBrushContents, isBlocking } from './contents.ts'
import { getEntityCategory, isPointEntityDrawn } from './entity-category.ts'
import { getEntityOpacity, isLiquidEntity } from './opacity.ts'
import { isHiddenByFlags } from './surface-flags.ts'

/** The kinds of object that can be taken out of the views. */
export const FILTER_IDS = [
  'entities',
  'lights',
  'props',
  'pickups',
  'logic',
  'triggers',
  'clip',
  'sky',
  'detail',
  'nodraw',
  'hint',
  'unsealing',
  'undrawn',
] as const
export type FilterId = (typeof FILTER_IDS)[number]

const isDetailEntity = (entity: Entity): boolean => /^func_detail/i.test(getClassname(entity))

const getFaceToolKind = (doc: MapDocument, brush: Brush, face: number): ToolKind | undefined =>
  getToolKind(doc, getTextureName(brush, face)) ?? (isHiddenByFlags(doc.dialect, brush, face) ? 'nodraw' : undefined)

/** What a brush is that shows nothing of its own in the game. A wall with one NODRAW or sky face is still a wall. */
function getToolFilter(doc: MapDocument, brush: Brush): FilterId | undefined {
  let filter: FilterId = 'nodraw'
  for (let face = 0; face < brush.faceCount; face++) {
    const kind = getFaceToolKind(doc, brush, face)
    if (!kind || kind === 'origin') return undefined
    if (kind !== 'nodraw') filter = kind === 'trigger' ? 'triggers' : kind === 'skip' ? 'hint' : kind
  }
  return filter
}

const UNDRAWN_CONTENTS: ReadonlySet<Contents> = new Set(['clip', 'trigger', 'hint', 'origin'])

function isBrushDrawn(doc: MapDocument, brush: Brush): boolean {
  if (UNDRAWN_CONTENTS.has(getBrushContents(doc, brush))) return false
  for (let face = 0; face < brush.faceCount; face++)
    if ((getFaceToolKind(doc, brush, face) ?? 'sky') === 'sky') return true
  return false
}

/** Tells whether any of the filters takes out a brush or point entity. An entity goes whole or not at all. */
export function createFilterPredicate(doc: MapDocument, filters: ReadonlySet<FilterId>): (id: Id) => boolean {
  if (filters.size === 0) return () => false

  function matchesBrush(brush: Brush): boolean {
    if (brush.detail && filters.has('detail')) return true
    if (filters.has('undrawn') && !isBrushDrawn(doc, brush)) return true
    const filter = getToolFilter(doc, brush)
    return filter !== undefined && filters.has(filter)
  }

  function createRule(entityId: Id): (brush: Brush) => boolean {
    const entity = doc.entities.get(entityId)!
    if (isDetailEntity(entity)) return filters.has('detail') ? () => true : matchesBrush
    if (ownsWorldBrushes(entity)) return matchesBrush
    if (isLiquidEntity(entity)) return () => filters.has('entities')
    const isInvisible = filters.has('undrawn') && getEntityOpacity(entity) === 0
    const isMatch = isInvisible || matchesClass(entity) || getEntityBrushes(doc, entity).every(matchesBrush)
    return () => isMatch
  }

  const matchesClass = (entity: Entity): boolean =>
    filters.has('entities') || (filters.has('triggers') && /^trigger_/i.test(getClassname(entity)))

  const matchesPointEntity = (entity: Entity): boolean =>
    matchesClass(entity) ||
    (filters as ReadonlySet<string>).has(getEntityCategory(doc, entity)) ||
    (filters.has('undrawn') && !isPointEntityDrawn(doc, entity))

  const rules = new Map<Id, (brush: Brush) => boolean>()
  return (id) => {
    const brush = doc.brushes.get(id)
    if (filters.has('unsealing') && !(brush && isBlocking(doc, brush, 'void'))) return true
    if (!brush) return matchesPointEntity(doc.entities.get(id)!)
    return rules.getOrInsertComputed(brush.entity, createRule)(brush)
  }
}
