import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toBytes } from '../testing/host-client.ts'
import { createTemporaryDirectory } from '../testing/temporary-directory.ts'
import { replaceFile } from './replace-file.ts'

function createOldFile() {
  const directory = createTemporaryDirectory()
  const path = join(directory, 'a.map')
  fs.writeFileSync(path, 'old')
  return { directory, path }
}

test.each([0, 3, 100_000])('writes %i pieces in order and leaves nothing else behind', async (count) => {
  const { directory, path } = createOldFile()
  const lines = Array.from({ length: count }, (_, at) => (at % 7 ? `${at}\n` : ''))
  await replaceFile(path, lines.map(toBytes))
  expect(fs.readFileSync(path, 'utf8')).toBe(lines.join(''))
  expect(fs.readdirSync(directory)).toEqual(['a.map'])
})

test('refuses a read-only file', async () => {
  const { path } = createOldFile()
  fs.chmodSync(path, 0o444)
  await expect(replaceFile(path, [toBytes('new')])).rejects.toThrow('read-only')
  expect(fs.readFileSync(path, 'utf8')).toBe('old')
})

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('keeps permissions that the umask would remove', async () => {
    const { path } = createOldFile()
    fs.chmodSync(path, 0o662)
    await replaceFile(path, [toBytes('new')])
    expect(fs.statSync(path).mode & 0o777).toBe(0o662)
  })

  test.each(['a.map', 'not-yet.map'])('writes through a link to %s', async (target) => {
    const { directory } = createOldFile()
    const link = join(directory, 'link.map')
    fs.symlinkSync(target, link)
    await replaceFile(link, [toBytes('new')])
    expect(fs.readlinkSync(link)).toBe(target)
    expect(fs.readFileSync(join(directory, target), 'utf8')).toBe('new')
  })

  test('does not replace a pipe', async () => {
    const pipe = join(createTemporaryDirectory(), 'pipe')
    execFileSync('mkfifo', [pipe])
    await expect(replaceFile(pipe, [toBytes('new')])).rejects.toThrow('not an ordinary file')
  })

  test('a kill in mid-save leaves the old file', () => {
    const { path } = createOldFile()
    const script = `
      import { open } from 'node:fs/promises'
      import { replaceFile } from ${JSON.stringify(new URL('replace-file.ts', import.meta.url))}
      const file = await open(process.argv[1])
      await file.close()
      Object.getPrototypeOf(file).writev = async function ([first]) {
        await this.write(first)
        process.kill(process.pid, 'SIGKILL')
      }
      await replaceFile(process.argv[1], [Buffer.from('half'), Buffer.from(' and half')])`
    const ended = spawnSync(process.execPath, ['--input-type=module', '-e', script, path], { encoding: 'utf8' })
    expect([ended.stderr, ended.signal]).toEqual(['', 'SIGKILL'])
    expect(fs.readFileSync(path, 'utf8')).toBe('old')
  })

  test('a short write fails with its cause and leaves the old file', () => {
    const { directory, path } = createOldFile()
    const script = `
      import { replaceFile } from ${JSON.stringify(new URL('replace-file.ts', import.meta.url))}
      await replaceFile(process.argv[1], [new Uint8Array(100_000)]).catch((error) => console.log(error.code))`
    const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', script, path]
    expect(execFileSync('sh', limited, { encoding: 'utf8' })).toBe('EFBIG\n')
    expect(fs.readFileSync(path, 'utf8')).toBe('old')
    expect(fs.readdirSync(directory)).toEqual(['a.map'])
  })
})
