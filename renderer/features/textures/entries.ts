import type { EditError } from '#shared/document/transaction.ts'
import type { TextureCatalogue, TextureSource } from '#shared/games/asset-catalogue.ts'
import type { GameId, GameRef } from '#shared/games/game.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getPlaceholderKind } from '#shared/games/tool-textures.ts'
import { STARTER_TEXTURES } from '../../assets/starter.ts'
import type { TextureUsageMap } from './usage-counts.ts'

/** A texture as the browser lists it. */
export interface TextureEntry {
  readonly name: string
  /** The name in lower case. */
  readonly key: string
  /** The directories in its name, or its WAD. */
  readonly directory: string
  /** `tool`: only our labelled image. `missing`: only the map has the name. */
  readonly origin: TextureSource | 'starter' | 'tool' | 'missing'
}

export interface TextureDirectory {
  readonly path: string
  /** Includes the directories below it. */
  readonly count: number
}

const { compare } = new Intl.Collator('en', { numeric: true })
const compareByName = (a: TextureEntry, b: TextureEntry): number => compare(a.key, b.key)

function createEntry(name: string, origin: TextureEntry['origin']): TextureEntry {
  const key = name.toLowerCase()
  const isInWad = typeof origin === 'object' && 'inWadKey' in origin
  const directory = isInWad ? origin.name : key.slice(0, Math.max(key.lastIndexOf('/'), 0))
  return { name, key, directory, origin }
}

export function isTextureMissing(game: GameId, name: string, listed: ReadonlyMap<string, unknown>): boolean {
  const key = getTextureKey(name)
  return !listed.has(key) && !STARTER_TEXTURES.has(key) && !getPlaceholderKind({ game }, key)
}

/** The game's textures by name, then the starter textures that they do not hide. */
export function listLibraryEntries({ textures, sources }: TextureCatalogue): TextureEntry[] {
  const game = textures.map(({ name, source }) => createEntry(name, sources[source]!)).toSorted(compareByName)
  const unhidden = new Set(STARTER_TEXTURES.keys()).difference(new Set(game.map(({ key }) => key)))
  return [...game, ...[...unhidden].map((name) => createEntry(name, 'starter')).toSorted(compareByName)]
}

/** `library`, then the other names that the map uses. */
export function appendUsedEntries(
  game: GameId,
  library: readonly TextureEntry[],
  usage: TextureUsageMap,
): TextureEntry[] {
  const listed = new Map(library.map((entry) => [entry.key, entry]))
  const others = [...usage]
    .filter(([key]) => !listed.has(key))
    .map(([key, { name }]) =>
      createEntry(
        name,
        listed.get(getTextureKey(key))?.origin ?? (getPlaceholderKind({ game }, key) ? 'tool' : 'missing'),
      ),
    )
  return [...library, ...others.toSorted(compareByName)]
}

export function listTextureDirectories(entries: readonly TextureEntry[]): TextureDirectory[] {
  const counts = new Map<string, number>()
  for (const [directory, members] of Map.groupBy(entries, (entry) => entry.directory)) {
    for (let path = directory; path; path = path.slice(0, Math.max(path.lastIndexOf('/'), 0))) {
      counts.set(path, (counts.get(path) ?? 0) + members.length)
    }
  }
  return Array.from(counts, ([path, count]) => ({ path, count })).toSorted((a, b) => compare(a.path, b.path))
}

/** The entries in or below `directory` whose names hold every word of `query`. An empty directory means all. */
export function searchEntries(entries: readonly TextureEntry[], query: string, directory = ''): TextureEntry[] {
  const words = getTextureKey(query).split(/\s+/)
  return entries.filter(
    (entry) =>
      (!directory || `${entry.directory}/`.startsWith(`${directory}/`)) &&
      words.every((word) => entry.key.includes(word)),
  )
}

/**
 * The texture that `text` means: the one of that name, else the only one that a search finds. A name that finds none,
 * or is in double quotes, stands for itself, since a map may use textures whose images are missing.
 */
export function resolveTypedName(
  map: GameRef,
  entries: readonly TextureEntry[],
  text: string,
): { name: string } | EditError {
  const name = text.trim()
  const quotedName = /^"(.*)"$/.exec(name)?.[1]
  if (quotedName !== undefined) return { name: quotedName }
  const matches = searchEntries(entries, name)
  const isComplete = !name || getPlaceholderKind(map, name) || matches.some(({ key }) => key === getTextureKey(name))
  if (isComplete || matches.length === 0) return { name }
  if (matches.length === 1) return { name: matches[0]!.name }
  return { error: `${matches.length} textures match. Choose one, or type "${name}" in quotes for exactly that name.` }
}

/** The entries of `names`, in their order. Names from other games are left out. */
export function pickEntries(entries: readonly TextureEntry[], names: readonly string[]): TextureEntry[] {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]))
  return [...new Set(names.map((name) => name.toLowerCase()))].flatMap((key) => byKey.get(key) ?? [])
}
