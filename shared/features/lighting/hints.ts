import type { LightHint, LightHintKind, ShardReport } from './baker-types.ts'

export const LIGHT_HINT_TITLES: Readonly<Record<LightHintKind, string>> = {
  'light-in-solid': 'Light inside a solid',
  'light-reaches-nothing': 'Light that reaches nothing',
  'dark-player-start': 'Player start in the dark',
  'too-many-light-styles': 'Face with more than four light styles',
}

/** The hints of the whole map, by kind and object. `reports` has one of each shard. */
export function mergeHints(reports: readonly ShardReport[]): LightHint[] {
  const kinds = Object.keys(LIGHT_HINT_TITLES)
  const groups = Map.groupBy(
    reports.flatMap(({ hints }) => hints),
    ({ kind, object }) => `${kind} ${object}`,
  )
  return [...groups.values()]
    .filter((group) => group[0]!.kind !== 'light-reaches-nothing' || group.length === reports.length)
    .map((group) => group[0]!)
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || a.object - b.object)
}
