import { median } from './editor.ts'

/** Figures by the title or name of their row. */
export type BenchRows = Record<string, number>

/** What `run.ts` gives each group of benchmarks. */
export interface BenchContext {
  readonly runs: number
  /** Writes a fresh copy of the map, tiled to so many times its size, and gives its path. */
  readonly tiled: (times: number) => string
  /** Runs a script of this folder, bundled as the product is, and gives the rows that it prints. */
  readonly inFreshProcess: (script: string, ...args: string[]) => BenchRows
  readonly medians: (run: () => Promise<BenchRows> | BenchRows) => Promise<BenchRows>
}

export const computeMedians = (runs: readonly BenchRows[]): BenchRows =>
  Object.fromEntries(
    Object.keys(runs[0]!).map((row) => [row, Number(median(runs.map((rows) => rows[row]!)).toFixed(1))]),
  )
