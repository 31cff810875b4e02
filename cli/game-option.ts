import { InvalidArgumentError, Option } from 'commander'
import type { GameId } from '#shared/games/game.ts'

/** `--game`, in any case. Half-Life may have its hyphen. */
export function createGameOption(description: string, games: readonly GameId[]): Option {
  const names = games.map((game) => game.toLowerCase())
  return new Option('--game <game>', description).choices(names).argParser((text): GameId => {
    const game = games[names.indexOf(text.toLowerCase().replace('-', ''))]
    if (!game) throw new InvalidArgumentError(`Allowed choices are ${names.join(', ')}.`)
    return game
  })
}
