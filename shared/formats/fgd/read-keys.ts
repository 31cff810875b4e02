import {
  KEY_TYPES,
  type FlagDefinition,
  type KeyChoice,
  type KeyDefinition,
  type KeyType,
} from '../../games/entity-class.ts'
import { FgdSyntaxError, type FgdTokenizer } from './tokens.ts'

const OTHER_TYPES: Readonly<Partial<Record<KeyType, string>>> = {
  string:
    'axis sidelist material shader scene script scriptlist npcclass pointentityclass ' +
    'particlesystem instance_file instance_variable instance_parm void',
  integer: 'int node_id node_dest',
  float: 'scale angle_negative_pitch',
  vector: 'origin vecline',
  choices: 'boolean bool',
  color255: 'color',
  studio: 'model',
  target_destination: 'target_name_or_class target_generic filterclass',
}

const TYPES = new Map(
  KEY_TYPES.flatMap((type) => [type, ...(OTHER_TYPES[type]?.split(' ') ?? [])].map((name) => [name, type] as const)),
)

const BOOLEAN_CHOICES: readonly KeyChoice[] = [
  { value: '0', label: 'No' },
  { value: '1', label: 'Yes' },
]

const MAX_FLAG_VALUE = 2 ** 32 - 1

/** Text for people to read, in which J.A.C.K. and TrenchBroom have escapes. Values never have them. */
export const unescapeText = (text: string): string =>
  text.includes('\\') ? text.replaceAll('\\n', '\n').replaceAll('\\"', '"').trim() : text.trim()

/** Reads `[ … ]`. A key that cannot be read is skipped, and the others are kept. */
export function readKeys(tokens: FgdTokenizer, className: string): KeyDefinition[] {
  const keys: KeyDefinition[] = []
  while (!tokens.accept(']')) {
    if (tokens.isAtSectionEnd()) {
      tokens.warn(`${className} has no closing "]".`, tokens.peek(-1).line)
      break
    }
    const first = tokens.peek()
    try {
      // Source's inputs and outputs look like keys, after a word.
      const isSignal = /^(?:in|out)put$/i.test(first.text) && tokens.peek(1).kind === 'word' && tokens.next()
      const key = readKey(tokens)
      if (!isSignal) keys.push(key)
    } catch (error) {
      if (!(error instanceof FgdSyntaxError)) throw error
      tokens.warn(`${error.message} A key of ${className} is skipped.`, first.line)
      if (tokens.peek() === first) tokens.next()
      skipToNextKey(tokens)
    }
  }
  return keys
}

const isAtKey = (tokens: FgdTokenizer): boolean => tokens.peek().kind === 'word' && tokens.isPunctuation('(', 1)

function skipToNextKey(tokens: FgdTokenizer): void {
  const atClassEnd = (): boolean => tokens.isPunctuation(']') && ['section', 'end'].includes(tokens.peek(1).kind)
  while (!tokens.isAtSectionEnd() && !atClassEnd() && !(tokens.isAtLineStart() && isAtKey(tokens))) tokens.next()
}

/** The values of `: a : b : c`, of which any may be left out. */
export function readFields(tokens: FgdTokenizer): string[] {
  const fields: string[] = []
  while (tokens.accept(':')) {
    const isBare = tokens.peek().kind === 'word' && !tokens.isAtLineStart() && !isAtKey(tokens)
    fields.push(tokens.readString() ?? (isBare ? tokens.next().text : ''))
  }
  return fields
}

function readKey(tokens: FgdTokenizer): KeyDefinition {
  const name = tokens.readWord('the name of a key')
  tokens.expect('(')
  const typeName = tokens.readWord('a type').toLowerCase().replace(/^\*/, '')
  const type = TYPES.get(typeName)
  if (!type) tokens.warn(`The type ${typeName} is unknown, so ${name} is edited as text.`)
  tokens.expect(')')
  while (/^(?:readonly|report)$/i.test(tokens.peek().text) && !isAtKey(tokens)) tokens.next()
  const bareLabel = tokens.readString()
  if (bareLabel !== null) tokens.warn(`The label of ${name} should follow a colon.`, tokens.peek(-1).line)
  const [label = '', value = '', help = ''] = [bareLabel ?? [], readFields(tokens)].flat()
  const key = { name, type: type ?? 'string', label: label.trim(), help: unescapeText(help), default: value }
  const items = tokens.accept('=') || tokens.isPunctuation('[') ? readItems(tokens) : []
  if (type === 'flags') return { ...key, choices: [], flags: items.flatMap((item) => parseFlag(tokens, item)) }
  const choices = items.map(({ value, fields }) => ({ value, label: fields[0]?.trim() || value }))
  return { ...key, choices: typeName.startsWith('bool') && choices.length === 0 ? BOOLEAN_CHOICES : choices, flags: [] }
}

interface ListItem {
  readonly value: string
  readonly fields: readonly string[]
  readonly line: number
}

function readItems(tokens: FgdTokenizer): ListItem[] {
  const items: ListItem[] = []
  tokens.expect('[')
  while (!tokens.accept(']')) {
    const { line } = tokens.peek()
    if (isAtKey(tokens)) throw tokens.createUnexpectedError('"]"')
    items.push({ value: tokens.readString() ?? tokens.readWord('a value or "]"'), fields: readFields(tokens), line })
    tokens.accept(',')
  }
  return items
}

function parseFlag(
  tokens: FgdTokenizer,
  { value, fields: [label = '', state, help = ''], line }: ListItem,
): FlagDefinition[] {
  const bit = Number(value)
  if (!Number.isInteger(bit) || bit < 0 || bit > MAX_FLAG_VALUE) {
    tokens.warn(`A flag must be a whole number that fits 32 bits, so ${value} is skipped.`, line)
    return []
  }
  return bit === 0 ? [] : [{ bit, label: label.trim(), help: unescapeText(help), isDefault: Number(state) > 0 }]
}
