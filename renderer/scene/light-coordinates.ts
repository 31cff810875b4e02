import { getTextureName, type Brush } from '#shared/document/brush.ts'
import { getOwner, type MapDocument } from '#shared/document/document.ts'
import { getPlaceholderKind, getTextureContents, getToolKind } from '#shared/games/tool-textures.ts'
import type { Solid } from '#shared/geometry/solid.ts'
import { isLiquidEntity } from '#shared/queries/opacity.ts'
import { ATLAS_WIDTH } from './atlas-allocator.ts'
import {
  TILE_HEIGHT,
  TILE_POSITION,
  TILE_S_AXIS,
  TILE_SIZE,
  TILE_T_AXIS,
  TILE_WIDTH,
  type LightmapAtlas,
} from './lightmap-atlas.ts'
import type { MeshData } from './mesher.ts'

/** For a face without a lightmap: a code that `face.vert` knows, and a brightness. */
type UnlitCoordinates = readonly [code: number, brightness: number]

/** Not yet lit, buried, or facing the void. It stays visible, since it can be edited. */
const UNBAKED: UnlitCoordinates = [-1, 0.5]
const TOOL: UnlitCoordinates = [-4, 0.35]
const POINT_ENTITY: UnlitCoordinates = [-1, 0.55]
const FULLBRIGHT: UnlitCoordinates = [-2, 1]
/** In place of a brightness, the weight of the image's mean colour against the gradient. */
const PLAIN_SKY: UnlitCoordinates = [-3, 0]
const IMAGE_SKY: UnlitCoordinates = [-3, 0.85]

function getUnlitCoordinates(doc: MapDocument, brush: Brush | undefined, face: number): UnlitCoordinates {
  if (!brush) return POINT_ENTITY
  const texture = getTextureName(brush, face)
  const toolKind = getToolKind(doc, texture)
  if (toolKind === 'sky') return getPlaceholderKind(doc, texture) ? PLAIN_SKY : IMAGE_SKY
  if (toolKind === 'trigger' && isLiquidEntity(getOwner(doc, brush))) return FULLBRIGHT
  if (toolKind) return TOOL
  return getTextureContents(doc, texture) === 'liquid' ||
    /fullbright/i.test(brush.slab.materials[brush.firstFace + face]!)
    ? FULLBRIGHT
    : UNBAKED
}

/**
 * Writes one atlas coordinate of each vertex of `face`. A tile that does not cover the face is from before an edit, and
 * is stretched over it, so that the old light shows until the new light arrives.
 */
function writeAxis(
  coordinates: Float32Array,
  first: number,
  solid: Solid,
  face: number,
  tiles: Float32Array,
  axis: number,
  origin: number,
  size: number,
): void {
  const { data } = solid
  const end = first + solid.getVertexCount(face) * 2
  let min = Infinity
  let max = -Infinity
  for (let to = first, from = solid.getVertexOffset(face); to < end; to += 2, from += 3) {
    const luxel =
      data[from]! * tiles[axis]! +
      data[from + 1]! * tiles[axis + 1]! +
      data[from + 2]! * tiles[axis + 2]! +
      tiles[axis + 3]!
    coordinates[to] = luxel
    min = Math.min(min, luxel)
    max = Math.max(max, luxel)
  }
  const isCovered = min > -0.01 && max < size - 0.99
  const scale = isCovered ? 1 : (size - 1) / (max - min || 1)
  const offset = origin + 0.5 - (isCovered ? 0 : min * scale)
  for (let to = first; to < end; to += 2) coordinates[to] = coordinates[to]! * scale + offset
}

/** Two numbers for each vertex of the mesh: its position in the atlas, in luxels, or `UnlitCoordinates`. */
export function computeLightCoordinates(
  doc: MapDocument,
  { ids, solids, firstVertices }: Pick<MeshData, 'ids' | 'solids' | 'firstVertices'>,
  atlas: LightmapAtlas,
): Float32Array {
  const coordinates = new Float32Array(firstVertices[ids.length]! * 2)
  let first = 0
  ids.forEach((id, index) => {
    const [solid, tiles, brush] = [solids[index]!, atlas.getTiles(id), doc.brushes.get(id)]
    for (let face = 0, tile = 0; face < solid.faceCount; face++, tile += TILE_SIZE) {
      const end = first + solid.getVertexCount(face) * 2
      if (tile < tiles.length && tiles[tile + TILE_WIDTH]) {
        const x = tiles[tile + TILE_POSITION]! % ATLAS_WIDTH
        const y = Math.floor(tiles[tile + TILE_POSITION]! / ATLAS_WIDTH)
        writeAxis(coordinates, first, solid, face, tiles, tile + TILE_S_AXIS, x, tiles[tile + TILE_WIDTH]!)
        writeAxis(coordinates, first + 1, solid, face, tiles, tile + TILE_T_AXIS, y, tiles[tile + TILE_HEIGHT]!)
      } else {
        const unlit = getUnlitCoordinates(doc, brush, face)
        for (let to = first; to < end; to++) coordinates[to] = unlit[to & 1]!
      }
      first = end
    }
  })
  return coordinates
}
