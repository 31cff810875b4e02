import { findUnencodableCharacter } from '../../base/text-codec.ts'
import type { MapDocument } from '../../document/document.ts'
import type { EditError } from '../../document/transaction.ts'
import { hasMapSyntaxLine } from './scanner.ts'

const LINE_BREAK_ERROR: EditError = { error: 'This text cannot hold a line break. Keep it to one line.' }

/** Refuses a key, value or name that the map's file could not hold, and says why. */
export function validateStorableText(doc: MapDocument, text: string): EditError | null {
  if (text.includes('"')) return { error: `A map cannot hold a double quote in its text. Use ' instead.` }
  return text.includes('\n') ? LINE_BREAK_ERROR : validateEncodableText(doc, text)
}

/** As `validateStorableText`, for the value of a key, which may span lines. */
export function validateKeyValue(doc: MapDocument, value: string): EditError | null {
  if (hasMapSyntaxLine(value)) return { error: 'A line of a value cannot be a lone brace or a merge conflict marker.' }
  return validateStorableText(doc, value.replaceAll('\n', ' '))
}

/** Refuses a texture name that would need quotes, which only Nightfire's compiler is known to take. */
export function validateUnquotedName({ dialect }: MapDocument, name: string): EditError | null {
  if (dialect.hasQuotedNames || !/[\s;]/.test(name)) return null
  return { error: `A texture name in a ${dialect.title} map cannot hold a space or a semicolon, as "${name}" does.` }
}

/** For text that was read from a map, where quotes and line feeds are already in order. */
export function validateEncodableText(doc: MapDocument, text: string): EditError | null {
  if (/^[\t\n -~]*$/.test(text)) return null
  if (/[\r\0]/.test(text)) return LINE_BREAK_ERROR
  const { encoding } = doc.base
  const character = findUnencodableCharacter(text, encoding)
  if (!character) return null
  return {
    error: `This map's encoding, ${encoding}, has no "${character}". Choose another in Preferences and reopen the map.`,
  }
}
