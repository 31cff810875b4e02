import type { EntityFiles, TextureCatalogue } from '../../games/asset-catalogue.ts'
import type { GameId } from '../../games/game.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getPlaceholderKind } from '../../games/tool-textures.ts'
import type { GameContext } from './check.ts'

/** Nothing counts as missing from a game of which nothing was found. The starter textures are copied in by a compile. */
export function createGameContext(
  game: GameId,
  hasOwnFgd: boolean,
  { textures }: TextureCatalogue,
  { studio, sprite }: EntityFiles,
  modelErrors: ReadonlyMap<string, string>,
): GameContext {
  const names = new Set(textures.map(({ name }) => getTextureKey(name)))
  const paths = new Set([...studio, ...sprite].map(getTextureKey))
  return {
    hasOwnFgd,
    ...(names.size && {
      lacksTexture: (name: string) =>
        !names.has(getTextureKey(name)) && !getPlaceholderKind({ game }, name) && !/^starter\//i.test(name),
    }),
    ...(paths.size && { lacksFile: (path: string) => !paths.has(getTextureKey(path)) }),
    getModelError: (path) => modelErrors.get(getTextureKey(path)),
  }
}
