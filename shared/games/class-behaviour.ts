import { memoizeByName } from '../base/memoize-by-name.ts'
import { ANGLE_CONVENTIONS } from './angle-conventions.ts'
import { findKey } from './definitions.ts'
import type { Dialect } from './dialects.ts'
import type { EntityClass } from './entity-class.ts'
import type { GameId } from './game.ts'
import { getProfile } from './profiles.ts'
import type { ClassBehaviour, ClassRule, SpinRule } from './transform-rules.ts'

/** A document, or any other value that names a game and a dialect. */
interface RuleScope {
  readonly game: GameId
  readonly dialect: Dialect
}

type ClassKind = EntityClass['kind']

const DEFAULT_BEHAVIOUR: ClassBehaviour = {
  angles: ANGLE_CONVENTIONS.unknown,
  angleRole: 'facing',
  brushOrigin: 'offset',
  keys: [],
}

/** These may have a `lip` as well, but do not slide along their angles. */
const NEVER_SLIDES = /rot|plat|train|pendulum|push/i

const applyRule = (behaviour: ClassBehaviour, rule: ClassRule): ClassBehaviour => ({
  ...behaviour,
  ...rule,
  angles: { ...behaviour.angles, ...rule.angles },
})

interface TableEntry {
  readonly behaviour: ClassBehaviour
  /** Whether a row matched the class by its name. */
  readonly isListed: boolean
}

const lookupsByScope = new Map<string, (className: string) => TableEntry>()

function findTableEntry({ game, dialect }: RuleScope, className: string, kind: ClassKind): TableEntry {
  const lookup = lookupsByScope.getOrInsertComputed(game + dialect.extras + kind, () => {
    const rules = getProfile({ game }).transformRules.classes.filter(
      (rule) => (rule.kind ?? kind) === kind && (rule.extras ?? dialect.extras) === dialect.extras,
    )
    return memoizeByName((name) => {
      const matches = rules.filter(({ classes }) => classes?.test(name) ?? true)
      return {
        behaviour: matches.reduce(applyRule, DEFAULT_BEHAVIOUR),
        isListed: matches.some(({ classes }) => classes),
      }
    })
  })
  return lookup(className)
}

function inferSpinRule(definition: EntityClass): SpinRule | undefined {
  const findFlag = (pattern: RegExp): number | undefined =>
    findKey(definition, 'spawnflags')?.flags.find(({ label }) => pattern.test(label))?.bit
  const [xFlag, yFlag] = [findFlag(/^x.?axis/i), findFlag(/^y.?axis/i)]
  if (!xFlag || !yFlag) return undefined
  return { type: 'spin', xFlag, yFlag, reverseFlag: findFlag(/^reverse/i), amountKey: 'distance' }
}

/** The behaviour of a mod's class, from the keys that its definition declares. */
function inferBehaviour(scope: RuleScope, behaviour: ClassBehaviour, definition: EntityClass): ClassBehaviour {
  if (definition.kind === 'solid') {
    const spin = inferSpinRule(definition)
    if (spin) return { ...behaviour, keys: [spin] }
    const isDoor = findKey(definition, 'lip') && !NEVER_SLIDES.test(definition.name)
    return isDoor ? findTableEntry(scope, 'func_door', 'solid').behaviour : behaviour
  }
  if (findKey(definition, '_light')) {
    return findTableEntry(scope, findKey(definition, '_cone') ? 'light_spot' : 'light', 'point').behaviour
  }
  const { box } = definition
  const boxBehaviour = findTableEntry(scope, 'item_health', 'point').behaviour
  if (boxBehaviour.cornerBox && box?.min.every((value) => value === 0)) return { ...boxBehaviour, cornerBox: box }
  const isModel = Boolean(definition.model) || findKey(definition, 'model')?.type === 'studio'
  const behaviourOfKind = isModel ? applyRule(behaviour, { angles: ANGLE_CONVENTIONS.model }) : behaviour
  const newKey = (['angle', 'angles', 'mangle'] as const).find((key) => findKey(definition, key))
  return newKey ? applyRule(behaviourOfKind, { angles: { newKey } }) : behaviourOfKind
}

/** How a class responds to a transform. The profile's table decides, and `definition` only for a class that it lacks. */
export function getClassBehaviour(
  scope: RuleScope,
  className: string,
  kind: ClassKind,
  definition?: EntityClass,
): ClassBehaviour {
  const { behaviour, isListed } = findTableEntry(scope, className, kind)
  return isListed || definition?.kind !== kind ? behaviour : inferBehaviour(scope, behaviour, definition)
}
