/** The keys of a layered sky, each with what precedes a preset's name in its value. */
export const SKY_PREFIXES = { skydome: 'sky_dome_', skycloudlow: 'sky_lower_', skyterrain: 'sky_terrain_' } as const

/**
 * The values to offer for a key of type `sky`: `none`, those of `presets`, and those of `found` that suit the layer.
 * `found` is the `sky` list of `EntityFiles`, and may be empty.
 */
export function getSkyChoices(presets: readonly string[], key: string, found: readonly string[]): string[] {
  const prefix = Object.entries(SKY_PREFIXES).find(([layer]) => layer === key.toLowerCase())?.[1]
  const others = Object.values(SKY_PREFIXES).filter((other) => other !== prefix)
  const matching = found
    .map((name) => name.toLowerCase())
    .filter((name) => !others.some((other) => name.startsWith(other)))
  return [...new Set(['none', ...(prefix ? presets.map((preset) => prefix + preset) : []), ...matching])]
}
