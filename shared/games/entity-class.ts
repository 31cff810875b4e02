import type { Box } from '../geometry/box.ts'

/** The FGD's own names. Types that need no editor of their own, such as `material`, are `string`. */
export const KEY_TYPES = [
  'string',
  'integer',
  'float',
  'vector',
  'choices',
  'flags',
  'color255',
  'color1',
  'angle',
  'studio',
  'sprite',
  'sound',
  'sky',
  'decal',
  'target_source',
  'target_destination',
] as const

export type KeyType = (typeof KEY_TYPES)[number]

export interface KeyChoice {
  readonly value: string
  readonly label: string
}

export interface FlagDefinition {
  /** The bit's value, up to 2147483648. */
  readonly bit: number
  readonly label: string
  readonly help: string
  readonly isDefault: boolean
}

/** A text that the FGD does not give is empty. */
export interface KeyDefinition {
  readonly name: string
  readonly type: KeyType
  readonly label: string
  readonly help: string
  /** Of a flags key, the sum of the flags that are on by default; empty if none is. */
  readonly default: string
  readonly choices: readonly KeyChoice[]
  /** By rising bit. */
  readonly flags: readonly FlagDefinition[]
}

/** One case of a class's model. A number that is left out comes from the entity's keys. */
export interface ModelRule {
  /** Left out if the rule always applies. */
  readonly condition?: { readonly key: string; readonly isBitTest: boolean; readonly value: string }
  readonly path?: string
  /** The key that holds the path, in place of `path`. */
  readonly pathKey?: string
  readonly skin?: number
  readonly body?: number
  readonly sequence?: number
}

/** `null` wherever the FGD says nothing. */
export interface ClassAppearance {
  /** Around the origin, and always with a volume. */
  readonly box: Box | null
  /** 0xRRGGBB */
  readonly colour: number | null
  /** Paths from the game's folder. */
  readonly model: string | null
  readonly sprite: string | null
  /** The first that applies overrides `model`. */
  readonly modelRules?: readonly ModelRule[]
  /** Gearcraft's `Group`. */
  readonly category: string | null
}

/** A class that can be placed, with all that it inherits. */
export interface EntityClass extends ClassAppearance {
  readonly name: string
  readonly kind: 'point' | 'solid'
  readonly description: string
  readonly keys: readonly KeyDefinition[]
}

export interface FgdLocation {
  readonly file: string
  /** From 1. It is 0 if the whole file is at fault. */
  readonly line: number
}

export interface FgdWarning extends FgdLocation {
  readonly message: string
}

/** What an FGD and the files that it includes define. Whatever could not be read is left out, with a warning. */
export interface Fgd {
  readonly classes: readonly EntityClass[]
  readonly warnings: readonly FgdWarning[]
}

export const describeWarning = ({ file, line, message }: FgdWarning): string =>
  `${file}${line ? `:${line}` : ''}: ${message}`

/** `own`, with its gaps filled from `inherited`. */
export const mergeAppearances = (
  own: Partial<ClassAppearance>,
  inherited: Partial<ClassAppearance> = {},
): ClassAppearance => ({
  box: own.box ?? inherited.box ?? null,
  colour: own.colour ?? inherited.colour ?? null,
  model: own.model ?? inherited.model ?? null,
  modelRules: own.modelRules ?? (own.model ? undefined : inherited.modelRules),
  sprite: own.sprite ?? inherited.sprite ?? null,
  category: own.category ?? inherited.category ?? null,
})
