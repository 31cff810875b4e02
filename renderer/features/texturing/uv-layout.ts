import { getUnfoldedTexels, type Island } from '#shared/queries/islands.ts'
import { getFaceKey, type ResolvedFace } from '#shared/texturing/resolved-face.ts'
import { computeTexelBounds, type Texel, type TexelBounds } from '#shared/texturing/texel-transform.ts'

/** A face as it lies on the image. */
export interface UvFace {
  readonly face: ResolvedFace
  /** The whole tiles by which it is shown away from its real texels. */
  readonly offset: Texel
  readonly outline: readonly Texel[]
}

export type UvBounds = TexelBounds

export const computeUvBounds = (faces: readonly UvFace[]): UvBounds =>
  computeTexelBounds(faces.flatMap(({ outline }) => outline))

export const createUvFace = (face: ResolvedFace, offset: Texel): UvFace => ({
  face,
  offset,
  outline: getUnfoldedTexels({ ...face, offset }),
})

/**
 * Lays the faces over the image. Texels run to many thousands, so each island is brought to the first tile, which keeps
 * joined faces together. Without the image's size, no face can be moved by a tile.
 */
export const layOutFaces = (islands: readonly Island[]): UvFace[] =>
  islands.flatMap(({ faces, size }) => {
    const { min } = computeTexelBounds(faces.flatMap((face) => getUnfoldedTexels(face)))
    const getTileOffset = (texel: number, tile: number): number => -Math.floor(texel / tile + 1e-6) * tile
    const [u, v] = size ? [getTileOffset(min[0], size.width), getTileOffset(min[1], size.height)] : [0, 0]
    return faces.map((face) => createUvFace(face, [face.offset[0] + u, face.offset[1] + v]))
  })

/** The face keys `keys`, with those of every face in an island that has one of them. */
export function expandToIslands(keys: Iterable<string>, islands: readonly Island[]): Set<string> {
  const expanded = new Set(keys)
  for (const { faces } of islands) {
    const islandKeys = faces.map(getFaceKey)
    if (islandKeys.some((key) => expanded.has(key))) for (const key of islandKeys) expanded.add(key)
  }
  return expanded
}

export function containsTexel({ outline }: UvFace, [u, v]: Texel): boolean {
  const sides = outline.map((from, corner) => {
    const to = outline[(corner + 1) % outline.length]!
    return (to[0] - from[0]) * (v - from[1]) - (to[1] - from[1]) * (u - from[0])
  })
  return sides.every((side) => side >= 0) !== sides.every((side) => side <= 0)
}
