// Texture names come from strangers' maps and WADs, and end up as the names of files.
import { isDeviceName } from './device-names.ts'

const FORBIDDEN = /[\p{Cc}\s:*?"<>|;]|^\.|\.$/gu

const escapeCharacter = (character: string): string => `#${character.codePointAt(0)!.toString(16).padStart(2, '0')}`

/**
 * A relative path with forward slashes that stays below its folder, and that every system and compiler takes. Each
 * character that stands in the way becomes `#` and its code, so different names stay different.
 */
export const sanitizePath = (name: string): string =>
  name
    .split(/[\\/]/)
    .filter(Boolean)
    .map((part) => part.replace(FORBIDDEN, escapeCharacter))
    .map((part) => (isDeviceName(part) ? part.replace(/./, escapeCharacter) : part))
    .join('/')

/** Why `prefix` cannot be the folder of ported textures; `null` if it can. It may be empty, or end with a slash. */
export function validatePrefix(prefix: string): string | null {
  const directory = prefix.replace(/\/$/, '')
  if (!/^[\w/-]*$/.test(prefix) || sanitizePath(prefix) !== directory || prefix.startsWith('/')) {
    return 'A texture folder is named with plain letters, digits, "_" and "-", such as ports/e1m1.'
  }
  return /^(?:special(?:\/|$)|liquids)/i.test(directory)
    ? 'Nightfire keeps "special" and "liquids" for tools and water. Choose another texture folder.'
    : null
}
