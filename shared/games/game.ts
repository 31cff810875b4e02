export const GAME_IDS = ['nightfire', 'halfLife', 'quake'] as const

export type GameId = (typeof GAME_IDS)[number]

/** The game of New Map, and of an empty file. */
export const DEFAULT_GAME = 'nightfire' satisfies GameId

/** A document, a format or any other value that names its game. */
export interface GameRef {
  readonly game: GameId
}
