import { mkdir } from 'node:fs/promises'
import type { PortStatus } from '#shared/features/convert/porting.ts'
import type { PortedTexture } from '#shared/features/convert/texture-names.ts'
import type { ExportImageSource } from '#shared/features/export/images.ts'
import { TEXTURE_PORT_GAME } from '#shared/games/profiles.ts'
import { createDirectoryScan } from '../assets/directory-scan.ts'
import { findGameDirectories } from '../assets/game-directories.ts'
import { describeFileError } from '../files/file-errors.ts'
import { writeSideFile, type ReplacePolicy } from './side-files.ts'

/** The folder that is to hold `textures`. As in the game's set-up, one above or below it may have been chosen. */
async function resolveGameDataDirectory(gameFolder: string): Promise<string> {
  await mkdir(gameFolder, { recursive: true })
  const [folder] = await findGameDirectories(createDirectoryScan(), TEXTURE_PORT_GAME, { gameFolder, modFolder: null })
  if (!folder) throw new Error('the folder cannot be opened')
  return folder.path
}

/** See `ExchangeApi`. `directory` is absolute. */
export async function portTextures(
  readTextures: ExportImageSource['readTextures'],
  directory: string,
  textures: readonly PortedTexture[],
  replace: ReplacePolicy,
): Promise<PortStatus[]> {
  const { encodePng } = await import('#shared/formats/images/png.ts')
  const root = await resolveGameDataDirectory(directory)
  const outcomes: PortStatus[] = []
  for (const [at, image] of (await readTextures(textures.map(({ name }) => name))).entries()) {
    const path = `textures/${textures[at]!.ported}.png`
    try {
      outcomes.push(
        'message' in image ? image : { kind: await writeSideFile(root, { path, bytes: encodePng(image) }, replace) },
      )
    } catch (error) {
      outcomes.push({ kind: 'failed', message: `Could not write ${path}: ${describeFileError(error)}.` })
    }
  }
  return outcomes
}
