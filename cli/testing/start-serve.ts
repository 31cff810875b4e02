import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

/** The built command. */
export const BRUSHFIRE = join(import.meta.dirname, '../../dist/cli/brushfire.js')

export interface RunningServe {
  readonly address: string
  readonly pid: number
  /** Ends the process with no chance to tidy up. */
  readonly kill: () => Promise<void>
}

/** Runs the built `brushfire serve` with `home` as its `BRUSHFIRE_HOME`. */
export async function startServe(home: string, ...files: string[]): Promise<RunningServe> {
  const host = spawn(process.execPath, [BRUSHFIRE, 'serve', ...files, '--no-open'], {
    env: { ...process.env, BRUSHFIRE_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(host, 'exit')
  const { value: address } = await createInterface(host.stdout)[Symbol.asyncIterator]().next()
  if (typeof address !== 'string') throw new Error('"brushfire serve" ended without printing an address.')
  return {
    address,
    pid: host.pid!,
    async kill() {
      host.kill('SIGKILL')
      await exited
    },
  }
}
