import type { MapDocument } from '../../document/document.ts'
import { getClassname, getNumbers, getProperty, ownsWorldBrushes, type Entity } from '../../document/entity.ts'
import { hasMaterials } from '../../games/dialects.ts'
import type { BudgetItem } from '../../games/limits.ts'
import { getProfile } from '../../games/profiles.ts'
import type { BrushStatistics } from './brush-statistics.ts'
import type { CheckContext } from './check.ts'

export interface BudgetLine {
  readonly title: string
  readonly used: number
  /** `null` if the game's profile gives none. */
  readonly limit: number | null
}

type EntityTotals = Readonly<Record<'entities' | 'models' | 'text' | 'lightNames', number>>

const totalsCache = new WeakMap<MapDocument['entities'], EntityTotals>()

const isLight = (entity: Entity): boolean => /^light/i.test(getClassname(entity))

/** The compiler bakes these, and leaves them out of the game. */
const isPlainLight = (entity: Entity): boolean =>
  isLight(entity) && !getProperty(entity, 'targetname') && !getNumbers(entity, 'style')[0]

/** Each line has four quotes, a blank and a line end, and each entity two braces and two line ends. */
const getEntityTextSize = ({ keys }: Entity): number =>
  keys.reduce((size, { key, value }) => size + key.length + value.length + 6, 4)

function getEntityTotals(doc: MapDocument): EntityTotals {
  return totalsCache.getOrInsertComputed(doc.entities, () => {
    const entities = doc.entities.values()
    return {
      entities: entities.filter((entity) => !isPlainLight(entity)).length,
      models: 1 + entities.filter((entity) => doc.members.get(entity.id) && !ownsWorldBrushes(entity)).length,
      text: entities.reduce((size, entity) => size + getEntityTextSize(entity), 0),
      lightNames: new Set(entities.flatMap((entity) => (isLight(entity) && getProperty(entity, 'targetname')) || []))
        .size,
    }
  })
}

const countNames = (names: ReadonlyMap<string, number>): number =>
  new Set(
    names
      .keys()
      .filter(Boolean)
      .map((name) => name.toLowerCase()),
  ).size

/** What can be counted of the compiler's limits from the map alone. */
export function computeBudget({ doc }: CheckContext, statistics: BrushStatistics): BudgetLine[] {
  const { entities, models, text, lightNames } = getEntityTotals(doc)
  const lines: readonly (readonly [BudgetItem, string, number])[] = [
    ['brushes', 'Brushes', doc.brushes.size],
    ['sides', 'Brush sides, without bevels', statistics.faces],
    ['entities', 'Entities, without plain lights', entities],
    ['models', 'Brush models', models],
    ['text', 'Entity text, bytes', text],
    ['lightNames', 'Names of switchable lights', lightNames],
    ['textures', 'Textures', countNames(statistics.textures)],
    ...(hasMaterials(doc.dialect) ? [['materials', 'Materials', countNames(statistics.materials)] as const] : []),
  ]
  const { budget } = getProfile(doc).limits
  return lines.map(([item, title, used]) => ({ title, used, limit: budget[item] ?? null }))
}
