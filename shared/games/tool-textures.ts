import { mapValues } from 'es-toolkit'
import { memoizeByName } from '../base/memoize-by-name.ts'
import type { GameRef } from './game.ts'
import { GAME_PROFILES } from './profiles.ts'
import type { Contents, TextureRule, ToolKind } from './texture-rules.ts'

const DEFAULT_RULE: TextureRule = { names: /^/, contents: 'solid' }

// A map has few names, and many faces.
const RULE_LOOKUPS = mapValues(GAME_PROFILES, ({ textures }) =>
  memoizeByName((texture) => textures.rules.find(({ names }) => names.test(texture)) ?? DEFAULT_RULE),
)

export const getTextureRule = ({ game }: GameRef, texture: string): TextureRule => RULE_LOOKUPS[game](texture)

export const getToolKind = (map: GameRef, texture: string): ToolKind | undefined => getTextureRule(map, texture).tool

export const getTextureContents = (map: GameRef, texture: string): Contents => getTextureRule(map, texture).contents

/** The kind of a tool texture that needs no image, since the editor draws a placeholder for it. */
export function getPlaceholderKind(map: GameRef, texture: string): ToolKind | undefined {
  const { tool, hasImage } = getTextureRule(map, texture)
  return hasImage ? undefined : tool
}
