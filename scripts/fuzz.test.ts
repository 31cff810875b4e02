import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { READERS } from './fuzz/readers.ts'

test('no reader hangs, crashes or fails without a reason on damaged samples', () => {
  const command = [join(import.meta.dirname, 'fuzz.ts'), '--cases', '1000']
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(stdout.match(/1000 cases/g)).toHaveLength(Object.keys(READERS).length)
  // Damage that is always refused, or never, would try little of a reader.
  expect(stdout).toMatch(/^map: 1000 cases, [1-8]\d\d stopped/m)
})
