import type { Dialect, DialectId } from './dialects.ts'
import { GAME_IDS, type GameId, type GameRef } from './game.ts'
import { HALF_LIFE_PROFILE } from './half-life/profile.ts'
import { NIGHTFIRE_PROFILE } from './nightfire/profile.ts'
import type { GameProfile } from './profile.ts'
import { QUAKE_PROFILE } from './quake/profile.ts'

export const GAME_PROFILES: Readonly<Record<GameId, GameProfile>> = {
  nightfire: NIGHTFIRE_PROFILE,
  halfLife: HALF_LIFE_PROFILE,
  quake: QUAKE_PROFILE,
}

export const getGameProfile = (game: GameId): GameProfile => GAME_PROFILES[game]

export const getProfile = ({ game }: GameRef): GameProfile => GAME_PROFILES[game]

/** The games whose compilers read `dialect`. */
export const listDialectProfiles = ({ id }: Dialect): GameProfile[] =>
  Object.values(GAME_PROFILES).filter(({ dialects }) => dialects.includes(id))

/** The games that a map in the dialect may be for, if it has no header. */
export const listDialectGames = (dialectId: DialectId): GameId[] =>
  GAME_IDS.filter((game) => GAME_PROFILES[game].detection.dialects.includes(dialectId))

/** The game that a header comment or the name of a definitions file refers to. */
export const findGameByName = (text = ''): GameId | undefined =>
  GAME_IDS.find((game) => GAME_PROFILES[game].detection.name.test(text))

/** The game for which textures are written from WADs as image files. */
export const TEXTURE_PORT_GAME = GAME_IDS.find((game) => GAME_PROFILES[game].textures.hasDirectories)!
