import { formatCount } from '../../base/text-format.ts'

/** What can get lost in a conversion: what is counted, and what became of it. In the order in which they are listed. */
const LOSSES = {
  inexact: ['face', 'Skewed texture alignment is not exact'],
  resetAxes: ['face', 'Unusable texture axes are reset'],
  outsideWorld: ['brush', 'Beyond the edge of the world, and kept'],
  materials: ['face', 'Materials are dropped'],
  flags: ['face', 'Surface flags are dropped'],
  lightmaps: ['face', 'Lightmap values are dropped'],
  detail: ['brush', 'Detail marks inside entities are dropped'],
  sealing: ['brush', 'Detail that keeps the void out is no longer detail'],
  noTool: ['texture', 'Tool textures have no counterpart, and their brushes are skipped by the compiler'],
  nearTool: ['texture', 'Tool textures get the nearest counterpart'],
  skies: ['texture', 'Skies become the one sky texture, and the world’s keys choose the picture'],
  liquids: ['texture', 'Lava and slime become water'],
  folders: ['texture', 'Textures lose their folder and their image, and show as checkers until a WAD has them'],
  renamed: ['texture', 'Texture names are changed to ones that the game can use'],
  longNames: ['texture', 'Texture names that are too long or taken are shortened'],
  nonsolid: ['brush', 'Brushes that a texture made passable inside a solid entity become solid'],
  classes: ['entity', 'Classes are not known in the game, and kept'],
  nearClass: ['entity', 'Classes get the nearest counterpart'],
  keys: ['key', 'Keys are dropped'],
  idleKeys: ['key', 'Keys mean nothing in the game, and are kept'],
  quotes: ['key', 'Double quotes in values become single ones'],
  falloff: ['light', 'Light fades differently, so the brightness needs another look'],
  spawnflags: ['entity', 'Spawnflags are kept, but may mean something else'],
  starts: ['entity', 'Player starts have no room for the game’s player'],
  sharedCorners: ['entity', 'Path corners of trains of different sizes suit the first train only'],
  origins: ['entity', 'The origin key of a brush entity is kept, but only Quake moves the brushes by it'],
  links: ['group', 'Linked groups are unlinked'],
  comments: ['comment', 'Comments on lines that are written anew are dropped'],
  includes: ['line', 'Files named by $include are not converted'],
} as const

export type LossKind = keyof typeof LOSSES

export interface ConversionLoss {
  readonly kind: LossKind
  readonly count: number
  /** What happens, and to how many. */
  readonly message: string
  /** The classes, keys, materials or textures concerned, the commonest first. */
  readonly names: readonly string[]
}

const PLURALS: Readonly<Record<string, string>> = { brush: 'brushes', entity: 'entities' }

/** Counts what a target cannot hold. */
export class LossCounter {
  readonly #counts = new Map<LossKind, Map<string, number>>()

  add(kind: LossKind, name = '', count = 1): void {
    if (count === 0) return
    const names = this.#counts.getOrInsert(kind, new Map())
    names.set(name, (names.get(name) ?? 0) + count)
  }

  list(): ConversionLoss[] {
    return (Object.keys(LOSSES) as LossKind[]).flatMap((kind) => {
      const counts = [...(this.#counts.get(kind) ?? [])].sort((a, b) => b[1] - a[1])
      const count = counts.reduce((sum, [, nameCount]) => sum + nameCount, 0)
      const [noun, outcome] = LOSSES[kind]
      const message = `${outcome}: ${formatCount(count, noun, PLURALS[noun])}`
      return count ? [{ kind, count, message, names: counts.map(([name]) => name).filter(Boolean) }] : []
    })
  }
}

/** One sentence, with at most `maxNameCount` of the names. */
export function describeLoss({ message, names }: ConversionLoss, maxNameCount = Infinity): string {
  const shown = names.length > maxNameCount ? [...names.slice(0, maxNameCount), '…'] : names
  return shown.length ? `${message} (${shown.join(', ')}).` : `${message}.`
}
