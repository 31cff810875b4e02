import type { TextureSize } from '#shared/base/texture-image.ts'
import type { ArchiveEntry } from '#shared/formats/archives/archive-007.ts'
import type { WadLump } from '#shared/formats/archives/wad.ts'
import type { TextureSource } from '#shared/games/asset-catalogue.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { DirectoryScan } from './directory-scan.ts'
import type { GameFile } from './game-file.ts'

/** Where a texture's bytes are. A place inside a file holds only while the file has that `stamp`. */
export type StoredTexture = {
  readonly name: string
  readonly path: string
  readonly size?: TextureSize
} & (
  | { readonly kind: 'loose' }
  | { readonly kind: 'archive'; readonly stamp: string; readonly entry: ArchiveEntry }
  | { readonly kind: 'wad2' | 'wad3'; readonly stamp: string; readonly lump: WadLump }
)

export interface AssetSource {
  readonly info: TextureSource
  readonly textures: readonly StoredTexture[]
  readonly paletteLump?: WadLump | null
}

/** By `getTextureKey`, the texture of the first source that has it. */
export const indexTextures = (sources: readonly AssetSource[]): Map<string, StoredTexture> =>
  new Map(
    sources
      .flatMap(({ textures }) => textures.map((texture) => [getTextureKey(texture.name), texture] as const))
      .reverse(),
  )

/** Leaves out, and reports, the entries that lie past the end of their file. */
export function filterTruncatedEntries<Range extends { offset: number; storedSize: number }>(
  scan: DirectoryScan,
  path: string,
  file: GameFile,
  ranges: readonly Range[],
  noun = 'textures',
): Range[] {
  const whole = ranges.filter(({ offset, storedSize }) => offset + storedSize <= file.size)
  const lost = ranges.length - whole.length
  if (lost > 0) {
    scan.problems.add(`${path} is cut short or damaged: ${lost} of its ${ranges.length} ${noun} cannot be read.`)
  }
  return whole
}
