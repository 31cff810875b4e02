import type { Command } from 'commander'
import { GAME_IDS } from '#shared/games/game.ts'
import type { CheckOptions } from './check.ts'
import { createEncodingOption } from './file-options.ts'
import { createGameOption } from './game-option.ts'

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("list a map's problems, as the editor's panel does; exits 1 if there are errors, warnings or a leak")
    .argument('<file>', 'the map to read')
    .option('--json', 'print one JSON object, with every hint')
    .option('--leaks', 'also find out whether the map is sealed')
    .addOption(createGameOption("whose rules apply (default: the map's own)", GAME_IDS))
    .option('--fgd <file>', "the entity definitions (default: the editor's for that game)")
    .addOption(createEncodingOption())
    .action(async (file: string, options: CheckOptions) => (await import('./check.ts')).runCheck(file, options))
}
