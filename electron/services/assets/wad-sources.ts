import { basename } from 'node:path'
import { readWadDirectory } from '#shared/formats/archives/wad.ts'
import { IMAGE_HEADER_BYTES, readMiptexSize } from '#shared/formats/images/image-size.ts'
import { catchUnreadable, type DirectoryScan } from './directory-scan.ts'
import { withGameFile } from './game-file.ts'
import { filterTruncatedEntries, type AssetSource, type StoredTexture } from './source.ts'

/** The games' own WADs of menus, fonts and decals, which are not for faces. */
const NON_TEXTURE_WADS = /^(cached|decals|fonts|gfx|pldecal|spraypaint|tempdecal)\.wad$/i

function readWadSource(scan: DirectoryScan, path: string, inWadKey: boolean): Promise<AssetSource> {
  return withGameFile(path, async (file) => {
    const { kind, textures: lumps, palette } = await readWadDirectory(file)
    const textures: StoredTexture[] = []
    for (const lump of filterTruncatedEntries(scan, path, file, lumps)) {
      // A size costs a read, which is spared for WADs that the map does not use. A bad one is reported with its image.
      const header = inWadKey ? file.read(lump.offset, Math.min(lump.storedSize, IMAGE_HEADER_BYTES)) : null
      const size = await header?.then(readMiptexSize).catch(() => undefined)
      textures.push({ kind, name: lump.name, path, stamp: file.stamp, lump, size })
    }
    const info = { kind, path, name: basename(path), count: textures.length, inWadKey }
    return { info, textures, paletteLump: palette }
  })
}

/** The WADs at `paths` that can be read, in order. */
export async function readWadSources(
  scan: DirectoryScan,
  paths: readonly string[],
  inWadKey: boolean,
): Promise<AssetSource[]> {
  const sources: AssetSource[] = []
  for (const path of paths) {
    if (!inWadKey && NON_TEXTURE_WADS.test(basename(path))) continue
    const source = await catchUnreadable(scan, path, readWadSource(scan, path, inWadKey))
    if (source) sources.push(source)
  }
  return sources
}
