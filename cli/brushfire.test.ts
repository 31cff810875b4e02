import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import { BRUSHFIRE } from './testing/start-serve.ts'

const runCli = (line) =>
  spawnSync(process.execPath, [BRUSHFIRE, ...line.split(' ')], {
    cwd: createTemporaryDirectory(),
    encoding: 'utf8',
    timeout: 20_000,
  })

test('the manual has each subcommand with the options of its --help', () => {
  const optionsIn = (text) => new Set(text.match(/--[a-z-]+/g)).difference(new Set(['--help']))
  const usageOf = (line) => {
    const { status, stdout } = runCli(`${line}--help`)
    expect([status, stdout]).toEqual([0, expect.stringContaining(`Usage: brushfire ${line}`)])
    return stdout
  }
  const offered = usageOf('')
    .match(/(?<=^ {2})(?!file|help)\w+/gm)
    .map((name) => [
      name,
      optionsIn(
        usageOf(`${name} `)
          .match(/^ {2}-.*? {2}/gm)
          .join(''),
      ),
    ])

  const manual = readFileSync(join(import.meta.dirname, '../docs/command-line.md'), 'utf8')
  const rows = manual.matchAll(/^\| `brushfire (\w+).*?` \|(.*?)\|/gm)
  expect(new Map(rows.map(([, name, options]) => [name, optionsIn(options)]))).toEqual(new Map(offered))
})

test.each([
  ['inof', 'inof: there is no such command or file'],
  ['inof a.map', 'inof: there is no such command'],
  ['info', 'missing required argument'],
  ['info a.map --jsno', 'unknown option'],
  ['info a.map', 'a.map'],
  ['convert a.map b.map', 'a.map'],
  ['a.map', 'a.map: there is no such file or folder'],
  ['serve . --no-open', '.: this is a folder'],
  ['serve --port eighty', 'A port is a number'],
])('"%s" exits with 2 and a message', (line, message) => {
  const { status, stdout, stderr } = runCli(line)
  expect(stderr).toContain(message)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect([status, stdout]).toEqual([2, ''])
})
