import { spawnSync } from 'node:child_process'
import { truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import { BRUSHFIRE } from './testing/start-serve.ts'

const FACE = '(0 0 0)(1 0 0)(0 1 0) a 0 0 0 1 1\n'

/** Runs `brushfire info` with a heap so small that reading all of any of these files would end the process. */
function runInfoWithHeapLimit(prepare) {
  const directory = createTemporaryDirectory()
  prepare(join(directory, 'a.map'))
  const command = ['--max-old-space-size=384', BRUSHFIRE, 'info', 'a.map']
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: directory, encoding: 'utf8' })
  return { status, stderr }
}

test.each([
  ['500,000 brushes and entities', 500_001, () => '{}\n'.repeat(10_000_000)],
  ['500,000 brushes and entities', 500_002, () => `{\n${'{}\n'.repeat(10_000_000)}}`],
  ['1,000,000 keys', 1_000_002, () => `{\n${'a b\n'.repeat(10_000_000)}}`],
  ['10,000 $include lines', 10_001, () => '$include\n'.repeat(5_000_000)],
  ['1,048,576 bytes in one key, value or name', 2, () => `{\n"a" "${'b'.repeat(2 ** 21)}"\n}`],
  ['4096 faces', 2, () => `{\n{\n${FACE.repeat(100_000)}}\n}`],
])('more than %s are refused at line %i', (limit, line, text) => {
  const { status, stderr } = runInfoWithHeapLimit((path) => writeFileSync(path, text()))
  expect(stderr).toContain(`may have at most ${limit}.`)
  // The reader may have taken the line's end already.
  expect(Math.abs(Number(/^a\.map:(\d+):/.exec(stderr)[1]) - line)).toBeLessThanOrEqual(1)
  expect(status).toBe(2)
})

test('a file over 512 MB is refused unread', () => {
  const result = runInfoWithHeapLimit((path) => {
    writeFileSync(path, '')
    truncateSync(path, 2 ** 29 + 1)
  })
  expect(result).toEqual({ status: 2, stderr: 'a.map: the file is larger than the limit of 512 MB\n' })
})
