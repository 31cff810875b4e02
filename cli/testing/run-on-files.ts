import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { encodeLatin1 } from '#shared/testing/map-text.ts'
import { writeFiles } from '../../electron/services/testing/game-files.ts'
import { createTemporaryDirectory } from '../../electron/services/testing/temporary-directory.ts'

const COMMAND = join(import.meta.dirname, '../brushfire.ts')

/** A new directory that holds `files`, given as texts by path, and a new data directory for the commands run in it. */
export function createWorkspace(files) {
  const [directory, dataDirectory] = [createTemporaryDirectory(), createTemporaryDirectory()]
  writeFiles(directory, Object.fromEntries(Object.entries(files).map(([path, text]) => [path, encodeLatin1(text)])))
  function runCommand(...args) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
      cwd: directory,
      env: { ...process.env, BRUSHFIRE_HOME: dataDirectory },
      encoding: 'utf8',
      timeout: 20_000,
    })
    return { status, stdout, stderr }
  }
  return { directory, dataDirectory, runCommand }
}

/** Runs the command line's source once, in a new workspace. */
export function runOnFiles(files, ...words) {
  const { directory, runCommand } = createWorkspace(files)
  return { directory, ...runCommand(...words) }
}
