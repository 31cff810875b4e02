import {
  mergeAppearances,
  type ClassAppearance,
  type EntityClass,
  type Fgd,
  type FgdWarning,
  type KeyDefinition,
} from '../../games/entity-class.ts'
import type { ClassSection } from './read-sections.ts'

const MAX_DEPTH = 64

interface ResolvedClass {
  readonly appearance: ClassAppearance
  /** By name in lower case. */
  readonly keys: ReadonlyMap<string, KeyDefinition>
}

function mergeKeys(own: KeyDefinition, inherited: KeyDefinition | undefined): KeyDefinition {
  if (own.type !== 'flags') return own
  const byBit = new Map([...(inherited?.flags ?? []), ...own.flags].map((flag) => [flag.bit, flag]))
  const flags = [...byBit.values()].sort((a, b) => a.bit - b.bit)
  const sum = flags.reduce((bits, { bit, isDefault }) => (isDefault ? (bits | bit) >>> 0 : bits), 0)
  return { ...own, flags, default: sum ? String(sum) : '' }
}

/**
 * Gives each class what its bases have. A class's own word counts, then that of its first base; flags add up.
 * Of two classes with one name and kind, the later counts.
 */
export function resolveInheritance(sections: readonly ClassSection[]): Fgd {
  const warnings: FgdWarning[] = []
  const byName = Map.groupBy(sections, ({ name }) => name.toLowerCase())
  const resolved = new Map<ClassSection, ResolvedClass>()
  const pending = new Set<ClassSection>()

  /** A base class `LightParameters` and a class `light` can both exist, and both be bases. */
  function findBase(name: string, successor: ClassSection): ClassSection | undefined {
    const others = byName.get(name.toLowerCase())?.filter((section) => section !== successor) ?? []
    const exact = others.filter((section) => section.name === name)
    const candidates = exact.length ? exact : others
    return candidates.findLast(({ kind }) => kind === 'base') ?? candidates.at(-1)
  }

  function resolveBases(section: ClassSection): ResolvedClass[] {
    return section.bases.flatMap((name) => {
      const base = findBase(name, section)
      if (base && !pending.has(base) && pending.size < MAX_DEPTH) return resolve(base)
      const cause = !base ? 'is not defined' : pending.has(base) ? 'leads back to it' : 'lies too many bases deep'
      const { file, line } = section
      warnings.push({ file, line, message: `${name}, a base of ${section.name}, ${cause}, and is skipped.` })
      return []
    })
  }

  const resolve = (section: ClassSection): ResolvedClass => resolved.getOrInsertComputed(section, mergeBases)

  function mergeBases(section: ClassSection): ResolvedClass {
    pending.add(section)
    let appearance = mergeAppearances(section.appearance)
    const keys = new Map<string, KeyDefinition>()
    for (const base of resolveBases(section)) {
      appearance = mergeAppearances(appearance, base.appearance)
      for (const [name, key] of base.keys) keys.set(name, keys.has(name) ? mergeKeys(keys.get(name)!, key) : key)
    }
    for (const key of section.keys) keys.set(key.name.toLowerCase(), mergeKeys(key, keys.get(key.name.toLowerCase())))
    pending.delete(section)
    return { appearance, keys }
  }

  const classes = new Map<string, EntityClass>()
  for (const section of sections) {
    const { appearance, keys } = resolve(section)
    const { name, kind, description } = section
    if (kind === 'base') continue
    classes.set(`${kind} ${name.toLowerCase()}`, { name, kind, description, ...appearance, keys: [...keys.values()] })
  }
  return { classes: [...classes.values()], warnings }
}
