import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const MOCK_TOOL_PATH = fileURLToPath(new URL('./mock-tool.ts', import.meta.url))

/** An empty game in `directory`, and settings that run stand-ins for its tools, each role with its `options`. */
export function createMockTools(directory, options = {}, game = 'nightfire') {
  const root = join(directory, 'the game')
  const data = join(root, { nightfire: 'bond', halfLife: 'valve', quake: 'id1' }[game])
  mkdirSync(data, { recursive: true })
  const log = join(directory, 'calls.txt')
  const roles = new Set(['csg', 'bsp', 'vis', 'light', 'game', ...Object.keys(options)])
  const tools = [...roles].map((role) => {
    const fast = [MOCK_TOOL_PATH, role, ...(options[role] ?? []), '-calls', log]
    return [role, { program: process.execPath, fast, final: [...fast, '-final'] }]
  })
  return {
    root,
    data,
    settings: { games: { [game]: { gameFolder: root } }, compile: { [game]: Object.fromEntries(tools) } },
    calls: () =>
      existsSync(log)
        ? readFileSync(log, 'utf8')
            .split('\n')
            .slice(0, -1)
            .map((line) => JSON.parse(line))
        : [],
  }
}

/** A process that was killed stays listed until its parent asks after it, which an orphan's may never do. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
