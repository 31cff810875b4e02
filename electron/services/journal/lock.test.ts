import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createTemporaryDirectory } from '../testing/temporary-directory.ts'
import { acquireLock, isLocked } from './lock.ts'

const LOCK_OWNER_SCRIPT = `
  import { acquireLock } from ${JSON.stringify(new URL('lock.ts', import.meta.url))}
  globalThis.lock = acquireLock(process.argv[1])
  console.log(String(process.pid))
  setInterval(() => {}, 1000)`

test.skipIf(process.platform === 'win32')(
  'a lock ends with its process, even one that lingers as a zombie',
  async () => {
    const path = join(createTemporaryDirectory(), 'lock')
    // `sleep` becomes the holder's parent, and never collects it.
    const command = [
      '-c',
      '"$@" & exec sleep 60',
      'sh',
      process.execPath,
      '--input-type=module',
      '-e',
      LOCK_OWNER_SCRIPT,
      path,
    ]
    const parent = spawn('sh', command)
    onTestFinished(() => void parent.kill())
    const pid = Number(String(await once(parent.stdout, 'data')))
    const whileAlive = [isLocked(path), acquireLock(path)]
    process.kill(pid, 'SIGKILL')
    expect(whileAlive).toEqual([true, null])

    await expect.poll(() => isLocked(path)).toBe(false)
    await expect.poll(() => String(execFileSync('ps', ['-o', 'stat=', '-p', String(pid)]))).toContain('Z')
  },
)

test('looking at a lock from its own process does not open it to others', () => {
  const path = join(createTemporaryDirectory(), 'lock')
  const lock = acquireLock(path)
  expect(isLocked(path)).toBe(true)
  const look = `
    import { isLocked } from ${JSON.stringify(new URL('lock.ts', import.meta.url))}
    console.log(String(isLocked(process.argv[1])))`
  const seen = execFileSync(process.execPath, ['--input-type=module', '-e', look, path], { encoding: 'utf8' })
  lock.release()
  expect(seen.trim()).toBe('true')
})
