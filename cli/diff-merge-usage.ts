import type { Command } from 'commander'
import { createEncodingOption, createForceOption } from './file-options.ts'
import type { MergeOptions } from './merge.ts'

export function addDiffAndMergeCommands(program: Command): void {
  program
    .command('diff')
    .description('list the entities, keys, brushes and faces in which two maps differ; exits 1 if they do')
    .argument('<a>', 'the earlier map')
    .argument('<b>', 'the later map')
    .option('--json', 'print one JSON object')
    .addOption(createEncodingOption())
    .action(async (a: string, b: string, options: { json?: boolean }) =>
      (await import('./diff.ts')).runDiff(a, b, options),
    )

  program
    .command('merge')
    .description('join the changes that two sides made to one map; exits 1 if it marked conflicts')
    .argument('<base>', 'the map that both sides started from; empty if there is none')
    .argument('<ours>', 'our version')
    .argument('<theirs>', 'their version')
    .requiredOption('-o, --output <file>', 'the file to write, which may be ours')
    .option('--name <path>', 'what to call the output in messages, for git to give its %P')
    .addOption(createEncodingOption())
    .addOption(createForceOption())
    .action(async (base: string, ours: string, theirs: string, options: MergeOptions) =>
      (await import('./merge.ts')).runMerge({ base, ours, theirs }, options),
    )
}
