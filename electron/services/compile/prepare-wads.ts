import { constants, copyFile, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { decode } from 'fast-png'
import { isValidLumpName, writeWad, type WadImage } from '#shared/formats/archives/write-wad.ts'
import { readPngSize } from '#shared/formats/images/image-size.ts'
import { QUAKE_PALETTE } from '#shared/formats/images/palette.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getPlaceholderKind, getToolKind } from '#shared/games/tool-textures.ts'
import type { WadFormat } from '#shared/games/toolchain.ts'
import type { FoundSources } from '../assets/find-sources.ts'
import { withGameFile } from '../assets/game-file.ts'
import { readImage } from '../assets/read-textures.ts'
import { indexTextures } from '../assets/source.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { GENERATED_WAD_NAME, type CompileJob } from './compile-job.ts'
import { getCompiledTextureName } from './compiled-names.ts'

const CHECKER_SQUARE_SIZE = 16
const FRAME_SEQUENCES = ['0123456789', 'abcdefghij']

/** The frames of an animation (`+0wall`), and the variants of a random tiling (`-0wall`), share this key. */
const getSequenceKey = (name: string): string => getTextureKey(name).replace(/^([+-])./, '$1')

/** `name` and the frames before it. The games refuse to load a sequence that has a gap. */
function listRequiredFrames(name: string): string[] {
  const frame = /^[+-](.)/.exec(name)?.[1]!.toLowerCase()
  const frames = frame && FRAME_SEQUENCES.find((sequence) => sequence.includes(frame))
  const earlierFrames = frames ? frames.slice(0, frames.indexOf(frame)).split('') : []
  return [...earlierFrames.map((earlier) => name[0]! + earlier + name.slice(2)), name]
}

function createChecker(name: string, width: number, height: number): WadImage {
  const bytes = new Uint8Array(width * height * 4).map((_, offset) => {
    const [x, y] = [(offset >> 2) % width, Math.floor((offset >> 2) / width)]
    return offset % 4 === 3 ? 255 : (x ^ y) & CHECKER_SQUARE_SIZE ? 160 : 112
  })
  return { name, width, height, bytes }
}

/** Starter textures are 8-bit RGB. */
function decodeStarter(name: string, png: Uint8Array): WadImage {
  const { width, height } = readPngSize(png)
  const { data, channels } = decode(png)
  const bytes = new Uint8Array(width * height * 4).map((_, offset) =>
    offset % 4 === 3 ? 255 : data[(offset >> 2) * channels + (offset % 4)]!,
  )
  return { name, width, height, bytes }
}

/** Half-Life finds a WAD again by its name, so it is kept unless another has it or the key cannot hold it. */
function getUniqueWadNames(paths: readonly string[]): string[] {
  const usedNames = new Set([GENERATED_WAD_NAME])
  return paths.map((path, index) => {
    let name = basename(path).replaceAll(/[^ -~]|[";\\]/g, '_')
    while (usedNames.has(name.toLowerCase())) name = `${index}_${name}`
    usedNames.add(name.toLowerCase())
    return name
  })
}

/**
 * Puts a WAD for each of `usedNames` into the job's directory, and returns their file names in the order for the
 * `wad` key. Textures that are in no WAD of the game's `format` go into a generated one.
 */
export async function prepareWads(
  { request, directory, log }: CompileJob,
  format: WadFormat,
  { sources, palette }: FoundSources,
  usedNames: readonly string[],
): Promise<string[]> {
  const { textures, toolchain } = getProfile(request)
  const getLumpName = (name: string): string => getCompiledTextureName(request, name)
  // The compilers put the last two on faces that they hide.
  const textureNames = [...usedNames, textures.toolNames.nodraw, textures.toolNames.skip].map(getLumpName)
  const storedByKey = indexTextures(sources)
  const sequenceKeys = new Set(textureNames.map(getSequenceKey))
  const usedTextures = [...storedByKey.values()].filter(({ name }) => sequenceKeys.has(getSequenceKey(name)))
  const usedPaths = new Set(usedTextures.map(({ path }) => path))
  const paths = sources
    .filter(({ info }) => info.kind === format && (usedPaths.has(info.path) || ('inWadKey' in info && info.inWadKey)))
    .map(({ info }) => info.path)
  const wadNames = getUniqueWadNames(paths)
  for (const [index, name] of wadNames.entries()) {
    const copying = copyFile(paths[index]!, join(directory, name), constants.COPYFILE_FICLONE)
    await withErrorContext(`Could not copy ${name}`, copying)
  }

  const colours = palette?.colours ?? QUAKE_PALETTE
  const images: WadImage[] = []
  for (const texture of usedTextures.filter(({ kind, name }) => kind !== format && isValidLumpName(name))) {
    const reading = withGameFile(texture.path, (file) => readImage(file, texture, colours))
    images.push({ name: texture.name, ...(await withErrorContext(`Could not read ${texture.name}`, reading)) })
  }
  const missingNames: string[] = []
  for (const [key, name] of new Map(
    textureNames.flatMap(listRequiredFrames).map((used) => [getTextureKey(used), used]),
  )) {
    if (storedByKey.has(key)) continue
    const starter = request.starters.find((candidate) => getTextureKey(getLumpName(candidate.name)) === key)
    if (!starter && !getPlaceholderKind(request, name)) missingNames.push(name)
    if (!isValidLumpName(name)) continue
    // Quake's sky is two layers of 128 × 128.
    const [width, height] = getToolKind(request, name) === 'sky' ? [256, 128] : [64, 64]
    images.push(starter ? decodeStarter(name, starter.bytes) : createChecker(name, width, height))
  }
  if (missingNames.length > 0) {
    log.add('warning', `These textures are in no WAD, and are compiled as a checker: ${missingNames.join(', ')}.`)
  }
  if (images.length > 0) {
    await writeFile(join(directory, GENERATED_WAD_NAME), writeWad(format, images, colours))
    // It goes first, because a copied WAD may have another texture of the same name.
    wadNames.unshift(GENERATED_WAD_NAME)
  }
  return toolchain.wadPrecedence === 'first' ? wadNames : wadNames.toReversed()
}
