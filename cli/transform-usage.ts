import { InvalidArgumentError, type Command } from 'commander'
import { GAME_IDS } from '#shared/games/game.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { createEncodingOption, createForceOption } from './file-options.ts'
import { createGameOption } from './game-option.ts'
import type { TransformOptions } from './transform.ts'

const isDecimal = (text: string): boolean =>
  /^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?\s*$/i.test(text) && Number.isFinite(Number(text))

function parseDegrees(text: string): number {
  if (!isDecimal(text)) throw new InvalidArgumentError('Give a number of degrees, such as 90 or -22.5.')
  return Number(text)
}

function parseVector(text: string): Vec3 {
  const parts = text.split(',')
  if (parts.length !== 3 || !parts.every(isDecimal)) {
    throw new InvalidArgumentError('Give three numbers with commas between them, such as -1,1,0.5.')
  }
  return [Number(parts[0]), Number(parts[1]), Number(parts[2])]
}

function parseScale(text: string): Vec3 {
  const factors = parseVector(text)
  if (factors.includes(0)) throw new InvalidArgumentError('A scale of 0 would flatten the map. 1 leaves an axis alone.')
  return factors
}

export function addTransformCommand(program: Command): void {
  program
    .command('transform')
    .description('scale, turn and move a whole map, in that order, with texture lock')
    .argument('<in>', 'the map to read')
    .argument('<out>', 'the file to write')
    .option('--scale <x,y,z>', 'stretch about the origin; a negative factor mirrors', parseScale)
    .option('--rotate-z <degrees>', 'turn about the origin, anticlockwise as seen from above', parseDegrees)
    .option('--translate <x,y,z>', 'move', parseVector)
    .addOption(createGameOption("whose entities' rules apply (default: the map's own)", GAME_IDS))
    .option('--fgd <file>', "the definitions of a mod's classes")
    .addOption(createEncodingOption())
    .addOption(createForceOption())
    .action(async (input: string, output: string, options: TransformOptions) =>
      (await import('./transform.ts')).runTransform(input, output, options),
    )
}
