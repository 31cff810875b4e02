import type { ClassAppearance } from '../../games/entity-class.ts'
import { createBoxFromCorners, hasVolume, type Box } from '../../geometry/box.ts'
import { readVec3, scale } from '../../geometry/vec3.ts'
import { readModelRules } from './read-model-rules.ts'
import type { FgdToken, FgdTokenizer } from './tokens.ts'

/** What stands between `@PointClass` and `=`. */
export interface ClassHeader {
  readonly bases: readonly string[]
  readonly appearance: Partial<ClassAppearance>
}

/** Other editors' aids, which define nothing that a map holds. */
const IGNORED_HELPERS = new Set(
  (
    'shape node decal flags offset sequence body skin scale sphere line cylinder frustum light lightcone wirebox ' +
    'origin vecline axis sidelist overlay overlay_transition halfgridsnap keyframe animator instance quadbounds ' +
    'sweptplayerhull worldtext obb'
  ).split(' '),
)

const MAX_BOX_SIZE = 2 ** 16

export function readHeader(tokens: FgdTokenizer): ClassHeader {
  const bases: string[] = []
  const appearance: { -readonly [Field in keyof ClassAppearance]?: ClassAppearance[Field] } = {}
  while (!tokens.accept('=')) {
    const { line } = tokens.peek()
    const name = tokens.readWord('"=" and the name of the class')
    const args = tokens.accept('(') ? readArguments(tokens) : []
    const values = args.filter(({ kind }) => kind !== 'mark').map(({ text }) => text)
    const warn = (message: string): void => tokens.warn(message, line)
    switch (name.toLowerCase()) {
      case 'base':
        for (const base of values) bases.push(base)
        break
      case 'size':
      case 'bbox':
        appearance.box = parseBox(values.map(Number), warn)
        break
      case 'color':
        appearance.colour = parseColour(values.map(Number), warn)
        break
      case 'group':
        appearance.category = values.join(' ') || null
        break
      case 'model':
      case 'studio':
      case 'studioprop':
      case 'lightprop':
        appearance.model = findPathArgument(args)
        appearance.modelRules = readModelRules(args)
        break
      case 'sprite':
      case 'iconsprite':
        appearance.sprite = findPathArgument(args) ?? appearance.sprite ?? null
        break
      default:
        if (!IGNORED_HELPERS.has(name.toLowerCase())) warn(`${name}() is unknown, and is skipped.`)
    }
  }
  return { bases, appearance }
}

function readArguments(tokens: FgdTokenizer): FgdToken[] {
  const args: FgdToken[] = []
  for (let depth = 0; depth > 0 || !tokens.isPunctuation(')'); args.push(tokens.next())) {
    if (tokens.isAtSectionEnd()) throw tokens.createUnexpectedError('")"')
    depth += Number(tokens.isPunctuation('(')) - Number(tokens.isPunctuation(')'))
  }
  tokens.next()
  return args
}

/** TrenchBroom's `{{ a -> x, y }}` chooses among models by the entity's keys. Its last one is for all other cases. */
function findPathArgument(args: readonly FgdToken[]): string | null {
  const paths = args.filter(({ kind, text }) => kind !== 'mark' && /\.[a-z]\w*$/i.test(text))
  const isSwitch = args[0]?.text === '{' && args[1]?.text === '{'
  return paths.at(isSwitch ? -1 : 0)?.text.replace(/^:/, '') ?? null
}

function parseBox(numbers: readonly number[], warn: (message: string) => void): Box | null {
  if (![3, 6].includes(numbers.length) || !numbers.every((number) => Math.abs(number) <= MAX_BOX_SIZE)) {
    warn(`size() takes three or six numbers up to ${MAX_BOX_SIZE}, so this one is skipped.`)
    return null
  }
  const first = readVec3(numbers, 0)
  const box =
    numbers.length === 6
      ? createBoxFromCorners(first, readVec3(numbers, 3))
      : createBoxFromCorners(scale(first, -0.5), scale(first, 0.5))
  return hasVolume(box) ? box : null
}

function parseColour(numbers: readonly number[], warn: (message: string) => void): number | null {
  const parts = numbers.slice(0, 3)
  if (parts.length < 3 || !parts.every(Number.isFinite)) {
    warn('color() takes three numbers, so this one is skipped.')
    return null
  }
  if (parts.some((part) => part < 0 || part > 255))
    warn('The parts of a colour run from 0 to 255, so this one is clamped.')
  // TrenchBroom also takes fractions of 1.
  const factor = parts.every((part) => part <= 1) ? 255 : 1
  return parts.reduce((colour, part) => colour * 256 + Math.round(Math.min(255, Math.max(0, part * factor))), 0)
}
