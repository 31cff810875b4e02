import type { Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { computeBounds, getBrushSolid } from '../document/solids.ts'
import type { EditError, Transaction } from '../document/transaction.ts'
import { getProfile } from '../games/profiles.ts'
import { buildBoxSolid } from '../geometry/build-solid.ts'
import { containsSolid } from '../geometry/proximity.ts'

/**
 * Refuses a transaction on `before` that puts a brush outside the game's world. Brushes that were outside already, and
 * pieces cut from them, block nothing. It costs one `getBrushSolid` for each changed brush. Undo and redo need no check.
 */
export function validateWorldLimit(before: MapDocument, { doc, changed }: Transaction): EditError | null {
  const extent = getProfile(doc).limits.worldExtent
  const outsideIds = changed.filter((id) => exceedsExtent(doc, doc.brushes.get(id), extent))
  if (outsideIds.length === 0) return null
  const old = new Set(changed.filter((id) => exceedsExtent(doc, before.brushes.get(id), extent)))
  const oldBounds = computeBounds(before, old)
  const oldRegion = oldBounds && buildBoxSolid(oldBounds)
  const isExempt = (id: number): boolean =>
    old.has(id) ||
    (!before.brushes.get(id) &&
      oldRegion !== null &&
      containsSolid(oldRegion, getBrushSolid(doc, doc.brushes.get(id)!)))
  if (outsideIds.every(isExempt)) return null
  return {
    error: `A brush would reach outside the world of a ${doc.dialect.title} map. Keep it between -${extent} and ${extent} on every axis.`,
  }
}

export function exceedsExtent(doc: MapDocument, brush: Brush | undefined, extent: number): boolean {
  if (!brush) return false
  const solid = getBrushSolid(doc, brush)
  const { data, offset } = solid
  if (solid.volume > 0) {
    for (let side = 0; side < 6; side++) if (Math.abs(data[offset + side]!) > extent) return true
    return false
  }
  // A brush that is very far out has no solid, but it has a plane that misses the world.
  for (let face = 0; face < solid.faceCount; face++) {
    if (Math.abs(data[solid.getPlaneOffset(face) + 3]!) > extent * Math.sqrt(3)) return true
  }
  return false
}
