import type { MapDocument } from '#shared/document/document.ts'
import { createBox, createEmptyMapBytes } from '#shared/edit/create.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import type { Box } from '#shared/geometry/box.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'

export const TILE = 32

/** Adds a floor of square brushes that starts at `corner`. */
export function withFloor(
  [x, y, z]: Vec3,
  [columns, rows]: readonly [number, number],
  textureOf: (tile: number) => string,
  base = readMap(createEmptyMapBytes()),
): MapDocument {
  const tiles = Array.from({ length: columns * rows }, (_, tile): Box => {
    const [left, near] = [x + (tile % columns) * TILE, y + Math.floor(tile / columns) * TILE]
    return { min: [left, near, z - 16], max: [left + TILE, near + TILE, z] }
  })
  return tiles.reduce((doc, box, tile) => createBox(doc, box, { texture: textureOf(tile), scale: 1 }).doc, base)
}
