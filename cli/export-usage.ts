import { InvalidArgumentError, Option, type Command } from 'commander'
import { validatePrefix } from '#shared/base/sanitize-path.ts'
import { TARGET_FORMAT_IDS } from '#shared/games/dialects.ts'
import { GAME_IDS } from '#shared/games/game.ts'
import { listDialectGames } from '#shared/games/profiles.ts'
import type { ConvertOptions } from './convert.ts'
import type { ExportOptions } from './export.ts'
import { createEncodingOption, createForceOption } from './file-options.ts'
import { createGameOption } from './game-option.ts'
import type { TexturesOptions } from './textures.ts'

function parsePrefix(text: string): string {
  const problem = validatePrefix(text)
  if (problem) throw new InvalidArgumentError(problem)
  return text
}

function parseScale(text: string): number {
  const scale = Number(text)
  if (!(scale >= 1e-4 && scale <= 1e4)) throw new InvalidArgumentError('Give a number from 0.0001 to 10000.')
  return scale
}

const createPrefixOption = (): Option =>
  new Option('--texture-prefix <folder>', "the folder for the map's textures in Nightfire").argParser(parsePrefix)

const createGameDirectoryOption = (): Option =>
  new Option('--game-folder <folder>', 'where to look for textures, before the folders set up in the editor')

export function addExportCommands(program: Command): void {
  program
    .command('convert')
    .description('write a map in another format, and list what that cannot hold; without --to, as Save does')
    .argument('<in>', 'the map to read')
    .argument('<out>', 'the file to write')
    .addOption(new Option('--to <format>', 'Nightfire, Valve 220 or standard Quake').choices(TARGET_FORMAT_IDS))
    .addOption(createGameOption('the game that --to 220 is for', listDialectGames('220')))
    .addOption(createPrefixOption())
    .addOption(createEncodingOption())
    .addOption(createForceOption())
    .action(async (input: string, output: string, options: ConvertOptions) =>
      (await import('./convert.ts')).runConvert(input, output, options),
    )

  program
    .command('textures')
    .description('write the WAD textures that a map uses as PNGs for Nightfire; exits 1 if some were not written')
    .argument('<in>', 'the Half-Life or Quake map')
    .argument('<folder>', "Nightfire's folder or a mod's, in whose textures folder they go")
    .addOption(createPrefixOption())
    .option('--replace', 'replace files that hold other images')
    .addOption(createGameDirectoryOption())
    .addOption(createEncodingOption())
    .addOption(createForceOption())
    .action(async (input: string, directory: string, options: TexturesOptions) =>
      (await import('./textures.ts')).runTextures(input, directory, options),
    )

  program
    .command('export')
    .description("write a map's visible faces as a textured model, with Y up; exits 1 if it guessed UVs")
    .argument('<in>', 'the map to read')
    .argument('<out>', 'the .glb or .obj file to write')
    .option('--scale <factor>', 'the length of a map unit; 0.0254 turns inches into metres', parseScale, 1)
    .option('--keep-buried', 'keep the faces that other brushes cover completely')
    .option('--lit', 'bake the light, as the light command does, into a .glb file')
    .addOption(createGameOption("whose textures and light model apply (default: the map's own)", GAME_IDS))
    .addOption(createGameDirectoryOption())
    .addOption(createEncodingOption())
    .addOption(createForceOption())
    .action(async (input: string, output: string, options: ExportOptions) =>
      (await import('./export.ts')).runExport(input, output, options),
    )
}
