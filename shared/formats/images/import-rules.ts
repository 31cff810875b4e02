import { clamp } from 'es-toolkit'
import { isDeviceName } from '../../base/device-names.ts'
import { getFileStem } from '../../base/file-kinds.ts'
import type { TextureSize } from '../../base/texture-image.ts'
import type { GameRef } from '../../games/game.ts'
import { getProfile } from '../../games/profiles.ts'
import { getPlaceholderKind } from '../../games/tool-textures.ts'

/** In the mod directory, the WAD of imported images. */
export const IMPORT_WAD_NAME = 'imported.wad'

/** The default directory of imported images, in games whose textures are files. */
const IMPORT_DIRECTORY = 'custom'

/** A WAD's texture has four mipmap levels, and the games require each side to be a multiple of this. */
const SIDE_STEP = 16

/** A mark of a mask, a liquid, a light or an animation's frame, then characters that every file system and compiler takes. */
const FILE_NAME = /^(?:[{!~]|[+-][\da-j])?\w[\w-]*$/i
const LUMP_NAME = /^(?:[{!*~]|[+-][\da-j])?\w[\w-]*$/i

/** The size nearest to `size` that the game accepts for the texture `name`. */
export function getImportSize(map: GameRef, name: string, size: TextureSize): TextureSize {
  const { textureFormat, maxTextureSide, fixedTextureSizes } = getProfile(map).assets
  const fixedSize = fixedTextureSizes.find(({ names }) => names.test(name))?.size
  if (fixedSize) return fixedSize
  const factor = Math.min(1, maxTextureSide / Math.max(size.width, size.height))
  const roundSide = (side: number): number =>
    textureFormat === 'png'
      ? 2 ** Math.max(0, Math.round(Math.log2(side * factor)))
      : clamp(Math.round((side * factor) / SIDE_STEP) * SIDE_STEP, SIDE_STEP, maxTextureSide)
  return { width: roundSide(size.width), height: roundSide(size.height) }
}

/** A texture name for the image file `fileName`. `validateImportName` may still refuse it, as for its length. */
export function suggestImportName(map: GameRef, fileName: string, isCutOut: boolean): string {
  const { hasDirectories, liquidMark } = getProfile(map).textures
  const stem = getFileStem(fileName).normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase()
  // Windows allows no `*` in a file name, so texture tools write `#` for it.
  const mark = (/^(?:[{!*#~]|\+[\da-j])/.exec(stem) ?? [''])[0]
  const words = stem.slice(mark.length).match(/\w+(?:-\w+)*/g) ?? []
  const prefix = mark.replace(/^[!*#]$/, liquidMark) || (isCutOut ? '{' : '')
  return `${hasDirectories ? `${IMPORT_DIRECTORY}/` : ''}${prefix}${words.join('_')}`
}

/** Why an imported texture cannot have `name`, or `null`. */
export function validateImportName(map: GameRef, name: string): string | null {
  const { title, textures } = getProfile(map)
  const { hasDirectories, maxNameLength } = textures
  const parts = hasDirectories ? name.split('/') : [name]
  if (!parts.every((part) => (hasDirectories ? FILE_NAME : LUMP_NAME).test(part)))
    return `A name consists of the letters A to Z, digits, _ and -${hasDirectories ? ', with / after each folder' : ''}.`
  if (hasDirectories && parts.some(isDeviceName)) return `Windows reserves the name ${parts.find(isDeviceName)}.`
  if (name.length > maxNameLength)
    return `${title} allows ${maxNameLength} characters in a name, and this one has ${name.length}.`
  return getPlaceholderKind(map, name) ? `${title}’s compiler takes ${name} for a tool texture.` : null
}
