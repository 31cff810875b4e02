import type { MapDocument } from '#shared/document/document.ts'
import { loadExportImages } from '#shared/features/export/images.ts'
import { computeImageColors } from '#shared/features/lighting/image-colors.ts'
import { findMissingLiquids } from '#shared/features/lighting/missing-liquids.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { openMapTextures } from './map-textures.ts'

export interface LightTextures {
  readonly missingLiquids: readonly string[]
  readonly textureColors: ReadonlyMap<string, Vec3>
}

/** What the baker needs to know of the textures with these `names`. With a `colorGamma` of `null` no image is read. */
export async function readLightTextures(
  file: string,
  doc: MapDocument,
  names: readonly string[],
  colorGamma: number | null,
  gameFolder: string | undefined,
): Promise<LightTextures> {
  const source = await openMapTextures(file, doc, doc.game, gameFolder)
  const textureColors =
    colorGamma === null
      ? new Map<string, Vec3>()
      : await computeImageColors((await loadExportImages(names, source)).pictures, colorGamma)
  return { missingLiquids: findMissingLiquids(doc, names, source.catalogue), textureColors }
}
