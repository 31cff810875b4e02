import { getTextCodec } from '../base/text-codec.ts'
import type { MapDocument } from '../document/document.ts'
import type { Face } from '../document/face-slab.ts'
import { ObjectBuilder } from '../document/object-builder.ts'
import { createWorldProjection } from '../document/projection.ts'
import type { Transaction } from '../document/transaction.ts'
import { getFormatComments, getNativeFormat } from '../formats/map/map-format.ts'
import { readMap } from '../formats/map/read-map.ts'
import { serializeMap } from '../formats/map/write-map.ts'
import { hasMaterials, type Dialect } from '../games/dialects.ts'
import { DEFAULT_GAME, type GameId } from '../games/game.ts'
import { chooseMaterial, DEFAULT_EXTRAS, DEFAULT_MATERIAL } from '../games/materials.ts'
import type { Box } from '../geometry/box.ts'
import { computePlane, getBoxSides, type PlanePoints } from '../geometry/plane.ts'
import { getTextureSetSlot, type TextureSet } from '../texturing/texture-sets.ts'

/** What new faces are given. */
export interface FaceDefaults {
  readonly texture: string
  readonly scale: number
  /** Takes precedence over `texture` and `scale`. */
  readonly textureSet?: TextureSet
}

/** The text of an empty map, in the game's first dialect. */
export function createEmptyMapBytes(game: GameId = DEFAULT_GAME): Uint8Array {
  const head = [...getFormatComments(getNativeFormat(game)), '']
  const objects = new ObjectBuilder(readMap(getTextCodec('utf-8').encode(head.join('\n'))))
  objects.getWorldId()
  return serializeMap(objects.toTransaction('New').doc)
}

export const getDefaultExtras = (dialect: Dialect): Pick<Face, 'extras' | 'material'> =>
  hasMaterials(dialect) ? { extras: DEFAULT_EXTRAS, material: DEFAULT_MATERIAL } : { extras: null, material: '' }

export function createFace(dialect: Dialect, points: PlanePoints, defaults: FaceDefaults): Face {
  const { normal } = computePlane(points)
  const { texture, scale } = defaults.textureSet?.[getTextureSetSlot(normal)] ?? defaults
  const { extras, material } = getDefaultExtras(dialect)
  const projection = createWorldProjection(normal, scale)
  return { points, texture, projection, extras, material: chooseMaterial(texture, material), source: null }
}

/** Adds a box to the world. It must have a volume. */
export function createBox(doc: MapDocument, box: Box, defaults: FaceDefaults): Transaction {
  const objects = new ObjectBuilder(doc)
  const faces = getBoxSides(box).map((points) => createFace(doc.dialect, points, defaults))
  objects.addBrush(objects.getWorldId(), faces, false)
  return objects.toTransaction('Draw Box')
}
