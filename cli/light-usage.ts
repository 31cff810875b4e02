import type { Command } from 'commander'
import { GAME_IDS } from '#shared/games/game.ts'
import { createEncodingOption } from './file-options.ts'
import { createGameOption } from './game-option.ts'
import type { LightCommandOptions } from './light.ts'

export function addLightCommand(program: Command): void {
  program
    .command('light')
    .description("bake a map's light as the game's compiler would, and print the luxel count, the time and hints")
    .argument('<file>', 'the map to read')
    .addOption(createGameOption("whose light model applies (default: the map's own)", GAME_IDS))
    .option('--probes <file>', 'a table with the columns x y z nx ny nz: print the light of style 0 at each row')
    .option('--json', 'print one JSON object, or with --probes one array of [r, g, b]')
    .option('--game-folder <folder>', "where to find the textures (default: the editor's for that game)")
    .addOption(createEncodingOption())
    .action(async (file: string, options: LightCommandOptions) => (await import('./light.ts')).runLight(file, options))
}
