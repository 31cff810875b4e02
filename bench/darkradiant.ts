import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { hasDisplay } from '../cli/launch/browser.ts'

/** `scripts` is the folder with `toq3.py` and `run.sh`, which drive DarkRadiant. */
export const canRunDarkRadiant = (scripts: string): boolean =>
  hasDisplay() && existsSync(join(scripts, 'run.sh')) && spawnSync('which', ['darkradiant']).status === 0

/** Its figures for the map at `path`, under the names of our own rows: one set for each of `runs`. */
export function measureDarkRadiant(scripts: string, path: string, eye: Vec3, runs: number): Record<string, number>[] {
  const cwd = mkdtempSync(join(tmpdir(), 'brushfire-bench-'))
  try {
    cpSync(scripts, cwd, { recursive: true })
    execFileSync('python3', ['toq3.py', path, 'q3.map', 'game'], { cwd })
    const run = (): Record<string, number> =>
      parseRows(execFileSync('bash', ['run.sh', 'q3.map', eye.join(' ')], { cwd, encoding: 'utf8' }))
    // The first run fills its shader cache.
    run()
    return Array.from({ length: runs }, run)
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}

/** Each line is a step, its wall time, its CPU time and the peak memory so far. */
function parseRows(output: string): Record<string, number> {
  const lines = output.split('\n').map((line) => line.split('\t'))
  const column = (step: string, at: number): number => Number(lines.find(([name]) => name === step)?.[at])
  const time = (...steps: string[]): number => steps.reduce((sum, step) => sum + column(step, 1), 0)
  return {
    open: time('open', 'first_frame'),
    save: time('save'),
    moveAll: time('move_all', 'frame_after_move'),
    undo: time('undo_move_all'),
    frame: time('frame_farclip_32768'),
    memory: column('undo_move_all', 3) - column('idle', 3),
  }
}
