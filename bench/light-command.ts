// Times `brushfire light`, from the start of its process to the end, against the games' compilers.
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { BenchContext } from './rows.ts'
import { timeSubcommand } from './subcommands.ts'

/** Milliseconds on two cores, with default options: ericw-tools' `qbsp` and `light`, and SDHLT's four tools. */
const COMPILER_TIMES = { lq_e3m4: 6430, lq_e0m7: 17458, hlu_technology_demonstration: 7591 }

/** Leaves out the maps that `mapDirectory` lacks. */
export async function measureLightCommand({ medians }: BenchContext, mapDirectory: string): Promise<object> {
  const dataDirectory = mkdtempSync(join(tmpdir(), 'brushfire-light-'))
  const table: Record<string, object> = {}
  try {
    for (const [name, compilerTime] of Object.entries(COMPILER_TIMES)) {
      const path = join(mapDirectory, `${name}.map`)
      if (!existsSync(path)) continue
      const { time } = await medians(() => ({ time: timeSubcommand(dataDirectory, 'light', path) }))
      table[`brushfire light on ${name}, ms`] = { Brushfire: Math.round(time!), Target: Math.floor(compilerTime / 2) }
    }
  } finally {
    rmSync(dataDirectory, { recursive: true, force: true })
  }
  return table
}
