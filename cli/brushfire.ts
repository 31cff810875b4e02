#!/usr/bin/env node
import { enableCompileCache } from 'node:module'
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { addCheckCommand } from './check-usage.ts'
import { addDiffAndMergeCommands } from './diff-merge-usage.ts'
import type { EntitiesOptions } from './entities.ts'
import { addExportCommands } from './export-usage.ts'
import { createEncodingOption, fileOptions } from './file-options.ts'
import { addLightCommand } from './light-usage.ts'
import { addTransformCommand } from './transform-usage.ts'

const EXIT_BAD_INPUT = 2

enableCompileCache()

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is a number from 0 to 65535.')
  return Number(text)
}

// Each command is imported when it is run, so that none pays for the start-up of another.
const program = new Command('brushfire')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .showHelpAfterError('Run it with --help for the usage.')
  .helpCommand(true)
  .hook('preAction', (_, subcommand) => void Object.assign(fileOptions, subcommand.opts()))
  .argument('[files...]', 'maps to open in the editor')
  .action(async (files: string[]) => (await import('./edit.ts')).runEditor(files))

program
  .command('info')
  .description("print a map's dialect, counts, volume and bounds")
  .argument('<file>', 'the map to read')
  .option('--json', 'print one JSON object')
  .addOption(createEncodingOption())
  .action(async (file: string, options: { json?: boolean }) => (await import('./info.ts')).runInfo(file, options))

addCheckCommand(program)
addLightCommand(program)
addExportCommands(program)
addDiffAndMergeCommands(program)
addTransformCommand(program)

program
  .command('entities')
  .description('list the entity classes that an FGD defines')
  .argument('<file>', 'the .fgd file to read, with its includes')
  .option('--json', 'print one JSON array, with every key')
  .addOption(createEncodingOption())
  .action(async (file: string, options: EntitiesOptions) => (await import('./entities.ts')).runEntities(file, options))

program
  .command('serve')
  .description('run the editor in a browser window, and print its address')
  .argument('[files...]', 'maps to open')
  .option('--no-open', 'only print the address')
  .option('--port <number>', 'the port on 127.0.0.1 (default: any free one)', parsePort)
  .action(async (files: string[], options: { open: boolean; port?: number }) =>
    (await import('./serve.ts')).runServe(files, options),
  )

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error)
})

function reportFailure(error: unknown): void {
  console.error(error instanceof Error ? error.message : String(error))
  process.exitCode = EXIT_BAD_INPUT
}

try {
  await program.parseAsync()
} catch (error) {
  // Commander has printed its own message.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT
  else reportFailure(error)
}
