import { unionBy } from 'es-toolkit'
import { mergeAppearances, type EntityClass, type KeyDefinition } from './entity-class.ts'

/** The entity classes that the editor knows. */
export interface Definitions {
  /** By name. A name can be both a point class and a solid one. */
  readonly classes: readonly EntityClass[]
  /** By name in lower case. */
  readonly byName: ReadonlyMap<string, readonly EntityClass[]>
}

/** Whatever the case of `name`. `kind` only chooses between two classes of one name. */
export function findClass({ byName }: Definitions, name: string, kind?: EntityClass['kind']): EntityClass | undefined {
  const classes = byName.get(name.toLowerCase())
  return classes?.find((definition) => definition.kind === kind) ?? classes?.[0]
}

/** The keys of `definition` by name in lower case. */
export const indexKeys = (definition: EntityClass | undefined): Map<string, KeyDefinition> =>
  new Map(definition?.keys.map((key) => [key.name.toLowerCase(), key]))

const keysByName = new WeakMap<EntityClass, ReadonlyMap<string, KeyDefinition>>()

/** Whatever the case of `name`. */
export function findKey(definition: EntityClass | undefined, name: string): KeyDefinition | undefined {
  if (!definition) return undefined
  const keys = keysByName.getOrInsertComputed(definition, indexKeys)
  return keys.get(name.toLowerCase())
}

/** For the browser: the class's own category, or else the start of its name, such as `func`. */
export const getCategory = ({ category, name }: EntityClass): string => category ?? name.split('_', 1)[0]!.toLowerCase()

/**
 * Loads the mapper's classes over the built-in ones. A class of the mapper's keeps exactly its own keys and defaults,
 * and borrows only the look, help and key types that it does not give, and for worldspawn the labels.
 */
export function createDefinitions(builtIn: readonly EntityClass[], mappers: readonly EntityClass[] = []): Definitions {
  const getName = ({ name }: EntityClass): string => name.toLowerCase()
  const hidden = new Map(builtIn.map((definition) => [getName(definition), definition]))
  const overridden = new Set(mappers.map(getName))
  const classes = [
    ...builtIn.filter((definition) => !overridden.has(getName(definition))),
    ...mappers.map((definition) => overrideClass(definition, hidden.get(getName(definition)))),
  ].sort((a, b) => Number(getName(a) > getName(b)) - Number(getName(a) < getName(b)))
  return { classes, byName: Map.groupBy(classes, getName) }
}

export const NO_DEFINITIONS = createDefinitions([])

function overrideClass(own: EntityClass, builtIn: EntityClass | undefined): EntityClass {
  if (!builtIn) return own
  const keys = own.keys.map((key) => {
    const known = findKey(builtIn, key.name)
    if (!known) return key
    const isSharper = known.type === 'sky' || (key.type === 'string' && !['choices', 'flags'].includes(known.type))
    const help = key.help || known.help
    // Gearcraft's labels for the world repeat the key's name, and run to three lines.
    if (own.name === 'worldspawn') {
      const choices = unionBy(known.choices, key.choices, ({ value }) => value)
      const type = key.type === 'choices' && known.type !== 'sky' ? key.type : known.type
      return { ...known, type, choices, flags: key.flags, default: key.default, help }
    }
    return { ...key, type: isSharper ? known.type : key.type, help }
  })
  const description = [...new Set([own.description, builtIn.description])].filter(Boolean).join('\n')
  return { ...own, ...mergeAppearances(own, builtIn), description, keys }
}
