import { basename } from 'node:path'
import pLimit from 'p-limit'
import { addToWad, writeWad, type WadImage } from '#shared/formats/archives/write-wad.ts'
import { getImportSize, IMPORT_WAD_NAME, validateImportName } from '#shared/formats/images/import-rules.ts'
import { QUAKE_PALETTE } from '#shared/formats/images/palette.ts'
import { encodePng } from '#shared/formats/images/png.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { WadFormat } from '#shared/games/toolchain.ts'
import type { ImportResult } from '#shared/protocol/asset-api.ts'
import { catchMissing, describeFileError } from '../files/file-errors.ts'
import { readStamp, readWholeFile } from '../files/read-file.ts'
import { replaceFile, stageFile } from '../files/replace-file.ts'
import { createDirectoryScan } from './directory-scan.ts'
import { searchPalette } from './find-palette.ts'
import { findMapSources, type TextureRequest } from './find-sources.ts'
import { findGameDirectories } from './game-directories.ts'
import { prepareOutputPath } from './output-path.ts'
import { indexTextures } from './source.ts'
import { readWadSources } from './wad-sources.ts'

/** Two imports into one WAD would each start from the old file. */
const runSerially = pLimit(1)

function validateImage(request: TextureRequest, image: WadImage): void {
  const { name, width, height, bytes } = image
  const nameError = validateImportName(request, name)
  if (nameError) throw new Error(`its name is not valid (${nameError})`)
  const size = getImportSize(request, name, image)
  if (size.width !== width || size.height !== height || bytes.length !== width * height * 4)
    throw new RangeError(`${width} × ${height} texels in ${bytes.length} bytes is not a size that the game accepts`)
}

async function storeInWad(path: string, format: WadFormat, image: WadImage, palette: Uint8Array): Promise<void> {
  const old = await catchMissing(readWholeFile(path))
  const bytes = old ? addToWad(format, old.bytes, image, palette) : writeWad(format, [image], palette)
  await using staged = await stageFile(path, [bytes])
  if ((await readStamp(path)) !== (old?.stamp ?? null)) throw new Error('another program is changing the file')
  await staged.commit()
}

/** Resolves to `saved` once `writing` has ended, and names the file in its error. */
async function awaitWrite(path: string, writing: Promise<void>): Promise<ImportResult> {
  await writing.catch((error: unknown) => {
    throw new Error(`${basename(path)} was not written, because ${describeFileError(error)}`, { cause: error })
  })
  return { kind: 'saved', path }
}

async function storeTexture(request: TextureRequest, image: WadImage, overwrite: boolean): Promise<ImportResult> {
  validateImage(request, image)
  const { game, settings } = request
  const { title, assets } = getProfile(request)
  const configured = settings.games[game]
  const scan = createDirectoryScan()
  const [modDirectory] = await findGameDirectories(scan, game, { ...configured, gameFolder: null })
  if (!modDirectory) {
    const problem = configured.modFolder ? `${configured.modFolder} cannot be found or opened` : 'is not set'
    throw new Error(`the ${title} mod folder ${problem}. Choose one in Set Up Games`)
  }
  const key = getTextureKey(image.name)
  const { sources, palette } = await findMapSources(scan, request)
  const existingPath = indexTextures(sources).get(key)?.path

  if (assets.textureFormat === 'png') {
    const path = await prepareOutputPath(modDirectory.path, ['textures', ...`${image.name}.png`.split('/')])
    if (!overwrite && (await readStamp(path))) return { kind: 'exists', path }
    if (!overwrite && existingPath) return { kind: 'overrides', path: existingPath }
    return awaitWrite(path, replaceFile(path, [encodePng({ ...image, kind: 'rgba' })]))
  }

  const path = await prepareOutputPath(modDirectory.path, [IMPORT_WAD_NAME])
  if (existingPath && existingPath !== path) return { kind: 'shadowed', path: existingPath }
  if (!overwrite && indexTextures(await readWadSources(scan, [path], false)).has(key)) return { kind: 'exists', path }
  const gamePalette = palette ?? (await searchPalette(scan, await findGameDirectories(scan, game, configured), []))
  return awaitWrite(path, storeInWad(path, assets.textureFormat, image, gamePalette?.colours ?? QUAKE_PALETTE))
}

/** See `AssetApi.importTexture`. */
export const importTexture: typeof storeTexture = (...args) => runSerially(storeTexture, ...args)
