import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join, parse } from 'node:path'
import { WAD_KEY_PLACEHOLDER } from '#shared/features/compile/wad-key-placeholder.ts'
import { describeUnreadInclude, findIncludeDirectives } from '#shared/formats/map/includes.ts'
import { RadOptions } from '#shared/games/lighting/rad-options.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { createDirectoryScan } from '../assets/directory-scan.ts'
import { findMapSources } from '../assets/find-sources.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { readBesideMap, readIncludedFiles, toRelativePath } from '../files/included-files.ts'
import type { CompileJob } from './compile-job.ts'
import { renameStarterTextures } from './compiled-names.ts'
import type { GameInstallation } from './game-installation.ts'
import { installMissingTextures } from './install-textures.ts'
import { toRadFileName } from './rad-files.ts'
import { findNonEmptyFile } from './work-directory.ts'

/** Three plane points and a texture name. An included file need not be a whole map, so the map reader cannot be used. */
const FACE_LINE = /^[ \t]*(?:\([^()\n]*\)[ \t]*){3}(?:"([^"\n]+)"|(\S+))/gm

/** Latin-1 keeps every byte of a text in any encoding. */
const decodeBytes = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1')

/** Copies the lists of light-emitting textures that the light tools look for beside a map. */
async function copyLightFiles({ request, settings, directory, name, mapPath }: CompileJob): Promise<void> {
  const originalNames = { 'lights.rad': 'lights.rad', [`${name}.rad`]: `${parse(mapPath ?? '').name}.rad` }
  const lightArguments = settings.compile[request.game].light?.[request.profile] ?? []
  const lightsOption = new RadOptions(undefined, lightArguments).getText('-lights')
  if (lightsOption) originalNames[toRadFileName(lightsOption)] ??= toRadFileName(lightsOption)
  for (const [copyName, originalName] of Object.entries(originalNames)) {
    const bytes = await readBesideMap(mapPath, originalName)
    if (bytes) await writeFile(join(directory, copyName), bytes)
  }
}

/**
 * Copies the maps that `$include` and `_external_map` name, and returns the names of their textures. Throws for a file
 * outside the map's directory, which the compiler would read.
 */
async function copyNestedMaps({ request, directory, mapPath }: CompileJob): Promise<string[]> {
  const names = [...findIncludeDirectives(request.bytes).map(({ name }) => name), ...request.externalMaps]
  const textureNames = new Set<string>()
  for (const file of await readIncludedFiles(mapPath, names)) {
    if ('error' in file) throw new Error(describeUnreadInclude(file))
    const text = decodeBytes(file.bytes)
    for (const [, quoted, bare] of text.matchAll(FACE_LINE)) {
      textureNames.add((quoted ?? bare)!)
    }
    const relativePath = toRelativePath(file.name)
    if (await findNonEmptyFile(directory, relativePath)) continue
    await mkdir(dirname(join(directory, relativePath)), { recursive: true })
    await writeFile(join(directory, relativePath), renameStarterTextures(request, text), 'latin1')
  }
  return [...textureNames]
}

/** Fills the job's directory with all that the compilers read, and gives a Nightfire `installation` its textures. */
export async function prepareInputs(job: CompileJob, installation: GameInstallation | null): Promise<void> {
  const { request, settings, mapPath, directory, name, log } = job
  const path = join(directory, `${name}.map`)
  const writeCopy = (content: Uint8Array | string): Promise<void> =>
    withErrorContext('Could not write the copy to compile', writeFile(path, content, 'latin1'))
  // It is written first, so that no nested map takes its name.
  await writeCopy(request.bytes)
  await copyLightFiles(job)
  const textureNames = [...new Set([...request.textures, ...(await copyNestedMaps(job))])]
  const scan = createDirectoryScan()
  const found = await findMapSources(scan, { ...request, mapPath, settings })
  for (const problem of scan.problems) log.add('warning', problem)
  const { textureFormat } = getProfile(request).assets
  if (textureFormat === 'png') {
    if (installation) await installMissingTextures(job, textureNames, found.sources, installation)
    return
  }
  const { prepareWads } = await import('./prepare-wads.ts')
  const wadKey = (await prepareWads(job, textureFormat, found, textureNames)).join(';')
  await writeCopy(renameStarterTextures(request, decodeBytes(request.bytes)).replace(WAD_KEY_PLACEHOLDER, () => wadKey))
}
