import { QUAKE_PALETTE } from '#shared/formats/images/palette.ts'
import type { CatalogueTexture, TextureCatalogue } from '#shared/games/asset-catalogue.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { DirectoryScan } from './directory-scan.ts'
import { createGameReport, findMapSources, type TextureRequest } from './find-sources.ts'
import type { StoredTexture } from './source.ts'

/** A map's textures as they were at one moment. */
export interface Catalogue {
  /** What the page is told. */
  readonly listing: TextureCatalogue
  /** By `getTextureKey`. */
  readonly stored: ReadonlyMap<string, StoredTexture>
  readonly palette: Uint8Array
}

export async function readCatalogue(scan: DirectoryScan, id: number, request: TextureRequest): Promise<Catalogue> {
  const foundSources = await findMapSources(scan, request)
  const stored = new Map<string, StoredTexture>()
  const textures: CatalogueTexture[] = []
  for (const [source, found] of foundSources.sources.entries()) {
    for (const texture of found.textures) {
      const key = getTextureKey(texture.name)
      if (stored.has(key)) continue
      stored.set(key, texture)
      textures.push({ name: texture.name, source, size: texture.size ?? null })
    }
  }
  const listing = {
    id,
    ...createGameReport(scan, foundSources),
    textures,
    blockedDirectories: foundSources.blockedDirectories ?? [],
  }
  return { listing, stored, palette: foundSources.palette?.colours ?? QUAKE_PALETTE }
}

const getTextureOrigin = (texture: StoredTexture | undefined): string | undefined =>
  texture && (texture.kind === 'loose' ? texture.path : `${texture.path} ${texture.stamp}`)

/** The keys of the textures that differ, but for loose files that were rewritten in place. */
export function findChangedKeys(before: Catalogue, after: Catalogue): string[] {
  const recoloured = Buffer.compare(before.palette, after.palette) !== 0
  return [...new Set([...before.stored.keys(), ...after.stored.keys()])].filter((key) => {
    const now = after.stored.get(key)
    return getTextureOrigin(before.stored.get(key)) !== getTextureOrigin(now) || (recoloured && now?.kind === 'wad2')
  })
}
