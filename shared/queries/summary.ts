import { countFaces } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { computeBounds, getBrushSolid } from '../document/solids.ts'
import type { DialectId } from '../games/dialects.ts'
import type { Box } from '../geometry/box.ts'

/** Counts are as written: worldspawn and brushes without a volume are included. */
export interface MapSummary {
  readonly dialect: DialectId
  readonly entities: number
  readonly brushes: number
  readonly faces: number
  readonly invalidBrushes: number
  readonly volume: number
  /** Around all brushes that have a volume. */
  readonly bounds: Box | null
}

export function summarizeMap(doc: MapDocument): MapSummary {
  const brushes = doc.brushes.values()
  const brushIds = brushes.map(({ id }) => id)
  const volumes = brushes.map((brush) => getBrushSolid(doc, brush).volume)
  return {
    dialect: doc.dialect.id,
    entities: doc.entities.size,
    brushes: brushes.length,
    faces: countFaces(brushes),
    invalidBrushes: volumes.filter((volume) => volume === 0).length,
    volume: volumes.reduce((sum, volume) => sum + volume, 0),
    bounds: computeBounds(doc, brushIds),
  }
}
