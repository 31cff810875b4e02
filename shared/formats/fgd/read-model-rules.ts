import type { ModelRule } from '../../games/entity-class.ts'
import type { FgdToken } from './tokens.ts'

const CONDITION = /^(\w+) ?(&|= =) ?"?(-?\w+)"?$/
const FIELD = /"(path|skin|body|frame)" : (?:":?([^"]*)"|(\w+))/g

/** Splits at the commas outside all brackets. */
function splitCases(tokens: readonly FgdToken[]): FgdToken[][] {
  const cases: FgdToken[][] = [[]]
  let depth = 0
  for (const token of tokens) {
    if (token.kind === 'mark') depth += Number('{(['.includes(token.text)) - Number('})]'.includes(token.text))
    if (depth === 0 && token.kind === 'mark' && token.text === ',') cases.push([])
    else cases.at(-1)!.push(token)
  }
  return cases
}

function parseRule(tokens: readonly FgdToken[]): ModelRule[] {
  const source = tokens.map(({ kind, text }) => (kind === 'string' ? `"${text}"` : text)).join(' ')
  const [result, test] = source
    .split('->')
    .map((part) => part.trim())
    .toReversed()
  const [, key, operator, value] = CONDITION.exec(test ?? '') ?? []
  if (test !== undefined && !key) return []
  const fields = new Map(result!.matchAll(FIELD).map(([, name, text, word]) => [name!, { text, word }]))
  const path = fields.get('path') ?? { text: /^":?([^"]*)"/.exec(result!)?.[1], word: undefined }
  if (!path.text && !path.word) return []
  const readNumber = (name: string): number | undefined => {
    const number = Number(fields.get(name)?.word)
    return Number.isInteger(number) ? number : undefined
  }
  const condition = key ? { key, isBitTest: operator === '&', value: value! } : undefined
  const variant = { skin: readNumber('skin'), body: readNumber('body'), sequence: readNumber('frame') }
  return [{ condition, path: path.text, pathKey: path.word, ...variant }]
}

/**
 * Parses the arguments of TrenchBroom's `model()`: `{ "path": …, "skin": … }`, or cases in `{{ key & 1 -> …, … }}`.
 * A case whose condition is not one `&` or `==` is skipped. `undefined` for a plain path.
 */
export function readModelRules(args: readonly FgdToken[]): ModelRule[] | undefined {
  if (args[0]?.text !== '{') return undefined
  return (args[1]?.text === '{' ? splitCases(args.slice(2, -2)) : [args]).flatMap(parseRule)
}
