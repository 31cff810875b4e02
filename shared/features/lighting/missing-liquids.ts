import type { TextureCatalogue } from '../../games/asset-catalogue.ts'
import type { GameRef } from '../../games/game.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getTextureRule } from '../../games/tool-textures.ts'

export const isLiquidTexture = (map: GameRef, name: string): boolean => getTextureRule(map, name).contents === 'liquid'

/** For `LightOptions.missingLiquids`. `names` are the textures that the map uses. */
export function findMissingLiquids(map: GameRef, names: Iterable<string>, { textures }: TextureCatalogue): string[] {
  const keys = new Set([...names].filter((name) => isLiquidTexture(map, name)).map(getTextureKey))
  if (keys.size > 0) for (const { name } of textures) keys.delete(getTextureKey(name))
  return [...keys].sort()
}
