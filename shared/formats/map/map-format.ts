import {
  DIALECTS,
  hasMaterials,
  QUAKE2_TITLE,
  TARGET_FORMAT_IDS,
  type Dialect,
  type TargetFormatId,
} from '../../games/dialects.ts'
import type { GameId } from '../../games/game.ts'
import { getGameProfile, listDialectGames, listDialectProfiles } from '../../games/profiles.ts'
import { getDialectComment } from './detect-dialect.ts'

/** A dialect says how faces are written, and a game what names and keys mean. Valve 220 serves two games. */
export interface MapFormat {
  readonly dialect: Dialect
  readonly game: GameId
}

/** A map stays with `game` if that is one of the games that are known by the dialect. Else it goes to the first. */
export function getTargetFormat(id: TargetFormatId, game: GameId): MapFormat {
  const dialect = DIALECTS[id]
  const games = listDialectGames(id)
  return { dialect, game: games.includes(game) ? game : games[0]! }
}

/** The format of a new map for `game`. */
export const getNativeFormat = (game: GameId): MapFormat => ({
  dialect: DIALECTS[getGameProfile(game).dialects[0]!],
  game,
})

/** Every format that a map can be converted to. */
export const listTargetFormats = (): MapFormat[] =>
  TARGET_FORMAT_IDS.flatMap((id) => listDialectGames(id).map((game) => getTargetFormat(id, game)))

export const getMapFormat = ({ dialect, game }: MapFormat): MapFormat => ({ dialect, game })

export function getFormatTitle({ dialect, game }: MapFormat): string {
  const profiles = listDialectProfiles(dialect)
  if (profiles.length === 1 && profiles[0]!.id === game) return dialect.title
  return `${getGameProfile(game).title} (${dialect.storesAxes ? dialect.title : 'standard'})`
}

/** The editor treats Quake 2 maps as Quake's, but their names and keys are their own. */
export const isOtherGame = (from: MapFormat, to: MapFormat): boolean =>
  from.game !== to.game || (from.dialect.extras === 'quake2') !== (to.dialect.extras === 'quake2')

/** The lines by which TrenchBroom, and this editor, tell a map's game and dialect. 510's faces tell both. */
export function getFormatComments({ dialect, game }: MapFormat): string[] {
  if (hasMaterials(dialect)) return []
  const title = dialect.extras === 'quake2' ? QUAKE2_TITLE : getGameProfile(game).title
  return [`// Game: ${title}`, getDialectComment(dialect)]
}
