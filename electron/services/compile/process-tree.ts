import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { onExit } from 'signal-exit'

/** Off Windows a tool gets a process group of its own, by which its children are found. */
export const USES_PROCESS_GROUP = process.platform !== 'win32'

export function killTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return
  if (USES_PROCESS_GROUP) {
    try {
      process.kill(-pid, 'SIGKILL')
    } catch {
      // All of them have ended already.
    }
  } else if (exitCode === null) {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
    spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
  }
}

/**
 * Starts a process that kills the process group `groupId` when its stdin closes, which the kernel does even if the host
 * gets SIGKILL. Windows needs none: libuv's job object ends the host's children.
 */
function spawnWatchdog(groupId: number): ChildProcess {
  const script = `read -r line; kill -s KILL -- -${groupId}`
  // Without a watchdog the compile still works, and every exit but SIGKILL is still handled.
  return spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true }).on('error', () => {})
}

/** Ends the tool's processes on disposal, and with the host: Ctrl+C does not reach another group. */
export function killOnHostExit(child: ChildProcess): Disposable {
  const watchdog = USES_PROCESS_GROUP && child.pid !== undefined ? spawnWatchdog(child.pid) : null
  function kill(): void {
    killTree(child)
    watchdog?.kill('SIGKILL')
  }
  const removeExitHandler = onExit(kill)
  return {
    [Symbol.dispose]() {
      kill()
      removeExitHandler()
    },
  }
}
