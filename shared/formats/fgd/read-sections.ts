import type { EntityClass, FgdLocation, FgdWarning, KeyDefinition } from '../../games/entity-class.ts'
import { readHeader, type ClassHeader } from './read-header.ts'
import { readFields, readKeys, unescapeText } from './read-keys.ts'
import { FgdSyntaxError, FgdTokenizer } from './tokens.ts'

/** A class as it is written, before it inherits. */
export interface ClassSection extends ClassHeader, FgdLocation {
  readonly kind: EntityClass['kind'] | 'base'
  readonly name: string
  readonly description: string
  readonly keys: readonly KeyDefinition[]
}

export interface IncludeSection extends FgdLocation {
  readonly kind: 'include'
  readonly name: string
}

type FgdSection = ClassSection | IncludeSection

const KINDS = new Map<string, FgdSection['kind']>([
  ['include', 'include'],
  ['baseclass', 'base'],
  ['solidclass', 'solid'],
  ...['point', 'npc', 'keyframe', 'move', 'filter'].map((name) => [`${name}class`, 'point'] as const),
])

/** The `@` sections of one file. One that cannot be read is skipped, up to the next `@`. */
export function readSections(file: string, text: string): { sections: FgdSection[]; warnings: FgdWarning[] } {
  const tokens = new FgdTokenizer(file, text)
  const sections: FgdSection[] = []
  while (tokens.peek().kind !== 'end') {
    const location = tokens.getLocation()
    try {
      sections.push(readSection(tokens, location))
    } catch (error) {
      if (!(error instanceof FgdSyntaxError)) throw error
      tokens.warn(`${error.message} Everything up to the next "@" is skipped.`, location.line)
      while (!tokens.isAtSectionEnd()) tokens.next()
    }
  }
  return { sections, warnings: tokens.warnings.toSorted((a, b) => a.line - b.line) }
}

function readSection(tokens: FgdTokenizer, location: FgdLocation): FgdSection {
  if (tokens.peek().kind !== 'section') throw tokens.createUnexpectedError('a section such as @PointClass')
  const { text } = tokens.next()
  const kind = KINDS.get(text.toLowerCase())
  if (!kind) throw new FgdSyntaxError(`The section @${text} is unknown.`)
  if (kind === 'include')
    return { kind, name: tokens.readString() ?? tokens.readWord('the name of a file'), ...location }
  const header = readHeader(tokens)
  const name = tokens.readWord('the name of the class')
  const description = unescapeText(readFields(tokens)[0] ?? '')
  if (!tokens.isPunctuation('[') && !tokens.isAtSectionEnd()) throw tokens.createUnexpectedError(`"[" after ${name}`)
  return { kind, name, description, keys: tokens.accept('[') ? readKeys(tokens, name) : [], ...header, ...location }
}
