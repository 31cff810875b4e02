import { rm, writeFile } from 'node:fs/promises'
import { isDeviceName } from '#shared/base/device-names.ts'
import { readPngSize } from '#shared/formats/images/image-size.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getPlaceholderKind } from '#shared/games/tool-textures.ts'
import { createDirectoryScan } from '../assets/directory-scan.ts'
import { findNightfireSources } from '../assets/nightfire-sources.ts'
import { prepareOutputPath } from '../assets/output-path.ts'
import { readStoredFile } from '../assets/read-textures.ts'
import { indexTextures, type AssetSource } from '../assets/source.ts'
import { describeFileError, getErrorCode } from '../files/file-errors.ts'
import type { CompileJob } from './compile-job.ts'
import type { GameInstallation } from './game-installation.ts'

/** One step of a path, which leads neither up nor to a drive or a hidden file. */
const PLAIN_NAME = /^[^\p{Cc}.:*?"<>|][^\p{Cc}:*?"<>|]*$/u

async function addTexture(installation: GameInstallation, name: string, bytes: Uint8Array): Promise<void> {
  const parts = `${name}.png`.split(/[\\/]/)
  if (!parts.every((part) => PLAIN_NAME.test(part) && !isDeviceName(part))) throw new Error('its name is no plain path')
  readPngSize(bytes)
  const path = await prepareOutputPath(installation.directories[0].path, ['textures', ...parts])
  await writeFile(path, bytes, { flag: 'wx' }).catch(async (error: unknown) => {
    // Half a file would count as the game's own from now on.
    if (getErrorCode(error) !== 'EEXIST') await rm(path, { force: true })
    throw error
  })
}

/** Copies the textures that the editor has and the game lacks into `installation`, and lists those that neither has. */
export async function installMissingTextures(
  { request, log }: CompileJob,
  textureNames: readonly string[],
  sources: readonly AssetSource[],
  installation: GameInstallation,
): Promise<void> {
  const storedByKey = indexTextures(sources)
  const installed = indexTextures(await findNightfireSources(createDirectoryScan(), installation.directories))
  const missing: string[] = []
  for (const name of textureNames.filter(
    (used) => !getPlaceholderKind(request, used) && !installed.has(getTextureKey(used)),
  )) {
    const stored = storedByKey.get(getTextureKey(name))
    const starter = request.starters.find((candidate) => getTextureKey(candidate.name) === getTextureKey(name))
    if (!(stored ?? starter)) {
      missing.push(name)
      continue
    }
    try {
      const bytes = stored ? await readStoredFile(stored) : starter!.bytes
      await addTexture(installation, (stored ?? starter)!.name, bytes)
      log.add('note', `Copied the texture ${name} into the game.`)
    } catch (error) {
      log.add('warning', `Could not copy the texture ${name} into the game: ${describeFileError(error)}.`)
    }
  }
  if (missing.length)
    log.add('warning', `Textures that were found nowhere that the game or its tools look: ${missing.join(', ')}.`)
}
